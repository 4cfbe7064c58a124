//===- Attributes.td - The dialect's attributes ---------------------------===//

#ifndef SHAPECALC_DIALECT_IR_ATTRIBUTES_TD
#define SHAPECALC_DIALECT_IR_ATTRIBUTES_TD

include "mlir/IR/AttrTypeBase.td"
include "shapecalc/Dialect/IR/Dialect.td"
include "shapecalc/Dialect/IR/Kinds.td"
include "shapecalc/Dialect/IR/Modes.td"

def Shapecalc_ShapeAttr : AttrDef<Shapecalc_Dialect, "Shape",
                                  [ShapeNamesAttrInterface]> {
  let mnemonic = "shape";
  let summary = "The names of an argument's sizes";
  let description = [{
    An entry is a name, an integer or `?`. A name that is no identifier is
    written as a string. Axes with one name have one size.

    ```mlir
    %x: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H, W>}
    ```
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::Attribute">:$entries);
  let hasCustomAssemblyFormat = 1;
}

class Shapecalc_EnumAttr<EnumInfo info, string mnemonic>
    : EnumAttr<Shapecalc_Dialect, info, mnemonic> {
  let cppNamespace = Shapecalc_Dialect.cppNamespace;
  let assemblyFormat = "`<` custom<Case>($value) `>`";
}

def Shapecalc_PoolKindAttr : Shapecalc_EnumAttr<Shapecalc_PoolKind, "pool_kind">;
def Shapecalc_WinogradKindAttr : Shapecalc_EnumAttr<Shapecalc_WinogradKind, "winograd_kind">;
def Shapecalc_GemmPackKindAttr : Shapecalc_EnumAttr<Shapecalc_GemmPackKind, "gemm_pack_kind">;
def Shapecalc_ReduceKindAttr : Shapecalc_EnumAttr<Shapecalc_ReduceKind, "reduce_kind">;
def Shapecalc_ResizeKindAttr : Shapecalc_EnumAttr<Shapecalc_ResizeKind, "resize_kind">;
def Shapecalc_ElementwiseKindAttr
    : Shapecalc_EnumAttr<Shapecalc_ElementwiseKind, "elementwise_kind">;
def Shapecalc_PaddingModeAttr : Shapecalc_EnumAttr<Shapecalc_PaddingMode, "padding_mode">;
def Shapecalc_RoundingAttr : Shapecalc_EnumAttr<Shapecalc_Rounding, "rounding">;
def Shapecalc_ColumnLayoutAttr : Shapecalc_EnumAttr<Shapecalc_ColumnLayout, "column_layout">;
def Shapecalc_PadModeAttr : Shapecalc_EnumAttr<Shapecalc_PadMode, "pad_mode">;

// `I64Attr`, with a getter that is signed.
def Shapecalc_IntAttr : TypedSignlessIntegerAttrBase<I64, "int64_t", "64-bit integer"> {
  let convertFromStorage = "$_self.getInt()";
}

def Shapecalc_NumberAttr
    : Attr<Or<[I64Attr.predicate, F64Attr.predicate]>, "64-bit integer or float"> {
  let storageType = "::mlir::Attribute";
  let returnType = "double";
  let convertFromStorage = "::mlir::shapecalc::detail::getNumber($_self)";
  let constBuilderCall = "$_builder.getF64FloatAttr($0)";
}

// A mandatory clause. `oilist` takes only optional attributes, so ODS sees an
// optional one, and `verifyClauses` requires it.
class Shapecalc_RequiredAttr<Attr attr> : OptionalAttr<attr> {
  let returnType = attr.returnType;
  let convertFromStorage = "$_self ? " # returnType # "(" # attr.convertFromStorage #
                           ") : " # returnType # "()";
  let summary = attr.summary # ", required";
}

def Shapecalc_RequiredList : Shapecalc_RequiredAttr<DenseI64ArrayAttr>;
def Shapecalc_RequiredInt : Shapecalc_RequiredAttr<Shapecalc_IntAttr>;

class Shapecalc_DefaultAttr<Attr attr, string value>
    : DefaultValuedOptionalAttr<attr, value> {
  let summary = attr.summary # ", by default `" #
      !subst("::mlir::shapecalc::", "", value) # "`";
}

def Shapecalc_PadValue : Shapecalc_DefaultAttr<Shapecalc_NumberAttr, "0.0">;

#endif // SHAPECALC_DIALECT_IR_ATTRIBUTES_TD
