//===- Resizing.h - Rules that stretch axes -------------------------------===//

#ifndef SHAPECALC_RULES_RESIZING_H
#define SHAPECALC_RULES_RESIZING_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
enum class PadMode : uint8_t { Constant, Reflect, Edge };

/// One entry per axis; negative padding crops.
Shape pad(Checks &checks, const Shape &input, ArrayRef<Padding> padding,
          PadMode mode);

/// Each extent times its entry.
Shape tile(Checks &checks, const Shape &input, ArrayRef<Dim> repeats);

/// `(n - 1) * d + 1` on each axis, where 0 stays 0.
Shape dilate(Checks &checks, const Shape &input, ArrayRef<Dim> dilations);

/// Either `sizes` or `scales`.
struct ResizeOptions {
  std::optional<SmallVector<Dim, 4>> sizes;
  std::optional<SmallVector<double, 4>> scales;
  /// The trailing ones by default.
  std::optional<SmallVector<int64_t>> axes;
};
Shape resize(Checks &checks, const Shape &input, const ResizeOptions &options);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_RESIZING_H
