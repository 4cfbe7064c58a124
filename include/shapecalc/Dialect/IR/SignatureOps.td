//===- SignatureOps.td - Ops whose rule the user writes -------------------===//

#ifndef SHAPECALC_DIALECT_IR_SIGNATUREOPS_TD
#define SHAPECALC_DIALECT_IR_SIGNATUREOPS_TD

include "shapecalc/Dialect/IR/OpBase.td"

// As for `cf.assert`, the effect keeps an unused `assume` from being erased.
def Shapecalc_AssumeOp : Shapecalc_Op<"assume", [], MemoryEffects<[MemWrite]>> {
  let summary = "States what is known of a tensor's sizes";
  let description = [{
    Passes its operand through. `shape` is a pattern as in `custom`, and `where`
    a condition on its names in the grammar of reports. Both are conditions like
    any op's: they narrow the accepted sizes, and runtime checks assert them.

    ```mlir
    %y = shapecalc.assume %x shape "(_, 3, H, W)" where "H >= 32 and H mod 16 == 0"
        : (tensor<?x?x?x?xf32>) -> tensor<?x3x?x?xf32>
    ```
  }];

  let arguments = (ins
    Shapecalc_Tensor:$input, Shapecalc_RequiredAttr<StrAttr>:$shape, OptionalAttr<StrAttr>:$where);
  let assemblyFormat = Shapecalc_Format<"$input",
    ["`shape` custom<Text>($shape)", "`where` custom<Text>($where)"]>.text;
}

def Shapecalc_CustomOp : Shapecalc_Op<"custom", [AttrSizedOperandSegments]> {
  let summary = "An op known only by a name and a signature";
  let description = [{
    The signature has a pattern for each operand and each result. In an
    operand's pattern a new name takes the extent, `_` takes any extent, and an
    expression is a condition. `...` or `name...` takes a run of axes. In a
    result's pattern `?` is an unknown extent, and `*` in place of a pattern is
    an unknown rank. A leading `[K, M]` names the entries of `sizes`. `where` is
    one more condition on the names.

    Results have the element types that they are declared with. Without a
    signature their shapes are unknown too, and no report is exact.

    ```mlir
    %y = shapecalc.custom %x, %scale name "upscale"
        signature "(N, C, H, W), (C) -> (N, C, 2 * H, 2 * W)"
        : (tensor<1x?x5x5xf32>, tensor<8xf32>) -> tensor<1x8x10x10xf32>
    ```
  }];

  let arguments = (ins
    Variadic<Shapecalc_Tensor>:$inputs,
    Variadic<Index>:$dynamic_sizes,
    Shapecalc_RequiredAttr<StrAttr>:$name,
    OptionalAttr<StrAttr>:$signature,
    OptionalAttr<StrAttr>:$where,
    OptionalAttr<DenseI64ArrayAttr>:$sizes);
  let results = (outs Variadic<Shapecalc_Tensor>:$outputs);
  let sizeLists = [Shapecalc_SizeList<"sizes", "Sizes">];
  let assemblyFormat = Shapecalc_Format<"($inputs^)?", [
    "`name` custom<Text>($name)", "`signature` custom<Text>($signature)",
    "`where` custom<Text>($where)", "`sizes` custom<Sizes>($dynamic_sizes, $sizes)"],
    "custom<TypesIfAny>(type($inputs))", "type($outputs)">.text;
  let members = "bool canFailOnElements() { return true; }";
}

#endif // SHAPECALC_DIALECT_IR_SIGNATUREOPS_TD
