//===- ReshapingOps.td - Ops that reshape, reorder or stretch one tensor --===//

#ifndef SHAPECALC_DIALECT_IR_RESHAPINGOPS_TD
#define SHAPECALC_DIALECT_IR_RESHAPINGOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

def Shapecalc_SizesBuilder
    : OpBuilder<(ins "Value":$input, "ArrayRef<OpFoldResult>":$sizes), [{
  SizeList list($_builder, sizes);
  build($_builder, $_state, getUnrankedType(input), input, list.values, list.entries);
  inferResultTypes($_state);
}]>;

def Shapecalc_AxesBuilder : OpBuilder<(ins "Value":$input, "ArrayRef<int64_t>":$axes), [{
  build($_builder, $_state, getUnrankedType(input), input,
        $_builder.getDenseI64ArrayAttr(axes));
  inferResultTypes($_state);
}]>;

def Shapecalc_BroadcastOp : Shapecalc_Op<"broadcast"> {
  let summary = "Expands to a shape, aligned at the end";
  let description = [{
    ```mlir
    %y = shapecalc.broadcast %x to [2, 3, 4] : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_to, Shapecalc_RequiredList:$to);
  let sizeLists = [Shapecalc_SizeList<"to", "To">];
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`to` custom<Sizes>($dynamic_to, $to)"]>.text;
  let builders = [Shapecalc_SizesBuilder];
}

def Shapecalc_ReshapeOp : Shapecalc_Op<"reshape"> {
  let summary = "The same elements in another shape";
  let description = [{
    0 means 0. One literal -1 is solved for, unless it stands beside a 0. An
    `index` value must be at least 0.

    ```mlir
    %y = shapecalc.reshape %x to [6, -1] : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_to, Shapecalc_RequiredList:$to);
  let sizeLists = [Shapecalc_SizeList<"to", "To">];
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`to` custom<Sizes>($dynamic_to, $to)"]>.text;
  let builders = [Shapecalc_SizesBuilder];
}

def Shapecalc_FlattenOp : Shapecalc_Op<"flatten"> {
  let summary = "Merges a run of axes";
  let description = [{
    Both ends are included. They are the first and the last axis by default.

    ```mlir
    %y = shapecalc.flatten %x from 1 : (tensor<?x8x3x3xf32>) -> tensor<?x72xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, OptionalAttr<Shapecalc_IntAttr>:$from,
    Shapecalc_DefaultAttr<Shapecalc_IntAttr, "-1">:$to);
  let assemblyFormat = Shapecalc_Format<"$input",
    ["`from` custom<Integer>($from)", "`to` custom<Integer>($to)"]>.text;
}

def Shapecalc_SqueezeOp : Shapecalc_Op<"squeeze"> {
  let summary = "Drops some axes of extent 1, or all";
  let description = [{
    ```mlir
    %y = shapecalc.squeeze %x axes [-1] : (tensor<1x8x1xf32>) -> tensor<1x8xf32>
    ```
  }];

  let arguments = (ins Shapecalc_Tensor:$input, OptionalAttr<DenseI64ArrayAttr>:$axes);
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`axes` custom<Integers>($axes)"]>.text;
  let builders = [Shapecalc_AxesBuilder];
}

def Shapecalc_UnsqueezeOp : Shapecalc_Op<"unsqueeze"> {
  let summary = "Inserts axes of extent 1, at positions of the result";
  let description = [{
    ```mlir
    %y = shapecalc.unsqueeze %x axes [0, 2] : (tensor<8xf32>) -> tensor<1x8x1xf32>
    ```
  }];

  let arguments = (ins Shapecalc_Tensor:$input, Shapecalc_RequiredList:$axes);
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`axes` custom<Integers>($axes)"]>.text;
  let builders = [Shapecalc_AxesBuilder];
}

def Shapecalc_TransposeOp : Shapecalc_Op<"transpose"> {
  let summary = "Reorders the axes";
  let description = [{
    Axis `i` of the result is axis `permutation[i]` of the input.

    ```mlir
    %y = shapecalc.transpose %x permutation [2, 0, 1]
        : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
    ```
  }];

  let arguments = (ins Shapecalc_Tensor:$input, Shapecalc_RequiredList:$permutation);
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`permutation` custom<Integers>($permutation)"]>.text;
  let builders = [Shapecalc_AxesBuilder];
}

def Shapecalc_FlipOp : Shapecalc_Op<"flip"> {
  let summary = "Reverses some axes";
  let description = [{
    ```mlir
    %y = shapecalc.flip %x axes [2, 3] : (tensor<8x4x3x3xf32>) -> tensor<8x4x3x3xf32>
    ```
  }];

  let arguments = (ins Shapecalc_Tensor:$input, Shapecalc_RequiredList:$axes);
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`axes` custom<Integers>($axes)"]>.text;
  let builders = [Shapecalc_AxesBuilder];
}

def Shapecalc_PadOp : Shapecalc_Op<"pad"> {
  let summary = "Pads or crops each axis";
  let description = [{
    Negative padding crops. `mode` is `constant` (the default, with `pad_value`
    or 0), `reflect`, which must pad less than the extent, or `edge`.

    ```mlir
    %y = shapecalc.pad %x padding [1, [2, -1]] mode reflect
        : (tensor<4x4xf32>) -> tensor<6x5xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input,
    Variadic<Index>:$dynamic_padding,
    Shapecalc_RequiredList:$padding,
    Shapecalc_DefaultAttr<Shapecalc_PadModeAttr,
                          "::mlir::shapecalc::rules::PadMode::Constant">:$mode,
    Shapecalc_PadValue:$pad_value);
  let sizeLists = [Shapecalc_SizeList<"padding", "Padding">];
  let assemblyFormat = Shapecalc_Format<"$input", [
    "`padding` custom<Pads>($dynamic_padding, $padding)", "`mode` custom<Keyword>($mode)",
    "`pad_value` custom<PadValue>($pad_value)"]>.text;
  let builders = [OpBuilder<(ins "Value":$input, "ArrayRef<OpFoldResult>":$padding,
    CArg<"PadModeAttr", "{}">:$mode, CArg<"Attribute", "{}">:$padValue)>];
}

def Shapecalc_TileOp : Shapecalc_Op<"tile"> {
  let summary = "Repeats the tensor along each axis";
  let description = [{
    ```mlir
    %y = shapecalc.tile %x repeats [2, 3] : (tensor<4x5xf32>) -> tensor<8x15xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_repeats, Shapecalc_RequiredList:$repeats);
  let sizeLists = [Shapecalc_SizeList<"repeats", "Repeats">];
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`repeats` custom<Sizes>($dynamic_repeats, $repeats)"]>.text;
  let builders = [Shapecalc_SizesBuilder];
}

def Shapecalc_DilateOp : Shapecalc_Op<"dilate"> {
  let summary = "Puts zeros between the elements";
  let description = [{
    Each extent becomes `(n - 1) * d + 1`, and 0 stays 0.

    ```mlir
    %y = shapecalc.dilate %x dilations [1, 3] : (tensor<4x5xf32>) -> tensor<4x13xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_dilations, Shapecalc_RequiredList:$dilations);
  let sizeLists = [Shapecalc_SizeList<"dilations", "Dilations">];
  let assemblyFormat =
    Shapecalc_Format<"$input", ["`dilations` custom<Sizes>($dynamic_dilations, $dilations)"]>.text;
  let builders = [Shapecalc_SizesBuilder];
}

#endif // SHAPECALC_DIALECT_IR_RESHAPINGOPS_TD
