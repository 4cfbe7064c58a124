//===- Version1.cpp - Reads the IR of version 1 ---------------------------===//

#include "Version1.h"
#include "Syntax.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::syntax;

static constexpr StringLiteral segmentsName = "operandSegmentSizes";

/// Whether the next op that this thread creates is one of version 1. MLIR's
/// parser reads an op's properties first, but shows them only after it has
/// created the op. After a syntax error this may be set in vain, which is why
/// attributes are only ever copied on its word.
static thread_local bool hasReadClauses = false;

/// The key for the number of `?` in a list.
static std::string getCountName(StringRef list) {
  return ("dynamic_" + list).str();
}

namespace {
/// Reads what follows each keyword, under the name of today's attribute.
class ClauseParser {
public:
  explicit ClauseParser(AsmParser &parser) : parser(parser) {}

  ParseResult parseClause(StringRef keyword);

  NamedAttrList clauses;

private:
  template <typename Attr>
  ParseResult read(StringRef name, ParseResult (*parse)(AsmParser &, Attr &)) {
    Attr value;
    if (parse(parser, value))
      return failure();
    clauses.append(name, value);
    return success();
  }
  ParseResult readSizes(StringRef name);

  AsmParser &parser;
};
} // namespace

ParseResult ClauseParser::readSizes(StringRef name) {
  auto parseValue = [&](Operand &) -> OptionalParseResult {
    if (parser.parseOptionalQuestion())
      return std::nullopt;
    return success();
  };
  SmallVector<Operand> values;
  DenseI64ArrayAttr list;
  if (parseList(parser, /*hasPairs=*/name == "padding", parseValue, values,
                list))
    return failure();
  clauses.append(name, list);
  if (!values.empty())
    clauses.append(getCountName(name),
                   parser.getBuilder().getI32IntegerAttr(values.size()));
  return success();
}

ParseResult ClauseParser::parseClause(StringRef keyword) {
  auto isAmong = [&](std::initializer_list<StringRef> keywords) {
    return llvm::is_contained(keywords, keyword);
  };
  Builder &builder = parser.getBuilder();
  if (isAmong({"keep_dims", "append_ones", "count_padding", "with_indices"})) {
    clauses.append(keyword, builder.getUnitAttr());
    return success();
  }
  if (isAmong({"name", "signature", "shape", "where", "data_layout",
               "kernel_layout", "out_layout"}))
    return read(keyword, parseText);
  if (isAmong(
          {"from", "axis", "parts", "interleave", "groups", "spatial_rank"}))
    return read(keyword, parseInteger);
  if (isAmong({"permutation", "axes", "tile", "block"}))
    return read(keyword, parseIntegers);
  if (isAmong({"scales", "min_sizes", "max_sizes", "aspect_ratios"}))
    return read(keyword, parseFloats);
  if (keyword == "rate")
    return read(keyword, parseNumber);
  if (keyword == "pad_value")
    return read(keyword, parsePadValue);
  if (keyword == "out_dtype")
    return read(keyword, parseElementType);
  if (keyword == "rounding")
    return read(keyword, parseKeyword<RoundingAttr>);
  if (keyword == "column_layout")
    return read(keyword, parseKeyword<ColumnLayoutAttr>);
  if (keyword == "mode")
    return read(keyword, parseKeyword<PadModeAttr>);

  // The enum of a kind depends on the op.
  StringRef word;
  if (keyword == "kind") {
    if (parser.parseKeyword(&word))
      return failure();
    clauses.append(keyword, builder.getStringAttr(word));
    return success();
  }
  if (keyword == "padding" && succeeded(parser.parseOptionalKeyword(
                                  &word, {"same_upper", "same_lower"}))) {
    clauses.append("padding_mode", builder.getAttr<PaddingModeAttr>(
                                       *symbolizePaddingMode(word)));
    return success();
  }
  // For `flatten` this is an axis.
  if (keyword == "to") {
    int64_t axis = 0;
    if (OptionalParseResult parsed = parser.parseOptionalInteger(axis);
        parsed.has_value()) {
      clauses.append(keyword, builder.getI64IntegerAttr(axis));
      return *parsed;
    }
  }
  if (isAmong({"to", "starts", "ends", "steps", "offsets", "sizes", "repeats",
               "window", "strides", "padding", "dilations", "output_padding",
               "output_size"}))
    return readSizes(keyword);
  return parser.emitError(parser.getCurrentLocation(), "there is no clause '")
         << keyword << "'";
}

