//===- Passes.td - Lowering to upstream dialects --------------------------===//

#ifndef SHAPECALC_CONVERSION_TOLINALG_PASSES_TD
#define SHAPECALC_CONVERSION_TOLINALG_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertShapecalcToLinalgPass : Pass<"convert-shapecalc-to-linalg"> {
  let summary = "Lower to `linalg` on tensors";
  let description = [{
    Uses a named `linalg` op where one fits, and `linalg.generic` elsewhere.
    Extents and clauses may be known only at run time, but operands need a rank.
    `roi_align`, `prior_box` and `custom` are left as they are. A function
    without those also loses the dialect's attributes.

    Each condition of an op becomes a `cf.assert`, unless the assertions before
    the op already prove it.
  }];
  let options = [
    Option<"checks", "checks", "bool", "true",
           "Check the sizes at run time. Without checks, an invalid size is undefined behaviour">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect",
    "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

#endif // SHAPECALC_CONVERSION_TOLINALG_PASSES_TD
