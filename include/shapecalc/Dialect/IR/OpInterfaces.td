//===- OpInterfaces.td - What several ops have in common ------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPINTERFACES_TD
#define SHAPECALC_DIALECT_IR_OPINTERFACES_TD

include "mlir/IR/OpBase.td"

def ShapecalcOpInterface : OpInterface<"ShapecalcOpInterface"> {
  let cppNamespace = "::mlir::shapecalc";
  let description = [{
    Any op of the dialect. Its operands are tensors, and then the `index` values
    of its lists of sizes. Such a list is an attribute such as `strides`, which
    has `ShapedType::kDynamic` for each of the operands `dynamic_strides`.
  }];
  let methods = [
    StaticInterfaceMethod<"The lists of sizes, in the order of their operands.",
      "::llvm::SmallVector<::llvm::StringRef>", "getSizeListNames">,
    InterfaceMethod<[{
        Removes the attributes that only state a default, so that equal ops have
        equal attributes. Returns whether there were any.
      }], "bool", "dropDefaults", (ins), [{
        return ConcreteOp::dropDefaultsFrom($_op.getProperties(), $_op->getOperands());
      }]>,
  ];
  let extraClassDeclaration = [{
    OperandRange getTensors();
    /// The entries of a list of sizes, or none if it is absent.
    SmallVector<OpFoldResult> getSizeList(StringRef name);
    void setSizeList(StringRef name, ArrayRef<OpFoldResult> sizes);
  }];
}

def SlidingWindowOpInterface : OpInterface<"SlidingWindowOpInterface"> {
  let cppNamespace = "::mlir::shapecalc";
  let description = [{
    An op that slides a window over an image: `conv`, `conv_transpose`,
    `deconv_upsample`, `im2col`, `col2im` and `pool`.

    A list has an entry for each spatial axis, in the order D, H, W. The getters
    fill in a default if the spatial rank is known, and otherwise give no
    entries. A setter that is given no entries restores the default. Setters
    leave the result types as they are.
  }];
  let methods = [
    InterfaceMethod<"", "::mlir::TypedValue<::mlir::TensorType>", "getInput">,
    InterfaceMethod<"Whether the window slides over the result, and not over the input.",
      "bool", "isTransposed", (ins), "", "return false;">,
    InterfaceMethod<"Nothing if neither a type nor a clause tells it.",
      "std::optional<size_t>", "getSpatialRank">,
    InterfaceMethod<[{
        The extents of the window, from `window` or from the filter's type, with
        `ShapedType::kDynamic` for those that are not known.
      }], "::llvm::SmallVector<int64_t>", "getWindowShape", (ins), "",
      "return ::llvm::to_vector($_op.getWindow());">,

    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedStrides">,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedDilations">,
    InterfaceMethod<[{
        A low and a high entry for each axis. None unless the mode is `Explicit`.
      }], "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedPadding">,
    InterfaceMethod<"", "::mlir::shapecalc::PaddingMode", "getPaddingMode">,
    InterfaceMethod<"", "::mlir::shapecalc::Rounding", "getRounding", (ins), "",
      "return ::mlir::shapecalc::WindowOptions().rounding;">,
    InterfaceMethod<"", "int64_t", "getGroups", (ins), "",
      "return ::mlir::shapecalc::WindowOptions().groups;">,
    InterfaceMethod<"Null for the default.", "::mlir::StringAttr", "getDataLayoutAttr">,

    InterfaceMethod<"", "void", "setMixedStrides",
      (ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$strides)>,
    InterfaceMethod<"", "void", "setMixedDilations",
      (ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$dilations)>,
    InterfaceMethod<"", "void", "setMixedPadding",
      (ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$padding)>,
    InterfaceMethod<"", "void", "setPaddingMode",
      (ins "::mlir::shapecalc::PaddingMode":$mode)>,
  ];
  let extraSharedClassDeclaration = [{
    /// For building another op whose window slides in the same way.
    ::mlir::shapecalc::Sliding getSliding() {
      return {$_op.getMixedStrides(), $_op.getMixedPadding(), $_op.getMixedDilations(),
              $_op.getPaddingMode(), $_op.getDataLayoutAttr()};
    }
  }];
}

#endif // SHAPECALC_DIALECT_IR_OPINTERFACES_TD