Attribute version1::parseClauses(AsmParser &parser) {
  ClauseParser reader(parser);
  if (parser.parseLess())
    return {};
  for (StringRef keyword; succeeded(parser.parseOptionalKeyword(&keyword));)
    if (reader.parseClause(keyword))
      return {};
  if (std::optional<NamedAttribute> twice = reader.clauses.findDuplicate()) {
    parser.emitError(parser.getNameLoc(), "has the clause ")
        << twice->getName() << " twice";
    return {};
  }
  if (parser.parseGreater())
    return {};
  hasReadClauses = true;
  return reader.clauses.getDictionary(parser.getContext());
}

DictionaryAttr version1::getProperties(Attribute clauses) {
  return DictionaryAttr::get(clauses.getContext(),
                             NamedAttribute(attrName, clauses));
}

/// Null if the enum has no such case.
template <typename KindAttr> static Attribute convertKind(StringAttr word) {
  auto kind = symbolizeEnum<decltype(KindAttr().getValue())>(word);
  return kind ? KindAttr::get(word.getContext(), *kind) : Attribute();
}

static Attribute convertKind(StringRef mnemonic, Attribute kind) {
  auto convert = llvm::StringSwitch<Attribute (*)(StringAttr)>(mnemonic)
                     .Case("pool", convertKind<PoolKindAttr>)
                     .Case("winograd_transform", convertKind<WinogradKindAttr>)
                     .Case("gemm_pack", convertKind<GemmPackKindAttr>)
                     .Case("reduce", convertKind<ReduceKindAttr>)
                     .Case("resize", convertKind<ResizeKindAttr>)
                     .Case("elementwise", convertKind<ElementwiseKindAttr>)
                     .Default(nullptr);
  auto word = dyn_cast<StringAttr>(kind);
  return convert && word ? convert(word) : Attribute();
}

DictionaryAttr version1::upgradeProperties(Attribute clauses, StringRef opName,
                                           ArrayRef<StringRef> sizeLists,
                                           bool hasSegments,
                                           ErrorEmitter emitError) {
  auto given = dyn_cast<DictionaryAttr>(clauses);
  if (!given) {
    emitError() << "expected #shapecalc.clauses<..>";
    return {};
  }
  MLIRContext *context = given.getContext();
  StringRef mnemonic = opName.split('.').second;
  NamedAttrList properties(given);
  if (Attribute word = properties.get("kind")) {
    Attribute kind = convertKind(mnemonic, word);
    if (!kind) {
      emitError() << "has no kind " << word;
      return {};
    }
    properties.set("kind", kind);
  }

  SmallVector<int32_t> segments = {1};
  if (mnemonic == "conv" || mnemonic == "conv_transpose")
    segments = {1, 1, openSegment};
  else if (mnemonic == "custom")
    segments = {openSegment};
  for (StringRef list : sizeLists) {
    auto count =
        dyn_cast_if_present<IntegerAttr>(properties.erase(getCountName(list)));
    segments.push_back(count ? count.getValue().getLimitedValue(INT32_MAX) : 0);
  }
  if (hasSegments)
    properties.set(segmentsName, DenseI32ArrayAttr::get(context, segments));
  return properties.getDictionary(context);
}

void version1::keepDiscardableAttrs(OperationName op,
                                    NamedAttrList &attributes) {
  if (!std::exchange(hasReadClauses, false) && !attributes.get(attrName))
    return;
  NamedAttrList renamed = attributes;
  setAsideClauseNames(op, renamed);
  for (NamedAttribute attribute : renamed)
    attributes.set(attribute.getName(), attribute.getValue());
}

LogicalResult version1::finishUpgrade(Operation *op) {
  // Bytecode of MLIR's older formats has properties among the other attributes.
  if (Attribute clauses = op->removeDiscardableAttr(attrName))
    if (failed(op->setPropertiesFromAttribute(
            getProperties(clauses), [&] { return op->emitOpError(); })))
      return failure();

  if (!op->hasTrait<OpTrait::AttrSizedOperandSegments>())
    return success();
  SmallVector<int32_t> segments(
      op->getAttrOfType<DenseI32ArrayAttr>(segmentsName).asArrayRef());
  int32_t *open = llvm::find(segments, openSegment);
  if (open == segments.end())
    return success();
  *open = 0;
  int64_t others = llvm::sum_of(segments, int64_t(0));
  *open = std::max<int64_t>(op->getNumOperands() - others, 0);
  op->setAttr(segmentsName, DenseI32ArrayAttr::get(op->getContext(), segments));
  cast<ShapecalcOpInterface>(op).dropDefaults();
  return success();
}
