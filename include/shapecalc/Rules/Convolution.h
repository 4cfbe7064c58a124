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

/// The im2col matrix, which has a column for each position of the window.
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

// Parts of these rules that lowerings and decompositions also need.

/// Turns the logical shape `[O/g, C, k..]` of a transposed convolution's filter
/// into the `[O, C/g, k..]` of the equivalent plain convolution.
Shape exchangeFilterGroups(Shape filter, int64_t groups);

/// One axis of `deconvUpsample`'s result.
struct UpsampledAxis {
  explicit UpsampledAxis(const WindowAxis &axis);

  /// The positions of the input's first and last elements. Either lies outside
  /// `[0, extent)` if the padding crops it.
  Dim first, last;
  Dim extent;
};

/// The length from the start of the first window to the end of the last. With
/// `ceil` rounding it may exceed the padded input.
Dim getCoveredExtent(const WindowAxis &axis);

/// The number of input elements on one axis that a tile of outputs needs.
Dim countWinogradPoints(Dim tile, Dim window);
Dim countWinogradTiles(Dim tile, Dim output);
/// Describes Winograd's input tiles as a sliding window, whose size is the
/// number of points and whose stride is `tile`.
WindowAxis getWinogradWindow(Dim tile, WindowAxis axis);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_CONVOLUTION_H
