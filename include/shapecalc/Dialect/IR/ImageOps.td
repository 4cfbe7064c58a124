//===- ImageOps.td - Other ops on images ----------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_IMAGEOPS_TD
#define SHAPECALC_DIALECT_IR_IMAGEOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "shapecalc/Dialect/IR/WindowBase.td"

// Without `OpAsmOpInterface`, ODS would print the first result as `%result`.
def Shapecalc_PoolOp : Shapecalc_SlidingOp<"pool", [OpAsmOpInterface]> {
  let summary = "Reduces each window";
  let description = [{
    `[N, C, in..]` gives `[N, C, out..]`, with `out` as for `conv`. `avg` counts
    padding only with `count_padding`, and never an overhang. For `max`,
    `with_indices` adds an `i64` result of the same shape.

    A window wholly in padding gives the reduction's identity, which is 0 for
    `avg`, and the index -1.

    ```mlir
    %y = shapecalc.pool max %x window [3, 3] strides [2, 2] rounding ceil
        : (tensor<1x8x112x112xf32>) -> tensor<1x8x56x56xf32>
    ```
  }];

  let arguments = !con((ins Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_window),
    slidingOperands,
    (ins Shapecalc_PoolKindAttr:$kind, Shapecalc_RequiredList:$window), slidingAttributes,
    (ins Shapecalc_RoundingOrDefault:$rounding,
         UnitAttr:$count_padding, UnitAttr:$with_indices));
  let results = (outs Shapecalc_Tensor:$result, Optional<Shapecalc_Tensor>:$indices);
  let sizeLists = [Shapecalc_Window] # slidingLists;
  let assemblyFormat = Shapecalc_Format<"custom<Keyword>($kind) $input",
    [windowClause] # slidingClauses # [roundingClause, dataLayoutClause,
    "`count_padding` $count_padding", "`with_indices` $with_indices"],
    results = "type($result), type($indices)">.text;
  let builders = [OpBuilder<(ins "PoolKind":$kind, "Value":$input,
    "ArrayRef<OpFoldResult>":$window, CArg<"const Sliding &", "{}">:$sliding,
    CArg<"Rounding", Shapecalc_RoundingOrDefault.defaultValue>:$rounding,
    CArg<"bool", "false">:$countPadding, CArg<"bool", "false">:$withIndices)>];
}

