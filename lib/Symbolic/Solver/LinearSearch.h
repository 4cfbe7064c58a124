//===- LinearSearch.h - Deciding linear conditions on several symbols -----===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_LINEARSEARCH_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_LINEARSEARCH_H

#include "CaseSearch.h"

namespace mlir::shapecalc::detail {
/// As `findExample`, but with MLIR's Presburger library. Within its budget it
/// decides all conditions made of sums, divisions by constants, `min`, `max`
/// and `select`. With products it may still prove that there is no example.
Example findLinearExample(ArrayRef<Unknown> unknowns,
                          ArrayRef<Predicate> conditions, Budget &budget);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_LINEARSEARCH_H
