//===- FactsTable.h - One copy of each shape and each set of facts --------===//

#ifndef SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
#define SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H

#include "shapecalc/Rules/Facts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shapecalc::detail {
/// A pointer that stands for what it points to. With the hash at hand, a table
/// neither reads the contents to grow nor compares those that only collide.
template <typename T> struct Content {
  const T *pointer;
  unsigned hash;

  static Content getEmptyKey() { return {DenseMapInfo<T *>::getEmptyKey(), 0}; }
  static Content getTombstoneKey() {
    return {DenseMapInfo<T *>::getTombstoneKey(), 0};
  }
  static unsigned getHashValue(Content content) { return content.hash; }
  static bool isEqual(Content lhs, Content rhs);
};

/// Keeps one copy of equal contents, so that an address stands for them.
class FactsTable {
public:
  const Facts *intern(Facts &&facts);
  const Shape *intern(const Shape &shape);
  /// The same for the shape of facts in this table, which needs no copy.
  const Shape *internShapeOf(const Facts *facts);

  /// A copy with an address of its own.
  const Facts *add(Facts &&facts) {
    return new (factsAllocator.Allocate()) Facts(std::move(facts));
  }

private:
  llvm::SpecificBumpPtrAllocator<Facts> factsAllocator;
  llvm::SpecificBumpPtrAllocator<Shape> shapeAllocator;
  DenseSet<Content<Facts>, Content<Facts>> allFacts;
  DenseSet<Content<Shape>, Content<Shape>> shapes;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
