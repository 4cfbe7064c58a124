//===- Attributes.cpp - The dialect's attributes --------------------------===//

#include "mlir/IR/DialectImplementation.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;

static constexpr Clause layoutClauses[] = {
    Clause::DataLayout, Clause::KernelLayout, Clause::OutLayout};

/// Holds clauses ready for rules to read: indexed, and with layouts parsed.
struct shapecalc::detail::ClausesAttrStorage : AttributeStorage {
  using KeyTy = ArrayRef<ClauseValue>;

  bool operator==(KeyTy key) const { return values == key; }

  static llvm::hash_code hashKey(KeyTy key) {
    uint64_t hash = 0;
    for (auto [clause, entries, attribute] : key) {
      hash = hash * 131 + uint64_t(clause) + uintptr_t(attribute.getImpl());
      for (ClauseEntry entry : entries)
        hash = hash * 1000003 + uint64_t(entry.number) * 2 + entry.isValue;
    }
    return llvm::hash_value(hash);
  }

  static ClausesAttrStorage *construct(AttributeStorageAllocator &allocator,
                                       KeyTy key) {
    auto *storage =
        new (allocator.allocate<ClausesAttrStorage>()) ClausesAttrStorage;
    SmallVector<ClauseValue> copies(key);
    for (auto &[clause, entries, attribute] : copies) {
      entries = allocator.copyInto(entries);
      storage->present = storage->present | ClauseSet{clause};
      storage->sizeOperands += llvm::count_if(
          entries, [](ClauseEntry entry) { return entry.isValue; });
      if (llvm::is_contained(layoutClauses, clause))
        storage->getLayout(clause) =
            Layout(cast<StringAttr>(attribute).getValue());
    }
    storage->values = allocator.copyInto(KeyTy(copies));
    return storage;
  }

  const ClauseValue *find(Clause clause) const {
    return present.contains(clause) ? &values[present.getRankOf(clause)]
                                    : nullptr;
  }
  std::optional<Layout> &getLayout(Clause clause) {
    assert(llvm::is_contained(layoutClauses, clause) && "not a layout");
    return layouts[llvm::find(layoutClauses, clause) - layoutClauses];
  }

  ArrayRef<ClauseValue> values;
  ClauseSet present;
  unsigned sizeOperands = 0;
  std::optional<Layout> layouts[std::size(layoutClauses)];
};

#define GET_ATTRDEF_CLASSES
#include "shapecalc/Dialect/IR/Attributes.cpp.inc"

void ShapecalcDialect::registerAttributes() {
  addAttributes<ClausesAttr, ShapeAttr>();
}

ArrayRef<ClauseValue> ClausesAttr::getValues() const {
  return getImpl()->values;
}
ClauseSet ClausesAttr::getPresent() const { return getImpl()->present; }
unsigned ClausesAttr::getNumSizeOperands() const {
  return getImpl()->sizeOperands;
}

const std::optional<Layout> &ClausesAttr::getLayout(Clause clause) const {
  return getImpl()->getLayout(clause);
}

Attribute ClausesAttr::getAttribute(Clause clause) const {
  const ClauseValue *value = getImpl()->find(clause);
  return value ? value->attribute : Attribute();
}

ArrayRef<ClauseEntry> ClausesAttr::getEntries(Clause clause) const {
  const ClauseValue *value = getImpl()->find(clause);
  return value ? value->entries : ArrayRef<ClauseEntry>();
}

std::optional<int64_t> ClausesAttr::getInteger(Clause clause) const {
  ArrayRef<ClauseEntry> entries = getEntries(clause);
  return entries.empty() ? std::nullopt : std::optional(entries.front().number);
}

std::optional<SmallVector<int64_t>>
ClausesAttr::getIntegers(Clause clause) const {
  SmallVector<int64_t> numbers;
  for (ClauseEntry entry : getEntries(clause)) {
    if (entry.isValue)
      return std::nullopt;
    numbers.push_back(entry.number);
  }
  return has(clause) ? std::optional(numbers) : std::nullopt;
}

std::optional<double> ClausesAttr::getFloat(Clause clause) const {
  Attribute number = getAttribute(clause);
  if (!number)
    return std::nullopt;
  if (auto integer = dyn_cast<IntegerAttr>(number))
    return double(integer.getInt());
  return cast<FloatAttr>(number).getValueAsDouble();
}

ArrayRef<double> ClausesAttr::getFloats(Clause clause) const {
  auto floats = cast_if_present<DenseF64ArrayAttr>(getAttribute(clause));
  return floats ? floats.asArrayRef() : ArrayRef<double>();
}

StringRef ClausesAttr::getText(Clause clause) const {
  auto text = cast_if_present<StringAttr>(getAttribute(clause));
  return text ? text.getValue() : StringRef();
}

Type ClausesAttr::getType(Clause clause) const {
  auto type = cast_if_present<TypeAttr>(getAttribute(clause));
  return type ? type.getValue() : Type();
}

Attribute ShapeAttr::parse(AsmParser &parser, Type) {
  SmallVector<Attribute> entries;
  auto parseEntry = [&]() -> ParseResult {
    Attribute &entry = entries.emplace_back();
    if (succeeded(parser.parseOptionalQuestion()))
      return success();
    std::string name;
    if (succeeded(parser.parseOptionalKeywordOrString(&name))) {
      entry = parser.getBuilder().getStringAttr(name);
      return success();
    }
    int64_t extent = 0;
    ParseResult parsed = parser.parseInteger(extent);
    entry = parser.getBuilder().getIndexAttr(extent);
    return parsed;
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseEntry))
    return {};
  return get(parser.getContext(), entries);
}

void ShapeAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(getEntries(), printer, [&](Attribute entry) {
    if (!entry)
      printer << '?';
    else if (auto name = dyn_cast<StringAttr>(entry))
      printer.printKeywordOrString(name);
    else
      printer << cast<IntegerAttr>(entry).getInt();
  });
  printer << '>';
}
