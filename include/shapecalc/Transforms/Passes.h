//===- Passes.h - Passes over any op that has a rule ----------------------===//

#ifndef SHAPECALC_TRANSFORMS_PASSES_H
#define SHAPECALC_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shapecalc {
#define GEN_PASS_DECL
#include "shapecalc/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

#endif // SHAPECALC_TRANSFORMS_PASSES_H
