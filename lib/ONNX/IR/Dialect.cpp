//===- Dialect.cpp - ONNX graphs as IR ------------------------------------===//

#include "shapecalc/ONNX/IR/Dialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static ParseResult parseNodeAttributes(AsmParser &parser,
                                       DictionaryAttr &attributes) {
  NamedAttrList list;
  ParseResult result = parser.parseOptionalAttrDict(list);
  attributes = list.getDictionary(parser.getContext());
  return result;
}

static void printNodeAttributes(AsmPrinter &printer,
                                DictionaryAttr attributes) {
  if (!attributes.empty())
    printer << ' ' << attributes;
}

#include "shapecalc/ONNX/IR/Dialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "shapecalc/ONNX/IR/Types.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "shapecalc/ONNX/IR/Attributes.cpp.inc"

#define GET_OP_CLASSES
#include "shapecalc/ONNX/IR/Ops.cpp.inc"

namespace {
struct AnalysisInterface : RuleDialectInterface {
  using RuleDialectInterface::RuleDialectInterface;

  Facts getTypeFacts(Type type) const final {
    if (auto sequence = dyn_cast<SequenceType>(type))
      return Facts::ofSequence(Dim::unknown(),
                               shapecalc::getTypeFacts(sequence.getItemType()));
    if (auto optional = dyn_cast<OptionalType>(type))
      return Facts::ofOptional(Predicate::unknown(),
                               shapecalc::getTypeFacts(optional.getItemType()));
    Facts facts;
    if (isa<StringType>(type))
      facts.type = ElementType::String;
    if (isa<OtherType>(type))
      facts.kind = Facts::Kind::Other;
    return facts;
  }

  StringRef getDisplayName(Operation *op) const final {
    if (auto node = dyn_cast<NodeOp>(op))
      return node.getAction().getOpType();
    auto name = op->getAttrOfType<StringAttr>(ONNXDialect::displayNameAttrName);
    return name ? name.getValue() : op->getName().stripDialect();
  }

  StringRef getResultName(OpResult result) const final {
    ArrayRef<std::string> names;
    if (auto node = dyn_cast<NodeOp>(result.getOwner()))
      names = node.getNames();
    else if (auto stored = dyn_cast<InitializerOp>(result.getOwner()))
      names = stored.getNames();
    size_t number = result.getResultNumber();
    return number < names.size() ? StringRef(names[number]) : StringRef();
  }

  bool isWeight(Operation *op) const final {
    auto node = dyn_cast<NodeOp>(op);
    return node ? node.getAction().getOpType() == "Constant" &&
                      node.getAction().getDomain().empty()
                : isa<InitializerOp>(op);
  }

  bool holdsWeights(Operation *op) const final {
    auto node = dyn_cast<NodeOp>(op);
    if (!node || node.getAction().getDomain() != "ai.onnx.ml")
      return false;
    StringRef type = node.getAction().getOpType();
    return type.starts_with("Linear") || type.starts_with("SVM") ||
           type.starts_with("TreeEnsemble");
  }

  void describeArgument(NamedAttribute attribute,
                        ArgumentInfo &info) const final {
    if (auto value = dyn_cast<IntegerAttr>(attribute.getValue()))
      info.defaultValue = value.getInt();
    else
      llvm::append_range(
          info.formulas,
          cast<ArrayAttr>(attribute.getValue()).getAsValueRange<StringAttr>());
  }
};
} // namespace

void ONNXDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "shapecalc/ONNX/IR/Types.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "shapecalc/ONNX/IR/Attributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "shapecalc/ONNX/IR/Ops.cpp.inc"
      >();
  addInterfaces<AnalysisInterface>();
}

LogicalResult ONNXDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                    unsigned index,
                                                    NamedAttribute attribute) {
  auto formulas = dyn_cast<ArrayAttr>(attribute.getValue());
  auto value = dyn_cast<IntegerAttr>(attribute.getValue());
  if (attribute.getName() == formulasAttrName
          ? formulas && llvm::all_of(formulas, llvm::IsaPred<StringAttr>)
          : attribute.getName() == defaultAttrName && value &&
                value.getType().isSignlessInteger(64))
    return success();
  return op->emitOpError("argument ")
         << index << " has " << attribute.getName() << ", but may have only '"
         << formulasAttrName << "', a list of strings, and '" << defaultAttrName
         << "', an i64";
}

Type onnx::getElementType(ElementType type, MLIRContext *context) {
  if (type == ElementType::Unknown)
    return AnyElementType::get(context);
  return type == ElementType::String ? StringType::get(context)
                                     : convertElementType(type, context);
}

SmallVector<StringRef, 2> onnx::getGraphNames(OperatorAttr action) {
  SmallVector<StringRef, 2> names;
  for (NamedAttribute attribute : llvm::reverse(action.getAttributes()))
    if (auto type = dyn_cast<TypeAttr>(attribute.getValue());
        type && isa<FunctionType>(type.getValue()))
      names.push_back(attribute.getName());
  return names;
}

LogicalResult BoundsAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 RankedTensorType type,
                                 ArrayRef<int64_t> bounds, int64_t step,
                                 int64_t axis) {
  if (!type.hasStaticShape() || axis < 0 || axis >= type.getRank())
    return emitError() << "needs a static shape that has axis " << axis;
  if (bounds.size() % 2 != 0 ||
      (bounds.size() != 2 &&
       int64_t(bounds.size() / 2) != type.getShape().back()))
    return emitError() << "needs two bounds, or two for each index of the last "
                          "axis, but has "
                       << bounds.size();
  return success();
}

LogicalResult NodeOp::verify() {
  SmallVector<StringRef, 2> names = getGraphNames(getAction());
  if (names.size() != getGraphs().size())
    return emitOpError("has ") << getGraphs().size() << " regions, but "
                               << names.size() << " attributes that are graphs";
  for (auto [name, graph] : llvm::zip_equal(names, getGraphs())) {
    auto type = cast<FunctionType>(
        getAction().getAttributes().getAs<TypeAttr>(name).getValue());
    Block &block = graph.front();
    if (block.empty() || !isa<YieldOp>(block.back()) ||
        block.getNumArguments() != type.getNumInputs() ||
        block.back().getNumOperands() != type.getNumResults())
      return emitOpError("needs the region of '")
             << name << "' to take " << type.getNumInputs()
             << " values and to yield " << type.getNumResults();
  }
  return success();
}

LogicalResult InitializerOp::verify() {
  Attribute value = getValueAttr();
  Type type;
  if (auto bounds = dyn_cast_if_present<BoundsAttr>(value))
    type = bounds.getTensorType();
  else if (auto dense = dyn_cast_if_present<DenseElementsAttr>(value))
    type = dense.getType();
  if (value && type != getType())
    return emitOpError("needs elements or bounds of the type ") << getType();
  return success();
}