def Shapecalc_UnpoolOp : Shapecalc_ImageOp<"unpool"> {
  let summary = "Puts pooled elements back at their indices";
  let description = [{
    The indices are integers of the input's shape. Gives `[N, C, output_size..]`.

    ```mlir
    %y = shapecalc.unpool %x, %i output_size [8, 8]
        : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xi64>) -> tensor<1x2x8x8xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_Tensor:$indices, Variadic<Index>:$dynamic_output_size,
    Shapecalc_RequiredList:$output_size, OptionalAttr<StrAttr>:$data_layout);
  let sizeLists = [Shapecalc_OutputSize];
  let assemblyFormat = Shapecalc_Format<"$input `,` $indices",
    [outputSizeClause, dataLayoutClause],
    "type($input) `,` type($indices)">.text;
  let builders = [OpBuilder<(ins "Value":$input, "Value":$indices,
    "ArrayRef<OpFoldResult>":$outputSize, CArg<"StringAttr", "{}">:$dataLayout)>];
}

class Shapecalc_DepthOp<string mnemonic> : Shapecalc_ImageOp<mnemonic> {
  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_RequiredList:$block, OptionalAttr<StrAttr>:$data_layout);
  let assemblyFormat = Shapecalc_Format<"$input",
    ["`block` custom<Integers>($block)", dataLayoutClause]>.text;
  let builders = [OpBuilder<(ins "Value":$input, "ArrayRef<int64_t>":$block,
                                 CArg<"StringAttr", "{}">:$dataLayout), [{
    build($_builder, $_state, getUnrankedType(input), input,
          $_builder.getDenseI64ArrayAttr(block), dataLayout);
    inferResultTypes($_state);
  }]>];
}

def Shapecalc_SpaceToDepthOp : Shapecalc_DepthOp<"space_to_depth"> {
  let summary = "Moves blocks of space into the channels";
  let description = [{
    `[N, C, in..]` gives `[N, C * prod(block), in / block..]`, dividing exactly.

    ```mlir
    %y = shapecalc.space_to_depth %x block [2, 2]
        : (tensor<1x3x8x8xf32>) -> tensor<1x12x4x4xf32>
    ```
  }];
}

def Shapecalc_DepthToSpaceOp : Shapecalc_DepthOp<"depth_to_space"> {
  let summary = "The inverse of `space_to_depth`";
  let description = [{
    ```mlir
    %y = shapecalc.depth_to_space %x block [2, 2]
        : (tensor<1x12x4x4xf32>) -> tensor<1x3x8x8xf32>
    ```
  }];
}

class Shapecalc_BatchOp<string mnemonic> : Shapecalc_ImageOp<mnemonic> {
  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_padding, Shapecalc_RequiredList:$block,
    OptionalAttr<DenseI64ArrayAttr>:$padding, OptionalAttr<StrAttr>:$data_layout);
  let sizeLists = [
    Shapecalc_SizeList<"padding", "Padding", "defaultPadding", "2 * getBlock().size()">];
  let assemblyFormat = Shapecalc_Format<"$input", [
    "`block` custom<Integers>($block)",
    "`padding` custom<Pads>($dynamic_padding, $padding)", dataLayoutClause]>.text;
  let builders = [OpBuilder<(ins "Value":$input, "ArrayRef<int64_t>":$block,
    CArg<"ArrayRef<OpFoldResult>", "{}">:$padding, CArg<"StringAttr", "{}">:$dataLayout), [{
    SizeList pads($_builder, padding);
    build($_builder, $_state, getUnrankedType(input), input, pads.values,
          $_builder.getDenseI64ArrayAttr(block), pads.getUnlessEmpty(), dataLayout);
    inferResultTypes($_state);
  }]>];
}

def Shapecalc_SpaceToBatchOp : Shapecalc_BatchOp<"space_to_batch"> {
  let summary = "Moves blocks of space into the batch";
  let description = [{
    `[N, C, in..]` gives `[N * prod(block), C, (in + lo + hi) / block..]`,
    dividing exactly.

    ```mlir
    %y = shapecalc.space_to_batch %x block [2, 2] padding [[0, 1], 0]
        : (tensor<1x3x7x8xf32>) -> tensor<4x3x4x4xf32>
    ```
  }];
}

def Shapecalc_BatchToSpaceOp : Shapecalc_BatchOp<"batch_to_space"> {
  let summary = "The inverse of `space_to_batch`";
  let description = [{
    `padding` is cut off again.

    ```mlir
    %y = shapecalc.batch_to_space %x block [2, 2] padding [[0, 1], 0]
        : (tensor<4x3x4x4xf32>) -> tensor<1x3x7x8xf32>
    ```
  }];
}

def Shapecalc_RoiAlignOp : Shapecalc_ImageOp<"roi_align"> {
  let summary = "Samples regions of interest";
  let description = [{
    `[N, C, in..]` and boxes `[R, 5]` give `[R, C, output_size..]`.

    ```mlir
    %y = shapecalc.roi_align %x, %rois output_size [7, 7]
        : (tensor<1x16x50x50xf32>, tensor<?x5xf32>) -> tensor<?x16x7x7xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_Tensor:$boxes, Variadic<Index>:$dynamic_output_size,
    Shapecalc_RequiredList:$output_size, OptionalAttr<StrAttr>:$data_layout);
  let sizeLists = [Shapecalc_OutputSize];
  let assemblyFormat = Shapecalc_Format<"$input `,` $boxes",
    [outputSizeClause, dataLayoutClause],
    "type($input) `,` type($boxes)">.text;
  let builders = [OpBuilder<(ins "Value":$input, "Value":$boxes,
    "ArrayRef<OpFoldResult>":$outputSize, CArg<"StringAttr", "{}">:$dataLayout)>];
  let members = "bool canFailOnElements() { return true; }";
}

def Shapecalc_PriorBoxOp : Shapecalc_ImageOp<"prior_box"> {
  let summary = "Default boxes, with their variances, for each place of a map";
  let description = [{
    Gives `[2, H * W * 4 * (#aspect_ratios * #min_sizes + #max_sizes)]`. The
    aspect ratios are listed in full, 1 and flipped ones included.

    ```mlir
    %y = shapecalc.prior_box %x min_sizes [30.0] aspect_ratios [1.0, 2.0]
        : (tensor<1x8x5x5xf32>) -> tensor<2x200xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input,
    Shapecalc_RequiredAttr<DenseF64ArrayAttr>:$min_sizes,
    OptionalAttr<DenseF64ArrayAttr>:$max_sizes,
    Shapecalc_RequiredAttr<DenseF64ArrayAttr>:$aspect_ratios,
    OptionalAttr<StrAttr>:$data_layout);
  let assemblyFormat = Shapecalc_Format<"$input", [
    "`min_sizes` custom<Floats>($min_sizes)", "`max_sizes` custom<Floats>($max_sizes)",
    "`aspect_ratios` custom<Floats>($aspect_ratios)", dataLayoutClause]>.text;
}

#endif // SHAPECALC_DIALECT_IR_IMAGEOPS_TD
