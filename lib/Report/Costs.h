//===- Costs.h - Multiply-adds and memory, as formulas --------------------===//

#ifndef SHAPECALC_LIB_REPORT_COSTS_H
#define SHAPECALC_LIB_REPORT_COSTS_H

#include "shapecalc/Report/FunctionReport.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::shapecalc {
/// A function's costs, before what they leave out has names.
struct Tally {
  Cost cost;
  /// Those whose multiply-adds, and those whose bytes, are not known.
  llvm::SetVector<Operation *> uncountedOps;
  llvm::SetVector<Value> uncountedValues;
};

/// Also sets the costs of the report's values.
Tally tallyCosts(FunctionReport &report, SymbolTableCollection &symbols);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_COSTS_H
