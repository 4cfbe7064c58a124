//===- RuleInputs.h - An op's operands and attributes, for its rule -------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H
#define SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H

#include "shapecalc/Dialect/IR/Attributes.h"

namespace mlir::shapecalc {
/// Appends the entries of a list that may be absent. Requires one of `values`
/// for each entry that stands for one.
void readSizes(RuleContext &context, const char *clause, DenseI64ArrayAttr list,
               ValueRange values, SmallVectorImpl<Dim> &sizes);
SmallVector<Dim, 4> readSizes(RuleContext &context, const char *clause,
                              DenseI64ArrayAttr list, ValueRange values = {});
std::optional<SmallVector<Dim, 4>> readOptionalSizes(RuleContext &context,
                                                     const char *clause,
                                                     DenseI64ArrayAttr list,
                                                     ValueRange values);
void readPadding(RuleContext &context, DenseI64ArrayAttr list,
                 ValueRange values, SmallVectorImpl<Padding> &padding);

inline std::optional<SmallVector<int64_t>> readAxes(DenseI64ArrayAttr axes) {
  return axes ? std::optional(llvm::to_vector(axes.asArrayRef()))
              : std::nullopt;
}

/// Fills in the options of an op on images. An absent attribute leaves the
/// rule's default, which is quicker than having ODS build it.
struct WindowReader {
  explicit WindowReader(RuleContext &context) : context(context) {}

  /// Rejects an empty list, which the rules would take for an absent one.
  void readList(const char *clause, DenseI64ArrayAttr list, ValueRange values,
                SmallVectorImpl<Dim> &sizes);
  void readPadding(DenseI64ArrayAttr list, ValueRange values,
                   PaddingModeAttr mode = {});
  void readLayouts(StringAttr data, StringAttr kernel = {},
                   StringAttr out = {});
  void readGroups(IntegerAttr groups) {
    if (groups)
      options.groups = groups.getInt();
  }
  void readRounding(RoundingAttr rounding) {
    if (rounding)
      options.rounding = rounding.getValue();
  }

  template <typename Adaptor> void readWindow(Adaptor &op) {
    readList("window", op.getWindowAttr(), op.getDynamicWindow(),
             options.window);
  }
  template <typename Adaptor> void readOutputSize(Adaptor &op) {
    readList("output_size", op.getOutputSizeAttr(), op.getDynamicOutputSize(),
             options.outputSize);
  }
  template <typename Adaptor> void readSliding(Adaptor &op) {
    readList("strides", op.getStridesAttr(), op.getDynamicStrides(),
             options.strides);
    readPadding(op.getPaddingAttr(), op.getDynamicPadding(),
                op.getProperties().padding_mode);
    readList("dilations", op.getDilationsAttr(), op.getDynamicDilations(),
             options.dilations);
    readLayouts(op.getDataLayoutAttr());
  }

  RuleContext &context;
  WindowOptions options;
};

inline Type getTensorElements(Value tensor) {
  return getElementsOrSelf(tensor.getType());
}

/// Requires tensors to have one element type, and returns it.
Type requireSharedElements(RuleContext &context, ValueRange tensors);
void requireIntegerElements(RuleContext &context, Value tensor,
                            const char *role);

/// Adds a result whose elements are copied from `input`: all of them if
/// `hasAll`, or else some. Integers keep their range, since they may be
/// indices.
void addMovedResult(RuleContext &context, Value input, Shape shape,
                    bool hasAll);

/// `outDtype` if the op has it, and otherwise `usual`.
Type getResultElements(RuleContext &context, TypeAttr outDtype, Type usual);

/// Requires from `least` to `most` tensors. Returns whether there are as many.
bool requireTensorCount(RuleContext &context, size_t count, size_t least,
                        std::optional<size_t> most);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H
