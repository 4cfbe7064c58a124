//===- Clauses.cpp - Clauses for an op to be built ------------------------===//

#include "mlir/IR/Builders.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;

#include "shapecalc/Dialect/IR/OpInterfaces.cpp.inc"

Clauses::Clauses(MLIRContext *context, Kind kind) : context(context) {
  if (kind != Kind::None)
    setWord(Clause::Kind, kind);
}

Clauses::Clauses(ClauseOpInterface op)
    : context(op.getContext()), values(op.getSizeOperands()) {
  for (auto [clause, entries, attribute] : op.getClausesAttr().getValues())
    set(clause, entries, attribute);
}

Clauses &Clauses::set(Clause clause, ArrayRef<ClauseEntry> entries,
                      Attribute attribute) {
  auto *place = llvm::partition_point(
      items, [&](const Item &item) { return item.clause < clause; });
  if (place == items.end() || place->clause != clause)
    place = items.insert(place, Item{clause, {}, {}});
  place->entries.assign(entries.begin(), entries.end());
  place->attribute = attribute;
  return *this;
}

Clauses &Clauses::setIntegers(Clause clause, ArrayRef<int64_t> numbers) {
  return set(clause,
             llvm::map_to_vector(
                 numbers, [](int64_t number) { return ClauseEntry{number}; }),
             {});
}

Clauses &Clauses::setSizes(Clause clause, ArrayRef<OpFoldResult> sizes) {
  SmallVector<ClauseEntry> entries;
  for (OpFoldResult size : sizes) {
    if (auto constant = dyn_cast<Attribute>(size)) {
      entries.push_back({cast<IntegerAttr>(constant).getInt()});
    } else {
      entries.push_back({int64_t(values.size()), /*isValue=*/true});
      values.push_back(cast<Value>(size));
    }
  }
  return set(clause, entries, {});
}

Clauses &Clauses::setText(Clause clause, const Twine &text) {
  return set(clause, {}, StringAttr::get(context, text));
}

Clauses &Clauses::setType(Clause clause, Type type) {
  return set(clause, {}, TypeAttr::get(type));
}

Clauses &Clauses::setFloat(Clause clause, double number) {
  return set(clause, {}, Builder(context).getF64FloatAttr(number));
}

Clauses &Clauses::setFloats(Clause clause, ArrayRef<double> numbers) {
  return set(clause, {}, DenseF64ArrayAttr::get(context, numbers));
}

Clauses &Clauses::erase(ClauseSet clauses) {
  llvm::erase_if(
      items, [&](const Item &item) { return clauses.contains(item.clause); });
  return *this;
}

ClausesAttr Clauses::getAttr(function_ref<void(int64_t)> takeValue) const {
  SmallVector<ClauseEntry, 32> entries;
  for (const Item &item : items)
    llvm::append_range(entries, item.entries);
  int64_t position = 0;
  for (ClauseEntry &entry : entries)
    if (entry.isValue)
      takeValue(std::exchange(entry.number, position++));

  SmallVector<ClauseValue, 8> clauses;
  ArrayRef<ClauseEntry> rest = entries;
  for (const Item &item : items) {
    clauses.push_back(
        {item.clause, rest.take_front(item.entries.size()), item.attribute});
    rest = rest.drop_front(item.entries.size());
  }
  return ClausesAttr::get(context, clauses);
}

ClausesAttr Clauses::getAttr(SmallVectorImpl<Value> &operands) const {
  return getAttr([&](int64_t number) { operands.push_back(values[number]); });
}

SmallVector<OpFoldResult> ClauseOpInterface::getSizes(Clause clause) {
  return llvm::map_to_vector(
      getClausesAttr().getEntries(clause),
      [&](ClauseEntry entry) -> OpFoldResult {
        if (entry.isValue)
          return getSizeOperands()[entry.number];
        return Builder(getContext()).getIndexAttr(entry.number);
      });
}

void ClauseOpInterface::setClauses(const Clauses &clauses) {
  SmallVector<Value> operands(getTensors());
  setClausesAttr(clauses.getAttr(operands));
  getOperation()->setOperands(operands);
}
