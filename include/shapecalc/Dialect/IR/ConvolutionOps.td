//===- ConvolutionOps.td - Convolutions and their parts -------------------===//

#ifndef SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD
#define SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD

include "shapecalc/Dialect/IR/WindowBase.td"

defvar convolutionTensors = (ins
  Shapecalc_Tensor:$input, Shapecalc_Tensor:$filter, Optional<Shapecalc_Tensor>:$bias);
defvar filterAttributes = (ins
  Shapecalc_Groups:$groups,
  OptionalAttr<StrAttr>:$kernel_layout,
  OptionalAttr<StrAttr>:$out_layout,
  OptionalAttr<TypeAttr>:$out_dtype);
defvar filterParameters = (ins
  CArg<"int64_t", Shapecalc_Groups.defaultValue>:$groups,
  CArg<"StringAttr", "{}">:$kernelLayout, CArg<"StringAttr", "{}">:$outLayout,
  CArg<"Type", "{}">:$outDtype);
class Shapecalc_ConvolutionFormat<list<string> clauses> : Shapecalc_Format<
  "$input `,` $filter (`,` $bias^)?",
  slidingClauses # clauses # [
    groupsClause, dataLayoutClause, kernelLayoutClause,
    "`out_layout` custom<Text>($out_layout)",
    "`out_dtype` custom<ElementType>($out_dtype)"],
  "type($input) `,` type($filter) (`,` type($bias)^)?">;

defvar outputOperands = (ins
  Variadic<Index>:$dynamic_output_padding, Variadic<Index>:$dynamic_output_size);
defvar outputAttributes = (ins
  OptionalAttr<DenseI64ArrayAttr>:$output_padding,
  OptionalAttr<DenseI64ArrayAttr>:$output_size);
defvar outputParameters = (ins
  CArg<"ArrayRef<OpFoldResult>", "{}">:$outputPadding,
  CArg<"ArrayRef<OpFoldResult>", "{}">:$outputSize);
defvar outputLists = [Shapecalc_OutputPadding, Shapecalc_OutputSize];
defvar outputClauses = [
  "`output_padding` custom<Sizes>($dynamic_output_padding, $output_padding)",
  outputSizeClause];

defvar columnAttributes = (ins
  Shapecalc_RoundingOrDefault:$rounding,
  Shapecalc_Groups:$groups,
  OptionalAttr<Shapecalc_ColumnLayoutAttr>:$column_layout);
defvar columnParameters = (ins
  CArg<"Rounding", Shapecalc_RoundingOrDefault.defaultValue>:$rounding,
  CArg<"int64_t", Shapecalc_Groups.defaultValue>:$groups,
  CArg<"std::optional<ColumnLayout>", "{}">:$columnLayout);
defvar columnClauses = [
  roundingClause, groupsClause, dataLayoutClause,
  "`column_layout` custom<QuotedKeyword>($column_layout)"];

def Shapecalc_ConvOp : Shapecalc_SlidingOp<"conv"> {
  let summary = "Convolution at any spatial rank";
  let description = [{
    An input `[N, C, in..]`, a filter `[O, C/g, k..]` and an optional bias `[O]`
    give `[N, O, out..]`, where `out = round((in + lo + hi - span) / s) + 1` must
    be at least 1.

    ```mlir
    %y = shapecalc.conv %x, %w strides [2, 2] padding [3, 3]
        : (tensor<?x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<?x64x112x112xf32>
    ```
  }];

  let arguments = !con(convolutionTensors, slidingOperands, slidingAttributes,
    (ins Shapecalc_RoundingOrDefault:$rounding), filterAttributes);
  let sizeLists = slidingLists;
  let assemblyFormat = Shapecalc_ConvolutionFormat<[roundingClause]>.text;
  let builders = [OpBuilder<!con(
    (ins "Value":$input, "Value":$filter, CArg<"Value", "{}">:$bias,
         CArg<"const Sliding &", "{}">:$sliding,
         CArg<"Rounding", Shapecalc_RoundingOrDefault.defaultValue>:$rounding),
    filterParameters)>];
  let members = "SmallVector<int64_t> getWindowShape();";
}

