//===- AlgebraOps.td - Arithmetic on tensors ------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD
#define SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

def Shapecalc_MatmulOp : Shapecalc_Op<"matmul"> {
  let summary = "NumPy's matrix product";
  let description = [{
    Leading axes broadcast, and a vector is promoted to a matrix.

    ```mlir
    %y = shapecalc.matmul %a, %b out_dtype i32
        : (tensor<?x4x8xi8>, tensor<8x2xi8>) -> tensor<?x4x2xi32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$lhs, Shapecalc_Tensor:$rhs, OptionalAttr<TypeAttr>:$out_dtype);
  let assemblyFormat = Shapecalc_Format<"$lhs `,` $rhs",
    ["`out_dtype` custom<ElementType>($out_dtype)"],
    "type($lhs) `,` type($rhs)">.text;
  let builders = [OpBuilder<(ins "Value":$lhs, "Value":$rhs, CArg<"Type", "{}">:$outDtype)>];
}

def Shapecalc_GemmPackOp : Shapecalc_Op<"gemm_pack"> {
  let summary = "Packs a matrix into panels of blocks";
  let description = [{
    With `interleave v`, which is 1 by default:

    - `lhs` with `block [m, k]` takes `[.., M, K]` to
      `[.., ceil(M / (m * v)), ceil(K / k) * k * m * v]`.
    - `rhs` with `block [k, n]` takes `[.., K, N]` to
      `[.., ceil(N / (n * v)), ceil(K / k) * k * n * v]`.

    ```mlir
    %y = shapecalc.gemm_pack lhs %a block [4, 1] : (tensor<10x7xf32>) -> tensor<3x28xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_GemmPackKindAttr:$kind, Shapecalc_RequiredList:$block,
    Shapecalc_DefaultAttr<Shapecalc_IntAttr, "1">:$interleave);
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $input", [
    "`block` custom<Integers>($block)", "`interleave` custom<Integer>($interleave)"]>.text;
}

def Shapecalc_ElementwiseOp : Shapecalc_Op<"elementwise"> {
  let summary = "Arithmetic on each element, with NumPy's broadcasting";
  let description = [{
    | Operands | Kinds |
    |---|---|
    | 1 | `relu sigmoid tanh exp log sqrt erf floor ceil neg abs not cast` |
    | 2 | `add sub mul div mod rem pow min max prelu and or xor eq ne lt le gt ge` |
    | 3 | `select` |

    Comparisons give `i1`. `select` takes its condition first, and has the
    element type of the other two. `mod` has the sign of the divisor, and `rem`
    that of the dividend.

    ```mlir
    %y = shapecalc.elementwise add %a, %b
        : (tensor<?x8x1xf32>, tensor<5xf32>) -> tensor<?x8x5xf32>
    ```
  }];

  let arguments = (ins
    Variadic<Shapecalc_Tensor>:$inputs, Shapecalc_ElementwiseKindAttr:$kind,
    OptionalAttr<TypeAttr>:$out_dtype);
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $inputs",
    ["`out_dtype` custom<ElementType>($out_dtype)"],
    "type($inputs)">.text;
  let builders = [OpBuilder<(ins "ElementwiseKind":$kind, "ValueRange":$inputs,
                                 CArg<"Type", "{}">:$outDtype)>];
  let members = "bool canFailOnElements();";
}

def Shapecalc_DropoutOp : Shapecalc_Op<"dropout"> {
  let summary = "Dropout, which keeps the shape";
  let description = [{
    The rate is from 0 to 1. With `spatial_rank r` the rank must be `r + 2`.

    ```mlir
    %y = shapecalc.dropout %x rate 0.5 spatial_rank 2
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_RequiredAttr<Shapecalc_NumberAttr>:$rate,
    OptionalAttr<Shapecalc_IntAttr>:$spatial_rank);
  let assemblyFormat = Shapecalc_Format<"$input", [
    "`rate` custom<Number>($rate)", "`spatial_rank` custom<Integer>($spatial_rank)"]>.text;
}

def Shapecalc_ReduceOp : Shapecalc_Op<"reduce"> {
  let summary = "Reduces some axes, or all";
  let description = [{
    The kinds are `sum`, `mean`, `prod`, `max` and `min`. The last two need an
    element on each axis that they reduce.

    ```mlir
    %y = shapecalc.reduce mean %x axes [2, 3] keep_dims
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x1x1xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_ReduceKindAttr:$kind,
    OptionalAttr<DenseI64ArrayAttr>:$axes, UnitAttr:$keep_dims);
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $input",
    ["`axes` custom<Integers>($axes)", "`keep_dims` $keep_dims"]>.text;
  let builders = [OpBuilder<(ins "ReduceKind":$kind, "Value":$input,
    "ArrayRef<int64_t>":$axes, CArg<"bool", "false">:$keepDims)>];
}

def Shapecalc_ResizeOp : Shapecalc_Op<"resize"> {
  let summary = "Interpolates to new sizes";
  let description = [{
    Takes either `sizes` or `scales`, for the trailing axes unless there are
    `axes`. A scale is an `f64` and gives `floor(n * scale)`. The kinds are
    `nearest`, `linear` and `cubic`, as in `torch.nn.functional.interpolate`.

    ```mlir
    %y = shapecalc.resize nearest %x scales [2.0, 0.5]
        : (tensor<1x8x5x5xf32>) -> tensor<1x8x10x2xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input,
    Variadic<Index>:$dynamic_sizes,
    Shapecalc_ResizeKindAttr:$kind,
    OptionalAttr<DenseI64ArrayAttr>:$sizes,
    OptionalAttr<DenseF64ArrayAttr>:$scales,
    OptionalAttr<DenseI64ArrayAttr>:$axes);
  let sizeLists = [Shapecalc_SizeList<"sizes", "Sizes">];
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $input", [
    "`sizes` custom<Sizes>($dynamic_sizes, $sizes)", "`scales` custom<Floats>($scales)",
    "`axes` custom<Integers>($axes)"]>.text;
  let builders = [OpBuilder<(ins "ResizeKind":$kind, "Value":$input,
    "ArrayRef<OpFoldResult>":$sizes, CArg<"DenseI64ArrayAttr", "{}">:$axes)>];
}

#endif // SHAPECALC_DIALECT_IR_ALGEBRAOPS_TD
