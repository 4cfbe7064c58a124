//===- Layout.h - Orders of axes, with blocks -----------------------------===//

#ifndef SHAPECALC_RULES_LAYOUT_H
#define SHAPECALC_RULES_LAYOUT_H

#include "shapecalc/Rules/Checks.h"

#include <array>

namespace mlir::shapecalc {
/// Where a tensor keeps each logical axis, such as `NHWC` or `OIHW4i16o`.
///
/// Logical axes are numbered `N, C, spatial..` for data and `O, I, spatial..`
/// for filters. A blocked axis has two positions: index `i` is at `i / block`
/// on the outer one and at `i % block` on the block's.
class Layout {
public:
  enum class Family : uint8_t { Data, Kernel };

  /// The logical order itself, at any rank.
  constexpr Layout() = default;
  /// Does not fail on malformed text. `verify` reports that later.
  Layout(StringRef text);
  Layout(const char *text) : Layout(StringRef(text)) {}

  /// `I, O, spatial..` at any rank.
  static Layout getTransposedKernel();

  /// 0 if the layout suits any rank.
  size_t getSpatialRank() const { return spatialRank; }
  bool isBlocked() const { return blockCount != 0; }
  size_t getRank(size_t logicalRank) const { return logicalRank + blockCount; }

  size_t getPosition(size_t axis) const {
    return axis < maxAxes ? positions[axis] : axis;
  }
  /// 0 if the axis has no block.
  int64_t getBlock(size_t axis) const {
    return axis < maxAxes ? blocks[axis] : 0;
  }
  size_t getBlockPosition(size_t axis) const { return blockPositions[axis]; }

  /// Requires the layout to be well formed and of `expected`.
  bool verify(Checks &checks, Family expected, const char *clause) const {
    return (!problem && (!spatialRank || family == expected)) ||
           reportProblem(checks, expected, clause);
  }

  /// Requires `shape` to fit the layout, and gives its logical extents.
  Shape toLogical(Checks &checks, const Shape &shape, size_t spatialRank,
                  const char *role) const;
  /// The inverse of `toLogical`, for a rule's first result. A blocked axis is
  /// rounded up to whole blocks.
  Shape toResult(Checks &checks, const Shape &logical) const;

private:
  const char *parse(StringRef text);
  bool reportProblem(Checks &checks, Family expected, const char *clause) const;

  static constexpr size_t maxAxes = 5;
  std::array<int64_t, maxAxes> blocks = {};
  const char *problem = nullptr;
  std::array<uint8_t, maxAxes> positions = {0, 1, 2, 3, 4};
  std::array<uint8_t, maxAxes> blockPositions = {};
  uint8_t spatialRank = 0;
  uint8_t blockCount = 0;
  Family family = Family::Data;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_LAYOUT_H