def Shapecalc_ConvTransposeOp : Shapecalc_SlidingOp<"conv_transpose"> {
  let summary = "Transposed convolution";
  let description = [{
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

  let arguments = !con(convolutionTensors, slidingOperands, outputOperands,
    slidingAttributes, outputAttributes, filterAttributes);
  let sizeLists = slidingLists # outputLists;
  let assemblyFormat = Shapecalc_ConvolutionFormat<outputClauses>.text;
  let builders = [OpBuilder<!con(
    (ins "Value":$input, "Value":$filter, CArg<"Value", "{}">:$bias,
         CArg<"const Sliding &", "{}">:$sliding),
    outputParameters, filterParameters)>];
  let members = [{
    SmallVector<int64_t> getWindowShape();
    bool isTransposed() { return true; }
  }];
}

def Shapecalc_DeconvUpsampleOp : Shapecalc_SlidingOp<"deconv_upsample"> {
  let summary = "The zero-filled input of a transposed convolution";
  let description = [{
    Puts zeros between and around the elements, such that an unpadded stride-1
    `conv` with the flipped filter is the `conv_transpose` of the same clauses.
    Each spatial extent is that op's `out + span - 1`, under that op's
    conditions. Padding above `span - 1` crops.

    ```mlir
    %y = shapecalc.deconv_upsample %x window [3, 3] strides [2, 2]
        : (tensor<1x8x4x4xf32>) -> tensor<1x8x11x11xf32>
    ```
  }];

  let arguments = !con((ins Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_window),
    slidingOperands, outputOperands,
    (ins Shapecalc_RequiredList:$window), slidingAttributes, outputAttributes);
  let sizeLists = [Shapecalc_Window] # slidingLists # outputLists;
  let assemblyFormat = Shapecalc_Format<"$input",
    [windowClause] # slidingClauses # outputClauses # [dataLayoutClause]>.text;
  let builders = [OpBuilder<!con(
    (ins "Value":$input, "ArrayRef<OpFoldResult>":$window,
         CArg<"const Sliding &", "{}">:$sliding),
    outputParameters)>];
  let members = "bool isTransposed() { return true; }";
}

def Shapecalc_Im2colOp : Shapecalc_SlidingOp<"im2col"> {
  let summary = "One column for each place of a window";
  let description = [{
    A column has `K = C/g * prod(k)` elements, ordered as `data_layout` orders
    channels and space, and a 1 after them with `append_ones`. There are `L =
    prod(out)` columns. `column_layout` names the result's axes: `"NKL"` (the
    default), `"NLK"`, `"NGKL"` (the default with groups) or `"NGLK"`. Padding
    holds `pad_value`, or 0.

    ```mlir
    %y = shapecalc.im2col %x window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x36x36xf32>
    ```
  }];

  let arguments = !con((ins Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_window),
    slidingOperands,
    (ins Shapecalc_RequiredList:$window), slidingAttributes, columnAttributes,
    (ins UnitAttr:$append_ones, Shapecalc_PadValue:$pad_value));
  let sizeLists = [Shapecalc_Window] # slidingLists;
  let assemblyFormat = Shapecalc_Format<"$input",
    [windowClause] # slidingClauses # columnClauses #
    ["`append_ones` $append_ones", "`pad_value` custom<PadValue>($pad_value)"]>.text;
  let builders = [OpBuilder<!con(
    (ins "Value":$input, "ArrayRef<OpFoldResult>":$window,
         CArg<"const Sliding &", "{}">:$sliding),
    columnParameters, (ins CArg<"bool", "false">:$appendOnes))>];
}

def Shapecalc_Col2imOp : Shapecalc_SlidingOp<"col2im"> {
  let summary = "Sums columns back into an image";
  let description = [{
    Gives `[N, C, output_size..]`. `K` and `L` must be what `im2col` gives for
    that image.

    ```mlir
    %y = shapecalc.col2im %x window [3, 3] output_size [8, 8]
        : (tensor<1x36x36xf32>) -> tensor<1x4x8x8xf32>
    ```
  }];

  let arguments = !con((ins Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_window),
    slidingOperands, (ins Variadic<Index>:$dynamic_output_size),
    (ins Shapecalc_RequiredList:$window, Shapecalc_RequiredList:$output_size),
    slidingAttributes, columnAttributes);
  let sizeLists = [Shapecalc_Window] # slidingLists # [Shapecalc_OutputSize];
  let assemblyFormat = Shapecalc_Format<"$input",
    [windowClause] # slidingClauses # [outputSizeClause] # columnClauses>.text;
  let builders = [OpBuilder<!con(
    (ins "Value":$input, "ArrayRef<OpFoldResult>":$window,
         "ArrayRef<OpFoldResult>":$outputSize, CArg<"const Sliding &", "{}">:$sliding),
    columnParameters)>];
  let members = "bool isTransposed() { return true; }";
}

def Shapecalc_FilterToMatrixOp : Shapecalc_ImageOp<"filter_to_matrix"> {
  let summary = "A filter as the matrix that columns are multiplied with";
  let description = [{
    `[O, I, k..]` gives `[K, O]`, or `[g, K, O/g]` with groups, where `K = I *
    prod(k)`. A bias `[O]` is one more row.

    ```mlir
    %y = shapecalc.filter_to_matrix %w, %b
        : (tensor<16x4x3x3xf32>, tensor<16xf32>) -> tensor<37x16xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$filter, Optional<Shapecalc_Tensor>:$bias,
    Shapecalc_Groups:$groups, OptionalAttr<StrAttr>:$kernel_layout);
  let assemblyFormat = Shapecalc_Format<"$filter (`,` $bias^)?",
    [groupsClause, kernelLayoutClause],
    "type($filter) (`,` type($bias)^)?">.text;
}

def Shapecalc_WinogradTransformOp
    : Shapecalc_ImageOp<"winograd_transform", [AttrSizedOperandSegments]> {
  let summary = "One of the three transforms of Winograd's convolution";
  let description = [{
    With `T = prod(tile + k - 1)`, `P = prod(ceil(out / tile))` and `out` as for
    a stride-1 `conv`:

    - `filter` takes `[O, I, k..]` to `[T, I, O]`. It may have `kernel_layout`.
    - `input` takes `[N, C, in..]` to `[N, T, P, C]`. It needs `window`, and may
      have `padding` and `data_layout`.
    - `output` takes their `matmul`, `[N, T, P, O]`, to `[N, O, output_size..]`.
      It needs `window` and `output_size`, and may have `data_layout`.

    ```mlir
    %y = shapecalc.winograd_transform input %x tile [4, 4] window [3, 3]
        : (tensor<1x8x18x18xf32>) -> tensor<1x36x16x8xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input,
    Variadic<Index>:$dynamic_window,
    Variadic<Index>:$dynamic_padding,
    Variadic<Index>:$dynamic_output_size,
    Shapecalc_WinogradKindAttr:$kind,
    Shapecalc_RequiredList:$tile,
    OptionalAttr<DenseI64ArrayAttr>:$window,
    OptionalAttr<DenseI64ArrayAttr>:$padding,
    Shapecalc_PaddingModeOrDefault:$padding_mode,
    OptionalAttr<DenseI64ArrayAttr>:$output_size,
    OptionalAttr<StrAttr>:$data_layout,
    OptionalAttr<StrAttr>:$kernel_layout);
  let sizeLists = [Shapecalc_Window, Shapecalc_Padding, Shapecalc_OutputSize];
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $input", [
    "`tile` custom<Integers>($tile)", windowClause, paddingClause, outputSizeClause,
    dataLayoutClause, kernelLayoutClause]>.text;
  // One for each kind.
  let builders = [
    OpBuilder<(ins "Value":$filter, "ArrayRef<int64_t>":$tile, "StringAttr":$kernelLayout)>,
    OpBuilder<(ins "Value":$input, "ArrayRef<int64_t>":$tile,
                   "ArrayRef<OpFoldResult>":$window, "ArrayRef<OpFoldResult>":$padding,
                   "PaddingMode":$paddingMode, "StringAttr":$dataLayout)>,
    OpBuilder<(ins "Value":$products, "ArrayRef<int64_t>":$tile,
                   "ArrayRef<OpFoldResult>":$window, "ArrayRef<OpFoldResult>":$outputSize,
                   "StringAttr":$dataLayout)>];
}

#endif // SHAPECALC_DIALECT_IR_CONVOLUTIONOPS_TD
