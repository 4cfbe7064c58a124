//===- FactsTable.h - One copy of each shape and each set of facts --------===//

#ifndef SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
#define SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H

#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Support/UniqueTable.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shapecalc::detail {
/// Keeps one copy of equal contents, so that an address stands for them.
class FactsTable {
public:
  const Facts *intern(Facts &&facts);
  const Shape *intern(const Shape &shape) {
    return intern(shape, /*needsCopy=*/true);
  }
  /// The same for the shape of facts in this table, which needs no copy.
  const Shape *internShapeOf(const Facts *facts) {
    return intern(facts->shape, /*needsCopy=*/false);
  }

  /// A copy with an address of its own.
  const Facts *add(Facts &&facts) {
    return new (factsAllocator.Allocate()) Facts(std::move(facts));
  }

private:
  const Shape *intern(const Shape &shape, bool needsCopy);

  llvm::SpecificBumpPtrAllocator<Facts> factsAllocator;
  llvm::SpecificBumpPtrAllocator<Shape> shapeAllocator;
  UniqueTable<Facts> allFacts;
  UniqueTable<Shape> shapes;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_FACTSTABLE_H
