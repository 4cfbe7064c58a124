//===- IndexingOps.td - Ops that join, cut or pick from tensors -----------===//

#ifndef SHAPECALC_DIALECT_IR_INDEXINGOPS_TD
#define SHAPECALC_DIALECT_IR_INDEXINGOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

defvar axisClause = "`axis` custom<Integer>($axis)";

class Shapecalc_JoinOp<string mnemonic> : Shapecalc_Op<mnemonic> {
  let arguments = (ins Variadic<Shapecalc_Tensor>:$inputs, Shapecalc_RequiredInt:$axis);
  let assemblyFormat = Shapecalc_Format<"$inputs", [axisClause],
    "type($inputs)">.text;
  let builders = [OpBuilder<(ins "ValueRange":$inputs, "int64_t":$axis), [{
    build($_builder, $_state, getUnrankedType(inputs), inputs,
          $_builder.getI64IntegerAttr(axis));
    inferResultTypes($_state);
  }]>];
}

def Shapecalc_ConcatOp : Shapecalc_JoinOp<"concat"> {
  let summary = "Joins tensors along an axis that they have";
  let description = [{
    ```mlir
    %y = shapecalc.concat %a, %b axis 1
        : (tensor<?x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
    ```
  }];
}

def Shapecalc_StackOp : Shapecalc_JoinOp<"stack"> {
  let summary = "Joins tensors of one shape along a new axis";
  let description = [{
    ```mlir
    %y = shapecalc.stack %a, %b axis 0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    ```
  }];
}

