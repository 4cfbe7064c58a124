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

const Facts *FactsTable::intern(Facts &&facts) {
  unsigned hash = hashContent(facts);
  const Facts *known = allFacts.find(
      hash, [&](const Facts &other) { return facts.isSameAs(other); });
  return known ? known : allFacts.insert(hash, add(std::move(facts)));
}

const Shape *FactsTable::intern(const Shape &shape, bool needsCopy) {
  static const Shape unranked = Shape::unranked();
  if (!shape.hasRank())
    return &unranked;
  unsigned hash = hashContent(shape);
  if (const Shape *known = shapes.find(hash, [&](const Shape &other) {
        return llvm::equal(shape, other, DenseMapInfo<Dim>::isEqual);
      }))
    return known;
  return shapes.insert(
      hash, needsCopy ? new (shapeAllocator.Allocate()) Shape(shape) : &shape);
}
