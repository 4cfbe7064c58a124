//===- Windows.h - What the window rules share ----------------------------===//

#ifndef SHAPECALC_LIB_RULES_WINDOWS_H
#define SHAPECALC_LIB_RULES_WINDOWS_H

#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc::rules {
/// The options of one call, once their spatial rank is settled.
class Windows {
public:
  /// Takes the rank from the options or else from the operands, and requires
  /// all lists and layouts to agree with it.
  Windows(Checks &checks, const WindowOptions &options, const Shape *image,
          const Shape *filter = nullptr, Layout defaultKernelLayout = {});

  /// False if the options are malformed, or the rank can't be determined.
  explicit operator bool() const { return rank != 0; }
  size_t getRank() const { return rank; }
  AxisName getName(size_t axis) const { return AxisName::spatial(axis, rank); }

  /// Requires a list to be given, with entries of at least 1.
  bool requirePositive(ArrayRef<Dim> list, const char *clause) const;

  /// These return logical extents, and require them to be at least 1. An
  /// image's batch and channels are exempt.
  Shape readImage(const Shape &image) const;
  Shape readFilter(const Shape &filter) const;
  /// Requires the channel counts to be multiples of their layouts' blocks. This
  /// only adds something if an operand's number of blocks is unknown.
  void requireWholeBlocks(Dim imageChannels, Dim filterInputs,
                          Dim filterOutputs) const;
  Shape layOut(Dim batch, Dim channels, ArrayRef<Dim> spatial) const;

  /// The explicit padding of an axis, required not to be negative.
  Padding readPadding(size_t axis) const;

  /// The number of window positions along each axis of an image.
  Shape slide(ArrayRef<Dim> image, ArrayRef<Dim> window) const;
  /// The inverse, for transposed ops: the image extents that give `counts`.
  Shape unslide(ArrayRef<Dim> counts, ArrayRef<Dim> window) const;
  /// The size of the dilated window on an axis.
  Dim getSpan(size_t axis, Dim window) const;

private:
  WindowAxis readAxis(size_t axis, Dim input, Dim window) const;
  void splitPadding(WindowAxis &axis, Dim total) const;
  void slideAxis(WindowAxis &axis, AxisName name) const;
  void unslideAxis(WindowAxis &axis, size_t index) const;

  Checks &checks;
  const WindowOptions &options;
  Layout kernelLayout;
  size_t rank = 0;
};

/// The spatial part of a logical shape.
inline ArrayRef<Dim> getSpatial(const Shape &logical) {
  return ArrayRef<Dim>(logical).drop_front(2);
}

/// Requires `groups` to divide `channels`, and returns the quotient.
Dim divideIntoGroups(Checks &checks, Dim channels, int64_t groups,
                     const char *side);

/// The output channels, given what the filter says and an optional bias.
Dim matchBias(Checks &checks, Dim channels, const std::optional<Shape> &bias);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_LIB_RULES_WINDOWS_H