def Shapecalc_SplitOp : Shapecalc_Op<"split"> {
  let summary = "Cuts an axis into pieces";
  let description = [{
    Takes either `sizes` that add up to the extent, or `parts` that divide it.

    ```mlir
    %y:2 = shapecalc.split %x axis 0 sizes [2, 3]
        : (tensor<5xf32>) -> (tensor<2xf32>, tensor<3xf32>)
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Variadic<Index>:$dynamic_sizes, Shapecalc_RequiredInt:$axis,
    OptionalAttr<DenseI64ArrayAttr>:$sizes, OptionalAttr<Shapecalc_IntAttr>:$parts);
  let results = (outs Variadic<Shapecalc_Tensor>:$pieces);
  let sizeLists = [Shapecalc_SizeList<"sizes", "Sizes">];
  let assemblyFormat = Shapecalc_Format<"$input", [axisClause,
    "`sizes` custom<Sizes>($dynamic_sizes, $sizes)", "`parts` custom<Integer>($parts)"],
    results = "type($pieces)">.text;
  let builders = [
    OpBuilder<(ins "Value":$input, "int64_t":$axis, "ArrayRef<OpFoldResult>":$sizes)>];
}

def Shapecalc_UnstackOp : Shapecalc_Op<"unstack"> {
  let summary = "One result for each index of an axis";
  let description = [{
    ```mlir
    %y:2 = shapecalc.unstack %x axis 0 : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
    ```
  }];

  let arguments = (ins Shapecalc_Tensor:$input, Shapecalc_RequiredInt:$axis);
  let results = (outs Variadic<Shapecalc_Tensor>:$pieces);
  let assemblyFormat =
    Shapecalc_Format<"$input", [axisClause], results = "type($pieces)">.text;
  let builders = [OpBuilder<(ins "Value":$input, "int64_t":$axis)>];
}

def Shapecalc_SliceOp : Shapecalc_Op<"slice", [AttrSizedOperandSegments]> {
  let summary = "ONNX's `Slice`";
  let description = [{
    Negative bounds count from the end, bounds clamp, and a step is not 0. The
    axes are the leading ones by default.

    ```mlir
    %y = shapecalc.slice %x starts [1] ends [100] steps [2] axes [1]
        : (tensor<4x10xf32>) -> tensor<4x5xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input,
    Variadic<Index>:$dynamic_starts,
    Variadic<Index>:$dynamic_ends,
    Variadic<Index>:$dynamic_steps,
    Shapecalc_RequiredList:$starts,
    Shapecalc_RequiredList:$ends,
    OptionalAttr<DenseI64ArrayAttr>:$steps,
    OptionalAttr<DenseI64ArrayAttr>:$axes);
  let sizeLists = [
    Shapecalc_SizeList<"starts", "Starts">, Shapecalc_SizeList<"ends", "Ends">,
    Shapecalc_SizeList<"steps", "Steps", "defaultStep", "getStarts().size()">];
  let assemblyFormat = Shapecalc_Format<"$input", [
    "`starts` custom<Sizes>($dynamic_starts, $starts)",
    "`ends` custom<Sizes>($dynamic_ends, $ends)",
    "`steps` custom<Sizes>($dynamic_steps, $steps)", "`axes` custom<Integers>($axes)"]>.text;
  let builders = [OpBuilder<(ins "Value":$input, "ArrayRef<OpFoldResult>":$starts,
    "ArrayRef<OpFoldResult>":$ends, CArg<"ArrayRef<OpFoldResult>", "{}">:$steps,
    CArg<"DenseI64ArrayAttr", "{}">:$axes)>];
  let members = "static bool dropDefaultLists(Properties &properties, ValueRange);";
}

def Shapecalc_InsertSliceOp : Shapecalc_Op<"insert_slice"> {
  let summary = "Writes a part into a whole";
  let description = [{
    The ranks are equal, and the part must lie inside.

    ```mlir
    %y = shapecalc.insert_slice %part, %whole offsets [1, 2]
        : (tensor<2x2xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$part, Shapecalc_Tensor:$whole,
    Variadic<Index>:$dynamic_offsets, Shapecalc_RequiredList:$offsets);
  let sizeLists = [Shapecalc_SizeList<"offsets", "Offsets">];
  let assemblyFormat = Shapecalc_Format<"$part `,` $whole",
    ["`offsets` custom<Sizes>($dynamic_offsets, $offsets)"],
    "type($part) `,` type($whole)">.text;
  let builders = [
    OpBuilder<(ins "Value":$part, "Value":$whole, "ArrayRef<OpFoldResult>":$offsets)>];
}

class Shapecalc_PickOp<string mnemonic> : Shapecalc_Op<mnemonic> {
  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_Tensor:$indices, Shapecalc_RequiredInt:$axis);
  let assemblyFormat = Shapecalc_Format<"$input `,` $indices", [axisClause],
    "type($input) `,` type($indices)">.text;
  let builders = [OpBuilder<(ins "Value":$input, "Value":$indices, "int64_t":$axis), [{
    build($_builder, $_state, getUnrankedType(input), input, indices,
          $_builder.getI64IntegerAttr(axis));
    inferResultTypes($_state);
  }]>];
  let members = "bool canFailOnElements() { return true; }";
}

def Shapecalc_GatherOp : Shapecalc_PickOp<"gather"> {
  let summary = "`numpy.take`";
  let description = [{
    The shape of the integer indices takes the place of the axis. The axis
    may be empty only if the indices are.

    ```mlir
    %y = shapecalc.gather %x, %i axis 0
        : (tensor<100x8xf32>, tensor<2x5xi64>) -> tensor<2x5x8xf32>
    ```
  }];
}

def Shapecalc_GatherElementsOp : Shapecalc_PickOp<"gather_elements"> {
  let summary = "`torch.gather`";
  let description = [{
    Gives the shape of the integer indices, which have the input's rank and are
    no larger than it off the axis.

    ```mlir
    %y = shapecalc.gather_elements %x, %i axis 1
        : (tensor<4x8xf32>, tensor<4x2xi64>) -> tensor<4x2xf32>
    ```
  }];
}

#endif // SHAPECALC_DIALECT_IR_INDEXINGOPS_TD
