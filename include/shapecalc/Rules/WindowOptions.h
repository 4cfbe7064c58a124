//===- WindowOptions.h - The options of window rules ----------------------===//

#ifndef SHAPECALC_RULES_WINDOWOPTIONS_H
#define SHAPECALC_RULES_WINDOWOPTIONS_H

#include "shapecalc/Rules/Layout.h"

namespace mlir::shapecalc {
enum class PaddingMode : uint8_t { Explicit, SameUpper, SameLower };
enum class Rounding : uint8_t { Floor, Ceil, CeilAll };
/// The axes of a matrix of columns: batch, group, window element, location.
enum class ColumnLayout : uint8_t { NKL, NLK, NGKL, NGLK };

/// The clauses of the ops on images. A rule reads those that its op has.
///
/// A list has one entry per spatial axis, in D, H, W order whatever the
/// layout, or is empty for the default.
struct WindowOptions {
  ColumnLayout getColumnLayout() const {
    return columnLayout.value_or(groups > 1 ? ColumnLayout::NGKL
                                            : ColumnLayout::NKL);
  }

  SmallVector<Dim, 3> window, strides, dilations, outputPadding, outputSize;
  /// Winograd's output tile.
  SmallVector<Dim, 3> tile;
  /// What moves between space and depth or batch.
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

  /// ONNX Runtime runs some sizes that our ops refuse. These two are no
  /// clauses, and let its rules state conditions of their own: on extents of 0,
  /// and on a window that is larger than the padded input.
  bool allowsEmpty = false, allowsOverhang = false;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_WINDOWOPTIONS_H
