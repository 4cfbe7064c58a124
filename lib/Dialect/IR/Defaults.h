//===- Defaults.h - Attributes that only state a default ------------------===//
//
// `conv %x, %w strides [1]` is the same op as `conv %x, %w`. For `--cse` to see
// that, such attributes are removed when an op is parsed, built or folded.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_DEFAULTS_H
#define SHAPECALC_LIB_DIALECT_IR_DEFAULTS_H

#include "shapecalc/Dialect/IR/Attributes.h"

namespace mlir::shapecalc {
/// Each of these returns whether it has removed the attribute.
bool dropIfDefault(IntegerAttr &integer, int64_t value);
bool dropIfDefault(Attribute &number, double value);
template <typename EnumAttr, typename Enum,
          std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
bool dropIfDefault(EnumAttr &attribute, Enum value) {
  return attribute && attribute.getValue() == value &&
         std::exchange(attribute, {});
}

/// Whether a list has only this entry.
bool isFilledWith(DenseI64ArrayAttr list, int64_t entry);

/// A view of the properties of any op on images. A pointer is null if the op
/// has no such attribute.
class ImageClauses {
public:
  template <typename Properties> explicit ImageClauses(Properties &properties) {
#define SHAPECALC_FIND(name)                                                   \
  find(properties, [](auto &all) -> decltype(&all.name) { return &all.name; })
    tile = SHAPECALC_FIND(tile);
    block = SHAPECALC_FIND(block);
    window = SHAPECALC_FIND(window);
    strides = SHAPECALC_FIND(strides);
    padding = SHAPECALC_FIND(padding);
    dilations = SHAPECALC_FIND(dilations);
    outputPadding = SHAPECALC_FIND(output_padding);
    outputSize = SHAPECALC_FIND(output_size);
    dataLayout = SHAPECALC_FIND(data_layout);
    kernelLayout = SHAPECALC_FIND(kernel_layout);
    outLayout = SHAPECALC_FIND(out_layout);
    paddingMode = SHAPECALC_FIND(padding_mode);
    columnLayout = SHAPECALC_FIND(column_layout);
    groups = SHAPECALC_FIND(groups);
    kind = SHAPECALC_FIND(kind);
#undef SHAPECALC_FIND
  }

  /// `operands` may be empty if they are not known.
  std::optional<size_t> getSpatialRank(ValueRange operands) const;

  /// Removes the lists and layouts that equal their defaults. One is kept if
  /// nothing else gives the spatial rank, or if it makes the op invalid.
  bool dropDefaults(ValueRange operands) const;

private:
  /// A list or a layout that the op has.
  struct Stated {
    Attribute *attribute;
    size_t spatialRank;
    bool isDefault;
  };

  template <typename Properties, typename Getter>
  static auto find(Properties &properties, Getter get) {
    if constexpr (std::is_invocable_v<Getter, Properties &>)
      return get(properties);
    else
      return nullptr;
  }

  SmallVector<Stated, 8> getStated() const;
  std::optional<size_t> getRankOfOperands(ValueRange operands) const;

  DenseI64ArrayAttr *tile, *block, *window, *strides, *padding, *dilations,
      *outputPadding, *outputSize;
  StringAttr *dataLayout, *kernelLayout, *outLayout;
  PaddingModeAttr *paddingMode;
  ColumnLayoutAttr *columnLayout;
  IntegerAttr *groups;
  Attribute *kind;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_DEFAULTS_H
