//===- ConvolutionOps.td - Convolutions and their parts -------------------===//

#ifndef SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD
#define SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

defvar slidingClauses = ["strides", "padding", "padding_mode", "dilations"];
defvar filterClauses =
    ["groups", "data_layout", "kernel_layout", "out_layout", "out_dtype"];
defvar columnClauses =
    slidingClauses # ["rounding", "groups", "data_layout", "column_layout"];

def Shapecalc_ConvOp : Shapecalc_Op<"conv",
    [Form<2, 3, [], slidingClauses # ["rounding"] # filterClauses>]> {
  let summary = "Convolution at any spatial rank";
  let tensorNames = ["Input", "Filter", "Bias"];
  let manual = [{
    An input `[N, C, in..]`, a filter `[O, C/g, k..]` and an optional bias `[O]`
    give `[N, O, out..]`, where `out = round((in + lo + hi - span) / s) + 1` must
    be at least 1.

    ```mlir
    %y = shapecalc.conv %x, %w strides [2, 2] padding [3, 3]
        : (tensor<?x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<?x64x112x112xf32>
    ```
  }];
}

def Shapecalc_ConvTransposeOp : Shapecalc_Op<"conv_transpose", [Form<2, 3, [],
    slidingClauses # ["output_padding", "output_size"] # filterClauses>]> {
  let summary = "Transposed convolution";
  let tensorNames = ["Input", "Filter", "Bias"];
  let manual = [{
    An input `[N, C, in..]`, a filter `[C, O/g, k..]` and an optional bias `[O]`
    give `[N, O, out..]`, where `out = (in - 1) * s - lo - hi + span +
    output_padding`, and `0 <= output_padding < max(s, d)`.

    `output_size` states `out`, and excludes `output_padding`. With numeric
    padding it picks the output padding. With `same_upper` or `same_lower` it
    picks the padding, and only a shortfall is output padding.

    ```mlir
    %y = shapecalc.conv_transpose %x, %w strides [2, 2] padding [1, 1] output_padding [1, 1]
        : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>) -> tensor<1x4x28x28xf32>
    ```
  }];
}

def Shapecalc_DeconvUpsampleOp : Shapecalc_Op<"deconv_upsample",
    [Form<1, 1, ["window"],
          slidingClauses # ["output_padding", "output_size", "data_layout"]>]> {
  let summary = "The zero-filled input of a transposed convolution";
  let manual = [{
    Puts zeros between and around the elements, such that an unpadded stride-1
    `conv` with the flipped filter is the `conv_transpose` of the same clauses.
    Each spatial extent is that op's `out + span - 1`, under that op's
    conditions. Padding above `span - 1` crops.

    ```mlir
    %y = shapecalc.deconv_upsample %x window [3, 3] strides [2, 2]
        : (tensor<1x8x4x4xf32>) -> tensor<1x8x11x11xf32>
    ```
  }];
}

def Shapecalc_Im2colOp : Shapecalc_Op<"im2col",
    [Form<1, 1, ["window"], columnClauses # ["append_ones", "pad_value"]>]> {
  let summary = "One column for each place of a window";
  let manual = [{
    A column has `K = C/g * prod(k)` elements, ordered as `data_layout` orders
    channels and space, and a 1 after them with `append_ones`. There are `L =
    prod(out)` columns. `column_layout` names the result's axes: `"NKL"` (the
    default), `"NLK"`, `"NGKL"` (the default with groups) or `"NGLK"`. Padding
    holds `pad_value`, or 0.

    ```mlir
    %y = shapecalc.im2col %x window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x36x36xf32>
    ```
  }];
}

def Shapecalc_Col2imOp : Shapecalc_Op<"col2im",
    [Form<1, 1, ["window", "output_size"], columnClauses>]> {
  let summary = "Sums columns back into an image";
  let manual = [{
    Gives `[N, C, output_size..]`. `K` and `L` must be what `im2col` gives for
    that image.

    ```mlir
    %y = shapecalc.col2im %x window [3, 3] output_size [8, 8]
        : (tensor<1x36x36xf32>) -> tensor<1x4x8x8xf32>
    ```
  }];
}

def Shapecalc_FilterToMatrixOp : Shapecalc_Op<"filter_to_matrix",
    [Form<1, 2, [], ["groups", "kernel_layout"]>]> {
  let summary = "A filter as the matrix that columns are multiplied with";
  let tensorNames = ["Filter", "Bias"];
  let manual = [{
    `[O, I, k..]` gives `[K, O]`, or `[g, K, O/g]` with groups, where `K = I *
    prod(k)`. A bias `[O]` is one more row.

    ```mlir
    %y = shapecalc.filter_to_matrix %w, %b
        : (tensor<16x4x3x3xf32>, tensor<16xf32>) -> tensor<37x16xf32>
    ```
  }];
}

def Shapecalc_WinogradTransformOp : Shapecalc_Op<"winograd_transform", [
    Form<1, 1, ["tile"], ["kernel_layout"], ["filter"]>,
    Form<1, 1, ["tile", "window"], ["padding", "padding_mode", "data_layout"], ["input"]>,
    Form<1, 1, ["tile", "window", "output_size"], ["data_layout"], ["output"]>]> {
  let summary = "One of the three transforms of Winograd's convolution";
  let manual = [{
    With `T = prod(tile + k - 1)`, `P = prod(ceil(out / tile))` and `out` as for
    a stride-1 `conv`:

    - `filter` takes `[O, I, k..]` to `[T, I, O]`.
    - `input` takes `[N, C, in..]` to `[N, T, P, C]`.
    - `output` takes their `matmul`, `[N, T, P, O]`, to `[N, O, output_size..]`.

    ```mlir
    %y = shapecalc.winograd_transform input %x tile [4, 4] window [3, 3]
        : (tensor<1x8x18x18xf32>) -> tensor<1x36x16x8xf32>
    ```
  }];
}

#endif // SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD
