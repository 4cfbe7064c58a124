//===- Passes.td - Rewrites within the dialect ----------------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_PASSES_TD
#define SHAPECALC_DIALECT_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def DecomposePass : Pass<"shapecalc-decompose"> {
  let summary = "Rewrite convolutions into the dialect's other ops";
  let description = [{
    - `im2col` makes a `conv` into `im2col`, `filter_to_matrix` and `matmul`.
    - `winograd` makes a `conv` into three `winograd_transform`s and a `matmul`.
    - `upsample` makes a `conv_transpose` into `deconv_upsample`, `flip` and
      `conv`.

    The result's shape and the accepted sizes stay as they are. An op that the
    method can't do stays too, with a remark that says why.
  }];
  let options = [
    Option<"method", "using", "std::string", "",
           "`im2col`, `winograd` or `upsample`">,
    ListOption<"tile", "tile", "int64_t",
               "Winograd's output tile, for all spatial axes or for each; 2 by default">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

#endif // SHAPECALC_DIALECT_TRANSFORMS_PASSES_TD
