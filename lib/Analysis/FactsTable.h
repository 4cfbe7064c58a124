//===- FactsTable.h - One copy of each shape and each set of facts --------===//

#ifndef SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
#define SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H

#include "shapecalc/Rules/Facts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shapecalc::detail {
/// Compares pointers by what they point to.
template <typename T> struct ContentInfo : DenseMapInfo<const T *> {
  static unsigned getHashValue(const T *content);
  static bool isEqual(const T *lhs, const T *rhs);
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
  DenseSet<const Facts *, ContentInfo<Facts>> allFacts;
  DenseSet<const Shape *, ContentInfo<Shape>> shapes;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
