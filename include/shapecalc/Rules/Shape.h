//===- Shape.h - The extents of a tensor ----------------------------------===//

#ifndef SHAPECALC_RULES_SHAPE_H
#define SHAPECALC_RULES_SHAPE_H

#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/STLExtras.h"

namespace mlir::shapecalc {
/// The most axes that a tensor may have.
inline constexpr size_t maxRank = 256;

/// A list of extents, or no list at all if the rank is unknown.
class Shape : public SmallVector<Dim, 6> {
  using Base = SmallVector<Dim, 6>;

public:
  /// How `ShapedType` spells an unknown extent.
  static constexpr int64_t dynamic = std::numeric_limits<int64_t>::min();

  Shape() = default;
  Shape(std::initializer_list<Dim> extents) : Base(extents) {}
  Shape(ArrayRef<Dim> extents) : Base(extents) {}
  Shape(ArrayRef<int64_t> extents) {
    resize_for_overwrite(extents.size());
    llvm::transform(extents, begin(), [](int64_t extent) {
      return extent == dynamic ? Dim::unknown() : Dim(extent);
    });
  }

  static Shape unranked(Dim rank = Dim::unknown()) {
    Shape shape;
    shape.unknownRank = rank;
    return shape;
  }
  static Shape filled(size_t rank, Dim extent) {
    Shape shape;
    shape.assign(rank, extent);
    return shape;
  }

  bool hasRank() const { return unknownRank.isConstant(); }
  Dim getRank() const { return hasRank() ? int64_t(size()) : unknownRank; }
  bool isStatic() const {
    return hasRank() &&
           llvm::all_of(*this, [](Dim extent) { return extent.isConstant(); });
  }
  Dim getElementCount() const {
    return hasRank() ? product(*this) : Dim::unknown();
  }

  /// Whether both are ranked, with the same expression on every axis.
  bool is(const Shape &other) const {
    return hasRank() && other.hasRank() &&
           llvm::equal(*this, other, [](Dim a, Dim b) { return a.is(b); });
  }

  /// The constant extents, with `dynamic` for the others.
  SmallVector<int64_t> getExtents() const {
    SmallVector<int64_t> extents;
    for (Dim extent : *this)
      extents.push_back(extent.asConstant().value_or(dynamic));
    return extents;
  }

  /// `[N, 3, H floordiv 2]`, or `*` without a rank.
  std::string str() const;

private:
  /// The rank of an unranked shape, as a symbol or unknown. 0 for a ranked one.
  Dim unknownRank;
};

/// What is added to the two ends of an axis.
struct Padding {
  Padding() = default;
  Padding(int64_t both) : low(both), high(both) {}
  Padding(Dim low, Dim high) : low(low), high(high) {}
  Dim low, high;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_SHAPE_H
