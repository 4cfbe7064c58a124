//===- AlgebraOps.td - Arithmetic on tensors ------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD
#define SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

def Shapecalc_MatmulOp : Shapecalc_Op<"matmul", [Form<2, 2, [], ["out_dtype"]>]> {
  let summary = "NumPy's matrix product";
  let tensorNames = ["Lhs", "Rhs"];
  let manual = [{
    Leading axes broadcast, and a vector is promoted to a matrix.

    ```mlir
    %y = shapecalc.matmul %a, %b out_dtype i32
        : (tensor<?x4x8xi8>, tensor<8x2xi8>) -> tensor<?x4x2xi32>
    ```
  }];
}

def Shapecalc_GemmPackOp : Shapecalc_Op<"gemm_pack",
    [Form<1, 1, ["block"], ["interleave"], ["lhs", "rhs"]>]> {
  let summary = "Packs a matrix into panels of blocks";
  let manual = [{
    With `interleave v`, which is 1 by default:

    - `lhs` with `block [m, k]` takes `[.., M, K]` to
      `[.., ceil(M / (m * v)), ceil(K / k) * k * m * v]`.
    - `rhs` with `block [k, n]` takes `[.., K, N]` to
      `[.., ceil(N / (n * v)), ceil(K / k) * k * n * v]`.

    ```mlir
    %y = shapecalc.gemm_pack lhs %a block [4, 1] : (tensor<10x7xf32>) -> tensor<3x28xf32>
    ```
  }];
}

def Shapecalc_ElementwiseOp : Shapecalc_Op<"elementwise", [
    Form<1, 1, [], ["out_dtype"], ["relu", "sigmoid", "tanh", "exp", "log", "sqrt",
                                   "erf", "floor", "ceil", "neg", "abs", "not", "cast"]>,
    Form<2, 2, [], ["out_dtype"], ["add", "sub", "mul", "div", "mod", "rem", "pow",
                                   "min", "max", "prelu", "and", "or", "xor",
                                   "eq", "ne", "lt", "le", "gt", "ge"]>,
    Form<3, 3, [], ["out_dtype"], ["select"]>],
    [Shapecalc_MayFailOnElements<";">]> {
  let summary = "Arithmetic on each element, with NumPy's broadcasting";
  let tensorNames = [];
  let manual = [{
    Comparisons give `i1`. `select` takes its condition first, and has the
    element type of the other two. `mod` has the sign of the divisor, and `rem`
    that of the dividend.

    ```mlir
    %y = shapecalc.elementwise add %a, %b
        : (tensor<?x8x1xf32>, tensor<5xf32>) -> tensor<?x8x5xf32>
    ```
  }];
}

def Shapecalc_DropoutOp : Shapecalc_Op<"dropout",
    [Form<1, 1, ["rate"], ["spatial_rank"]>]> {
  let summary = "Dropout, which keeps the shape";
  let manual = [{
    The rate is from 0 to 1. With `spatial_rank r` the rank must be `r + 2`.

    ```mlir
    %y = shapecalc.dropout %x rate 0.5 spatial_rank 2
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
}

def Shapecalc_ReduceOp : Shapecalc_Op<"reduce", [Form<1, 1, [],
    ["axes", "keep_dims"], ["sum", "mean", "max", "min", "prod"]>]> {
  let summary = "Reduces some axes, or all";
  let manual = [{
    ```mlir
    %y = shapecalc.reduce mean %x axes [2, 3] keep_dims
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x1x1xf32>
    ```
  }];
}

def Shapecalc_ResizeOp : Shapecalc_Op<"resize", [Form<1, 1, [],
    ["sizes", "scales", "axes"], ["nearest", "linear", "cubic"]>]> {
  let summary = "Interpolates to new sizes";
  let manual = [{
    Takes either `sizes` or `scales`, for the trailing axes unless there are
    `axes`. A scale is an `f64` and gives `floor(n * scale)`. Elements are those
    of `torch.nn.functional.interpolate`.

    ```mlir
    %y = shapecalc.resize nearest %x scales [2.0, 0.5]
        : (tensor<1x8x5x5xf32>) -> tensor<1x8x10x2xf32>
    ```
  }];
}

#endif // SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD
