//===- Convolution.h - Rules of convolutions ------------------------------===//
//
// Shapes in these comments are in the default layouts.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_CONVOLUTION_H
#define SHAPECALC_RULES_CONVOLUTION_H

#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc::rules {
/// `[N, C, in..]`, `[O, C/g, k..]` and `[O]` give `[N, O, out..]`.
Shape conv(Checks &checks, const Shape &input, const Shape &filter,
           const std::optional<Shape> &bias, const WindowOptions &options);

/// `[N, C, in..]`, `[C, O/g, k..]` and `[O]` give `[N, O, out..]`.
Shape convTranspose(Checks &checks, const Shape &input, const Shape &filter,
                    const std::optional<Shape> &bias,
                    const WindowOptions &options);

/// The input with zeros between and around its elements, such that a plain
/// convolution of it is the transposed one.
Shape deconvUpsample(Checks &checks, const Shape &input,
                     const WindowOptions &options);

/// One column for each place of the window.
Shape im2col(Checks &checks, const Shape &input, const WindowOptions &options);

/// Columns summed back into `[N, C, outputSize..]`.
Shape col2im(Checks &checks, const Shape &columns,
             const WindowOptions &options);

/// `[O, I, k..]` gives `[K, O]`, or `[g, K, O/g]` with groups.
Shape filterToMatrix(Checks &checks, const Shape &filter,
                     const std::optional<Shape> &bias,
                     const WindowOptions &options);

/// `[O, I, k..]` gives `[T, I, O]`.
Shape winogradFilter(Checks &checks, const Shape &filter,
                     const WindowOptions &options);

/// `[N, C, in..]` gives `[N, T, P, C]`.
Shape winogradInput(Checks &checks, const Shape &input,
                    const WindowOptions &options);

/// `[N, T, P, O]` gives `[N, O, outputSize..]`.
Shape winogradOutput(Checks &checks, const Shape &products,
                     const WindowOptions &options);

// The steps of those rules, for rewrites that need them too.

/// A transposed convolution's filter `[O/g, C, k..]` as the `[O, C/g, k..]` of
/// the plain convolution that does its work.
Shape exchangeFilterGroups(Shape filter, int64_t groups);

/// One axis of `deconvUpsample`'s result.
struct UpsampledAxis {
  explicit UpsampledAxis(const WindowAxis &axis);

  /// Where the input's first and last elements are. Padding may crop either,
  /// and it is then outside the extent.
  Dim first, last;
  Dim extent;
};

/// How much of the padded input the windows cover, with any overhang.
Dim getCoveredExtent(const WindowAxis &axis);

/// The elements that Winograd's method reads on one axis, for a tile of
/// outputs.
Dim countWinogradPoints(Dim tile, Dim window);
Dim countWinogradTiles(Dim tile, Dim output);
/// The inputs of a tile are a larger window, which moves by a tile at a time.
WindowAxis getWinogradWindow(Dim tile, WindowAxis axis);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_CONVOLUTION_H
