//===- WindowBase.td - What the ops on images share -----------------------===//

#ifndef SHAPECALC_DIALECT_IR_WINDOWBASE_TD
#define SHAPECALC_DIALECT_IR_WINDOWBASE_TD

include "shapecalc/Dialect/IR/OpBase.td"

def Shapecalc_WorksOnImages : NativeOpTrait<"WorksOnImages"> {
  let cppNamespace = "::mlir::shapecalc::detail";
}

// An op whose lists have an entry for each spatial axis.
class Shapecalc_ImageOp<string mnemonic, list<Trait> traits = []>
    : Shapecalc_Op<mnemonic, [Shapecalc_WorksOnImages] # traits> {
  let familyMembers = [{
    /// Nothing if neither a type nor a clause determines it.
    std::optional<size_t> getSpatialRank();
    static bool dropDefaultLists(Properties &properties, ValueRange operands);
  }];
  let familyDefinitions = [{
    std::optional<size_t> $cppClass::getSpatialRank() {
      return ImageClauses(getProperties()).getSpatialRank(getOperation()->getOperands());
    }
    bool $cppClass::dropDefaultLists(Properties &properties, ValueRange operands) {
      return ImageClauses(properties).dropDefaults(operands);
    }
  }];
}

class Shapecalc_SlidingOp<string mnemonic, list<Trait> traits = []>
    : Shapecalc_ImageOp<mnemonic,
                        [AttrSizedOperandSegments, SlidingWindowOpInterface] # traits>;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

def Shapecalc_PaddingModeOrDefault : Shapecalc_DefaultAttr<
    Shapecalc_PaddingModeAttr, "::mlir::shapecalc::PaddingMode::Explicit">;
def Shapecalc_RoundingOrDefault : Shapecalc_DefaultAttr<
    Shapecalc_RoundingAttr, "::mlir::shapecalc::Rounding::Floor">;
def Shapecalc_Groups : Shapecalc_DefaultAttr<Shapecalc_IntAttr, "1">;

def Shapecalc_Window : Shapecalc_SizeList<"window", "Window">;
def Shapecalc_Strides
    : Shapecalc_SizeList<"strides", "Strides", "defaultStep",
                         "getSpatialRank().value_or(0)">;
def Shapecalc_Dilations
    : Shapecalc_SizeList<"dilations", "Dilations", "defaultStep",
                         "getSpatialRank().value_or(0)">;
def Shapecalc_Padding : Shapecalc_SizeList<"padding", "Padding", "defaultPadding",
    "getPaddingMode() == PaddingMode::Explicit ? 2 * getSpatialRank().value_or(0) : 0">;
def Shapecalc_OutputPadding : Shapecalc_SizeList<"output_padding", "OutputPadding",
    "defaultPadding", "getOutputSize() ? 0 : getSpatialRank().value_or(0)">;
def Shapecalc_OutputSize : Shapecalc_SizeList<"output_size", "OutputSize">;

//===----------------------------------------------------------------------===//
// Clauses that go together
//===----------------------------------------------------------------------===//

defvar slidingOperands = (ins
  Variadic<Index>:$dynamic_strides,
  Variadic<Index>:$dynamic_padding,
  Variadic<Index>:$dynamic_dilations);
defvar slidingAttributes = (ins
  OptionalAttr<DenseI64ArrayAttr>:$strides,
  OptionalAttr<DenseI64ArrayAttr>:$padding,
  Shapecalc_PaddingModeOrDefault:$padding_mode,
  OptionalAttr<DenseI64ArrayAttr>:$dilations,
  OptionalAttr<StrAttr>:$data_layout);
defvar slidingLists = [Shapecalc_Strides, Shapecalc_Padding, Shapecalc_Dilations];

defvar windowClause = "`window` custom<Sizes>($dynamic_window, $window)";
defvar paddingClause =
  "`padding` custom<PadsOrMode>($dynamic_padding, $padding, $padding_mode)";
defvar slidingClauses = [
  "`strides` custom<Sizes>($dynamic_strides, $strides)",
  paddingClause,
  "`dilations` custom<Sizes>($dynamic_dilations, $dilations)"];
defvar outputSizeClause =
  "`output_size` custom<Sizes>($dynamic_output_size, $output_size)";
defvar roundingClause = "`rounding` custom<Keyword>($rounding)";
defvar groupsClause = "`groups` custom<Integer>($groups)";
defvar dataLayoutClause = "`data_layout` custom<Text>($data_layout)";
defvar kernelLayoutClause = "`kernel_layout` custom<Text>($kernel_layout)";

#endif // SHAPECALC_DIALECT_IR_WINDOWBASE_TD
