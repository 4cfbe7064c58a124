//===- WindowOptions.h - The options of window rules ----------------------===//

#ifndef SHAPECALC_RULES_WINDOWOPTIONS_H
#define SHAPECALC_RULES_WINDOWOPTIONS_H

#include "shapecalc/Rules/Layout.h"

namespace mlir::shapecalc {
enum class PaddingMode : uint8_t { Explicit, SameUpper, SameLower };
enum class Rounding : uint8_t { Floor, Ceil, CeilAll };
/// The axes of a matrix of columns: batch, group, window element, location.
enum class ColumnLayout : uint8_t { NKL, NLK, NGKL, NGLK };

/// The options of the ops on images, one for each clause. A rule reads only
/// those that its op has.
///
/// A list has one entry per spatial axis, in D, H, W order whatever the layout,
/// or is empty for the default.
struct WindowOptions {
  ColumnLayout getColumnLayout() const {
    return columnLayout.value_or(groups > 1 ? ColumnLayout::NGKL
                                            : ColumnLayout::NKL);
  }

  SmallVector<Dim, 3> window, strides, dilations, outputPadding, outputSize;
  /// Winograd's output tile.
  SmallVector<Dim, 3> tile;
  /// The block size of `space_to_depth`, `space_to_batch` and their inverses.
  SmallVector<Dim, 3> block;
  SmallVector<Padding, 3> padding;
  PaddingMode paddingMode = PaddingMode::Explicit;
  Rounding rounding = Rounding::Floor;
  int64_t groups = 1;
  Layout dataLayout;
  /// `OI..` by default, but `IO..` for a transposed convolution.
  std::optional<Layout> kernelLayout;
  /// `dataLayout` by default.
  std::optional<Layout> outLayout;
  std::optional<ColumnLayout> columnLayout;
  bool appendOnes = false;

  /// These two have no clause. They turn off the conditions that extents are
  /// positive and that the window fits the padded input. ONNX's rules set them
  /// and state their own conditions, because ONNX Runtime accepts more sizes.
  bool allowsEmpty = false, allowsOverhang = false;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_WINDOWOPTIONS_H
