//===- Ops.td - ONNX graphs as IR -----------------------------------------===//

#ifndef SHAPECALC_ONNX_IR_OPS_TD
#define SHAPECALC_ONNX_IR_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "shapecalc/Interfaces/ShapeRuleOpInterface.td"

def ONNX_Dialect : Dialect {
  let name = "shapecalc_onnx";
  let cppNamespace = "::mlir::shapecalc::onnx";
  let summary = "An ONNX graph, with one op for each node";
  let description = [{
    This IR serves the analysis of shapes. It has no weights, and can't be
    lowered. Its ops have unknown effects, so that no pass removes or moves a
    node that may fail.
  }];
  let extraClassDeclaration = [{
    /// On an argument: for each axis a formula of input sizes, or "".
    static constexpr StringLiteral formulasAttrName = "shapecalc_onnx.formulas";
    /// On a scalar argument: the value that it has unless it is given another.
    static constexpr StringLiteral defaultAttrName = "shapecalc_onnx.default";
    /// On a call: the op type of the node, which all copies of a function share.
    static constexpr StringLiteral displayNameAttrName =
        "shapecalc_onnx.display_name";
  }];
  let hasRegionArgAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

class ONNX_Type<string name, string typeMnemonic, string what>
    : TypeDef<ONNX_Dialect, name> {
  let mnemonic = typeMnemonic;
  let summary = what;
}

def ONNX_AnyElementType
    : ONNX_Type<"AnyElement", "any", "An element type yet to be inferred">;
def ONNX_StringType : ONNX_Type<"String", "string", "An element that is text">;
def ONNX_OtherType : ONNX_Type<"Other", "other", "A map or an opaque value">;

class ONNX_Container<string name, string typeMnemonic, string what>
    : ONNX_Type<name, typeMnemonic, what> {
  let parameters = (ins "::mlir::Type":$itemType);
  let assemblyFormat = "`<` $itemType `>`";
}

def ONNX_SequenceType : ONNX_Container<"Sequence", "sequence", "A list of values">;
def ONNX_OptionalType : ONNX_Container<"Optional", "optional", "A value or none">;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

def ONNX_OperatorAttr : AttrDef<ONNX_Dialect, "Operator"> {
  let mnemonic = "operator";
  let summary = "What a node does";
  let description = [{
    The op type, its domain unless that is the default, the version at which the
    model imports that domain, and the node's attributes. Nodes that do the same
    share one of these.

    | In ONNX | Here |
    |---|---|
    | an integer, a float, a string | `i64`, `f32`, a string |
    | a list | `array<i64>`, `array<f32>`, an array of strings; a tensor type if only the length is kept |
    | a tensor | as the `value` of an `initializer` |
    | a type | a type |
    | a graph | a function type, with the types that the file declares |

    The node has a region for each graph, in the reverse order of their names:
    `then_branch` comes before `else_branch`.
  }];
  let parameters = (ins
    StringRefParameter<>:$opType,
    StringRefParameter<"", [{""}]>:$domain,
    "int64_t":$opset,
    "::mlir::DictionaryAttr":$attributes);
  let assemblyFormat = [{
    `<` $opType (`domain` $domain^)? `opset` $opset
    `` custom<NodeAttributes>($attributes) `>`
  }];
  let extraClassDeclaration = [{
    /// Our own attributes, not ONNX's: a user's signature for the op type,
    /// and for each result the names that the file stores for its extents.
    static constexpr StringLiteral signatureName = "shapecalc.signature";
    static constexpr StringLiteral storedSizesName = "shapecalc.stored_sizes";
  }];
}

def ONNX_BoundsAttr : AttrDef<ONNX_Dialect, "Bounds"> {
  let mnemonic = "bounds";
  let summary = "A tensor of integers that is too large to keep";
  let description = [{
    `bounds` has the least and the greatest element, either of the whole tensor
    or for each index of its last axis. If `step` is not 0, the elements vary
    along `axis` alone, and by that much at each index.
  }];
  let parameters = (ins
    "::mlir::RankedTensorType":$tensorType,
    ArrayRefParameter<"int64_t">:$bounds,
    DefaultValuedParameter<"int64_t", "0">:$step,
    DefaultValuedParameter<"int64_t", "0">:$axis);
  let assemblyFormat = [{
    `<` $tensorType `[` $bounds `]` (`step` $step^)? (`axis` $axis^)? `>`
  }];
  let genVerifyDecl = 1;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

// Empty unless the model was imported with `ONNXImportOptions::namesInOps`.
def ONNX_NamesProp : DefaultValuedProp<ArrayProp<StringProp>,
                                       "::llvm::ArrayRef<std::string>()", "{}"> {
  let storageType = "::mlir::shapecalc::onnx::ResultNames";
  let hashProperty = "::llvm::hash_code(0)";
}

class ONNX_RuleOp<string mnemonic> : Op<ONNX_Dialect, mnemonic,
    [DeclareOpInterfaceMethods<ShapeRuleOpInterface>, AcceptsRefinedTypes]>;

def ONNX_NodeOp : ONNX_RuleOp<"node"> {
  let summary = "One node of a graph";
  let description = [{
    An input or an output that is left out has the type `none`. A region may use
    the values around it.

    ```mlir
    %y = shapecalc_onnx.node <"Softmax" opset 17 {axis = 1 : i64}>(%x)
        : (tensor<?x10xf32>) -> tensor<*xf32>
    ```
  }];
  let arguments = (ins ONNX_OperatorAttr:$action, Variadic<AnyType>:$inputs,
                       ONNX_NamesProp:$names);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<SizedRegion<1>>:$graphs);
  let assemblyFormat = [{
    $action `` `(` $inputs `)` (`as` $names^)? (`graphs` $graphs^)? attr-dict
    `:` functional-type($inputs, $outputs)
  }];
  let hasVerifier = 1;
}

def ONNX_InitializerOp : ONNX_RuleOp<"initializer"> {
  let summary = "A tensor that the model stores";
  let description = [{
    `value` has the elements of a small tensor or a splat, or the bounds of a
    large tensor of integers. `replaceable` marks the default of an input.
  }];
  let arguments = (ins OptionalAttr<AnyAttr>:$value, UnitAttr:$replaceable,
                       ONNX_NamesProp:$names);
  let results = (outs AnyStaticShapeTensor:$output);
  let assemblyFormat = [{
    (`replaceable` $replaceable^)? (`(` $value^ `)`)? (`as` $names^)? attr-dict
    `:` type($output)
  }];
  let hasVerifier = 1;
}

def ONNX_AbsentOp : Op<ONNX_Dialect, "absent", [Pure]> {
  let summary = "Stands for an input that is left out";
  let results = (outs NoneType:$output);
  let assemblyFormat = "attr-dict";
}

def ONNX_YieldOp : Op<ONNX_Dialect, "yield",
    [Pure, Terminator, HasParent<"NodeOp">, AcceptsRefinedTypes]> {
  let summary = "Gives the outputs of a subgraph";
  let arguments = (ins Variadic<AnyType>:$outputs);
  let assemblyFormat = "attr-dict ($outputs^ `:` type($outputs))?";
}

#endif // SHAPECALC_ONNX_IR_OPS_TD
