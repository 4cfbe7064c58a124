//===- ImageOps.td - Other ops on images ----------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_IMAGEOPS_TD
#define SHAPECALC_DIALECT_IR_IMAGEOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "shapecalc/Dialect/IR/ConvolutionOps.td"

defvar poolClauses = slidingClauses # ["rounding", "data_layout", "count_padding"];

def Shapecalc_PoolOp : Shapecalc_Op<"pool", [
    Form<1, 1, ["window"], poolClauses # ["with_indices"], ["max"]>,
    Form<1, 1, ["window"], poolClauses, ["avg", "l2"]>],
    // Without this, ODS would print its result as `%result`.
    [OpAsmOpInterface]> {
  let summary = "Reduces each window";
  let results = (outs AnyTensor:$result, Optional<AnyTensor>:$indices);
  let manual = [{
    `[N, C, in..]` gives `[N, C, out..]`, with `out` as for `conv`. `avg` counts
    padding only with `count_padding`, and never an overhang. `with_indices`
    adds an `i64` result of the same shape. A window wholly in padding gives the
    reduction's identity, which is 0 for `avg`, and the index -1.

    ```mlir
    %y = shapecalc.pool max %x window [3, 3] strides [2, 2] rounding ceil
        : (tensor<1x8x112x112xf32>) -> tensor<1x8x56x56xf32>
    ```
  }];
}

def Shapecalc_UnpoolOp : Shapecalc_Op<"unpool",
    [Form<2, 2, ["output_size"], ["data_layout"]>]> {
  let summary = "Puts pooled elements back at their indices";
  let tensorNames = ["Input", "Indices"];
  let manual = [{
    The indices are integers of the input's shape. Gives `[N, C, output_size..]`.

    ```mlir
    %y = shapecalc.unpool %x, %i output_size [8, 8]
        : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xi64>) -> tensor<1x2x8x8xf32>
    ```
  }];
}

def Shapecalc_SpaceToDepthOp : Shapecalc_Op<"space_to_depth",
    [Form<1, 1, ["block"], ["data_layout"]>]> {
  let summary = "Moves blocks of space into the channels";
  let manual = [{
    `[N, C, in..]` gives `[N, C * prod(block), in / block..]`, dividing exactly.

    ```mlir
    %y = shapecalc.space_to_depth %x block [2, 2]
        : (tensor<1x3x8x8xf32>) -> tensor<1x12x4x4xf32>
    ```
  }];
}

def Shapecalc_DepthToSpaceOp : Shapecalc_Op<"depth_to_space",
    [Form<1, 1, ["block"], ["data_layout"]>]> {
  let summary = "The inverse of `space_to_depth`";
  let manual = [{
    ```mlir
    %y = shapecalc.depth_to_space %x block [2, 2]
        : (tensor<1x12x4x4xf32>) -> tensor<1x3x8x8xf32>
    ```
  }];
}

def Shapecalc_SpaceToBatchOp : Shapecalc_Op<"space_to_batch",
    [Form<1, 1, ["block"], ["padding", "data_layout"]>]> {
  let summary = "Moves blocks of space into the batch";
  let manual = [{
    `[N, C, in..]` gives `[N * prod(block), C, (in + lo + hi) / block..]`,
    dividing exactly.

    ```mlir
    %y = shapecalc.space_to_batch %x block [2, 2] padding [[0, 1], 0]
        : (tensor<1x3x7x8xf32>) -> tensor<4x3x4x4xf32>
    ```
  }];
}

def Shapecalc_BatchToSpaceOp : Shapecalc_Op<"batch_to_space",
    [Form<1, 1, ["block"], ["padding", "data_layout"]>]> {
  let summary = "The inverse of `space_to_batch`";
  let manual = [{
    `padding` is cut off again.

    ```mlir
    %y = shapecalc.batch_to_space %x block [2, 2] padding [[0, 1], 0]
        : (tensor<4x3x4x4xf32>) -> tensor<1x3x7x8xf32>
    ```
  }];
}

def Shapecalc_RoiAlignOp : Shapecalc_Op<"roi_align",
    [Form<2, 2, ["output_size"], ["data_layout"]>], [Shapecalc_FailsOnElements]> {
  let summary = "Samples regions of interest";
  let tensorNames = ["Input", "Boxes"];
  let manual = [{
    `[N, C, in..]` and boxes `[R, 5]` give `[R, C, output_size..]`.

    ```mlir
    %y = shapecalc.roi_align %x, %rois output_size [7, 7]
        : (tensor<1x16x50x50xf32>, tensor<?x5xf32>) -> tensor<?x16x7x7xf32>
    ```
  }];
}

def Shapecalc_PriorBoxOp : Shapecalc_Op<"prior_box",
    [Form<1, 1, ["min_sizes", "aspect_ratios"], ["max_sizes", "data_layout"]>]> {
  let summary = "Default boxes, with their variances, for each place of a map";
  let manual = [{
    Gives `[2, H * W * 4 * (#aspect_ratios * #min_sizes + #max_sizes)]`. The
    aspect ratios are listed in full, 1 and flipped ones included.

    ```mlir
    %y = shapecalc.prior_box %x min_sizes [30.0] aspect_ratios [1.0, 2.0]
        : (tensor<1x8x5x5xf32>) -> tensor<2x200xf32>
    ```
  }];
}

#endif // SHAPECALC_DIALECT_IR_IMAGEOPS_TD
