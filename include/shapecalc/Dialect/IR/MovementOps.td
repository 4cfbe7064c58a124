//===- MovementOps.td - Ops that only move elements -----------------------===//

#ifndef SHAPECALC_DIALECT_IR_MOVEMENTOPS_TD
#define SHAPECALC_DIALECT_IR_MOVEMENTOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

def Shapecalc_BroadcastOp : Shapecalc_Op<"broadcast", [Form<1, 1, ["to"]>]> {
  let summary = "Expands to a shape, aligned at the end";
  let manual = [{
    ```mlir
    %y = shapecalc.broadcast %x to [2, 3, 4] : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
    ```
  }];
}

def Shapecalc_ReshapeOp : Shapecalc_Op<"reshape", [Form<1, 1, ["to"]>]> {
  let summary = "The same elements in another shape";
  let manual = [{
    0 means 0. One literal -1 is solved for, unless it stands beside a 0. An
    `index` value must be at least 0.

    ```mlir
    %y = shapecalc.reshape %x to [6, -1] : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    ```
  }];
}

def Shapecalc_FlattenOp : Shapecalc_Op<"flatten", [Form<1, 1, [], ["from", "to_axis"]>]> {
  let summary = "Merges a run of axes";
  let manual = [{
    Both ends are included. They are the first and the last axis by default.

    ```mlir
    %y = shapecalc.flatten %x from 1 : (tensor<?x8x3x3xf32>) -> tensor<?x72xf32>
    ```
  }];
}

def Shapecalc_SqueezeOp : Shapecalc_Op<"squeeze", [Form<1, 1, [], ["axes"]>]> {
  let summary = "Drops some axes of extent 1, or all";
  let manual = [{
    ```mlir
    %y = shapecalc.squeeze %x axes [-1] : (tensor<1x8x1xf32>) -> tensor<1x8xf32>
    ```
  }];
}

def Shapecalc_UnsqueezeOp : Shapecalc_Op<"unsqueeze", [Form<1, 1, ["axes"]>]> {
  let summary = "Inserts axes of extent 1, at positions of the result";
  let manual = [{
    ```mlir
    %y = shapecalc.unsqueeze %x axes [0, 2] : (tensor<8xf32>) -> tensor<1x8x1xf32>
    ```
  }];
}

def Shapecalc_TransposeOp : Shapecalc_Op<"transpose", [Form<1, 1, ["permutation"]>]> {
  let summary = "Reorders the axes";
  let manual = [{
    Axis `i` of the result is axis `permutation[i]` of the input.

    ```mlir
    %y = shapecalc.transpose %x permutation [2, 0, 1]
        : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
    ```
  }];
}

def Shapecalc_FlipOp : Shapecalc_Op<"flip", [Form<1, 1, ["axes"]>]> {
  let summary = "Reverses some axes";
  let manual = [{
    ```mlir
    %y = shapecalc.flip %x axes [2, 3] : (tensor<8x4x3x3xf32>) -> tensor<8x4x3x3xf32>
    ```
  }];
}

def Shapecalc_ConcatOp : Shapecalc_Op<"concat", [Form<1, anyNumber, ["axis"]>]> {
  let summary = "Joins tensors along an axis that they have";
  let tensorNames = [];
  let manual = [{
    ```mlir
    %y = shapecalc.concat %a, %b axis 1
        : (tensor<?x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
    ```
  }];
}

def Shapecalc_StackOp : Shapecalc_Op<"stack", [Form<1, anyNumber, ["axis"]>]> {
  let summary = "Joins tensors of one shape along a new axis";
  let tensorNames = [];
  let manual = [{
    ```mlir
    %y = shapecalc.stack %a, %b axis 0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    ```
  }];
}

def Shapecalc_SplitOp : Shapecalc_Op<"split", [Form<1, 1, ["axis"], ["sizes", "parts"]>]> {
  let summary = "Cuts an axis into pieces";
  let results = (outs Variadic<AnyTensor>:$pieces);
  let manual = [{
    Takes either `sizes` that add up to the extent, or `parts` that divide it.

    ```mlir
    %y:2 = shapecalc.split %x axis 0 sizes [2, 3]
        : (tensor<5xf32>) -> (tensor<2xf32>, tensor<3xf32>)
    ```
  }];
}

