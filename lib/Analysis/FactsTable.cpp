//===- FactsTable.cpp - One copy of each shape and each set of facts ------===//

#include "FactsTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

static unsigned combine(unsigned hash, Dim dim) {
  return hash * 37 + DenseMapInfo<Dim>::getHashValue(dim);
}

static unsigned combine(unsigned hash, const Number &number) {
  std::optional<double> constant = number.getConstant();
  return combine(hash, constant ? llvm::bit_cast<int64_t>(*constant) >> 29
                                : Dim::unknown()) +
         DenseMapInfo<Dim>::getHashValue(number.getInteger());
}

static unsigned hashContent(const Shape &shape) {
  unsigned hash = combine(0, shape.getRank());
  for (Dim extent : shape)
    hash = combine(hash, extent);
  return hash;
}

static unsigned hashContent(const Facts &facts) {
  unsigned hash = hashContent(facts.shape) * 4 + unsigned(facts.origin);
  for (const Number &element : facts.elements)
    hash = combine(hash, element);
  for (const ElementRange &range : facts.ranges)
    hash = combine(combine(hash, range.least), range.greatest);
  for (const Facts &item : facts.items)
    hash = combine(hash, facts.length) + hashContent(item);
  for (const Facts::Case &one : facts.cases)
    hash = hash * 37 + hashContent(one.facts);
  return hash * 37 + unsigned(facts.type);
}

static bool haveSameContent(const Shape &lhs, const Shape &rhs) {
  return lhs.hasRank() == rhs.hasRank() &&
         llvm::equal(lhs, rhs, DenseMapInfo<Dim>::isEqual);
}

static bool haveSameContent(const Facts &lhs, const Facts &rhs) {
  return lhs.isSameAs(rhs);
}

template <typename T> bool Content<T>::isEqual(Content lhs, Content rhs) {
  return lhs.pointer == rhs.pointer ||
         (lhs.hash == rhs.hash && rhs.pointer != getEmptyKey().pointer &&
          rhs.pointer != getTombstoneKey().pointer &&
          haveSameContent(*lhs.pointer, *rhs.pointer));
}

template <typename T> static Content<T> getContent(const T &content) {
  return {&content, hashContent(content)};
}

const Facts *FactsTable::intern(Facts &&facts) {
  auto [entry, isNew] = allFacts.insert(getContent(facts));
  if (isNew)
    entry->pointer = add(std::move(facts));
  return entry->pointer;
}

const Shape *FactsTable::intern(const Shape &shape) {
  static const Shape unranked = Shape::unranked();
  if (!shape.hasRank())
    return &unranked;
  auto [entry, isNew] = shapes.insert(getContent(shape));
  if (isNew)
    entry->pointer = new (shapeAllocator.Allocate()) Shape(shape);
  return entry->pointer;
}

const Shape *FactsTable::internShapeOf(const Facts *facts) {
  return facts->shape.hasRank()
             ? shapes.insert(getContent(facts->shape)).first->pointer
             : intern(facts->shape);
}