def Shapecalc_UnstackOp : Shapecalc_Op<"unstack", [Form<1, 1, ["axis"]>]> {
  let summary = "One result for each index of an axis";
  let results = (outs Variadic<AnyTensor>:$pieces);
  let manual = [{
    ```mlir
    %y:2 = shapecalc.unstack %x axis 0 : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
    ```
  }];
}

def Shapecalc_SliceOp : Shapecalc_Op<"slice",
    [Form<1, 1, ["starts", "ends"], ["steps", "axes"]>]> {
  let summary = "ONNX's `Slice`";
  let manual = [{
    Negative bounds count from the end, bounds clamp, and a step is not 0. The
    axes are the leading ones by default.

    ```mlir
    %y = shapecalc.slice %x starts [1] ends [100] steps [2] axes [1]
        : (tensor<4x10xf32>) -> tensor<4x5xf32>
    ```
  }];
}

def Shapecalc_InsertSliceOp : Shapecalc_Op<"insert_slice", [Form<2, 2, ["offsets"]>]> {
  let summary = "Writes a part into a whole";
  let tensorNames = ["Part", "Whole"];
  let manual = [{
    The ranks are equal, and the part must lie inside.

    ```mlir
    %y = shapecalc.insert_slice %part, %whole offsets [1, 2]
        : (tensor<2x2xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    ```
  }];
}

def Shapecalc_GatherOp : Shapecalc_Op<"gather", [Form<2, 2, ["axis"]>],
    [Shapecalc_FailsOnElements]> {
  let summary = "`numpy.take`";
  let tensorNames = ["Input", "Indices"];
  let manual = [{
    The shape of the integer indices takes the place of the axis.

    ```mlir
    %y = shapecalc.gather %x, %i axis 0
        : (tensor<100x8xf32>, tensor<2x5xi64>) -> tensor<2x5x8xf32>
    ```
  }];
}

def Shapecalc_GatherElementsOp : Shapecalc_Op<"gather_elements", [Form<2, 2, ["axis"]>],
    [Shapecalc_FailsOnElements]> {
  let summary = "`torch.gather`";
  let tensorNames = ["Input", "Indices"];
  let manual = [{
    Gives the shape of the integer indices, which have the input's rank and are
    no larger than it off the axis.

    ```mlir
    %y = shapecalc.gather_elements %x, %i axis 1
        : (tensor<4x8xf32>, tensor<4x2xi64>) -> tensor<4x2xf32>
    ```
  }];
}

def Shapecalc_PadOp : Shapecalc_Op<"pad", [Form<1, 1, ["padding"], ["mode", "pad_value"]>]> {
  let summary = "Pads or crops each axis";
  let manual = [{
    Negative padding crops. `mode` is `constant` (the default, with `pad_value`
    or 0), `reflect`, which must pad less than the extent, or `edge`.

    ```mlir
    %y = shapecalc.pad %x padding [1, [2, -1]] mode reflect
        : (tensor<4x4xf32>) -> tensor<6x5xf32>
    ```
  }];
}

def Shapecalc_TileOp : Shapecalc_Op<"tile", [Form<1, 1, ["repeats"]>]> {
  let summary = "Repeats the tensor along each axis";
  let manual = [{
    ```mlir
    %y = shapecalc.tile %x repeats [2, 3] : (tensor<4x5xf32>) -> tensor<8x15xf32>
    ```
  }];
}

def Shapecalc_DilateOp : Shapecalc_Op<"dilate", [Form<1, 1, ["dilations"]>]> {
  let summary = "Puts zeros between the elements";
  let manual = [{
    Each extent becomes `(n - 1) * d + 1`, and 0 stays 0.

    ```mlir
    %y = shapecalc.dilate %x dilations [1, 3] : (tensor<4x5xf32>) -> tensor<4x13xf32>
    ```
  }];
}

#endif // SHAPECALC_DIALECT_IR_MOVEMENTOPS_TD
