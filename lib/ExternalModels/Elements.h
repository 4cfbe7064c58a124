//===- Elements.h - What upstream's ops read and write --------------------===//
//
// Programs keep sizes and indices in tensors, as `tensor.from_elements` does
// for a reshape. These helpers follow such integers into and out of a tensor,
// and through the bodies of ops that run once for each element.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_EXTERNALMODELS_ELEMENTS_H
#define SHAPECALC_LIB_EXTERNALMODELS_ELEMENTS_H

#include "shapecalc/Interfaces/AttachShapeRule.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"

namespace mlir::shapecalc::upstream {
/// Whether the value is an integer, or a tensor or a buffer of them.
bool holdsIntegers(Value value);

/// An integer, with what it depends on.
struct Index {
  Dim value;
  Origin origin = Origin::Sizes;
  /// `n` if the value is `i < 0 ? i + n : i` for an input's own element `i`.
  /// On an axis of extent `n`, that is the element, counted from the end.
  Dim wrapsAt = Dim::unknown();
};
Index readIndex(RuleContext &context, Value scalar);
SmallVector<Index, 4> readIndices(RuleContext &context, ValueRange scalars);
Facts toFacts(Index index);

/// Requires `place` to be that of an element of a tensor or a buffer.
void requireElement(RuleContext &context, const Shape &whole,
                    ArrayRef<Index> place);

/// The entries of a list of sizes, such as an extent tensor. Nothing if their
/// number is not known.
std::optional<SmallVector<Dim, 4>> readSizes(RuleContext &context, Value list);

/// The element at `place`, as a scalar.
Facts getElement(RuleContext &context, const Facts &whole,
                 ArrayRef<Index> place);

/// Which of its source's elements a result has.
enum class Keeps { AllInOrder, All, Some };

/// Adds a result of `shape` whose elements are taken from `source`.
void addMoved(RuleContext &context, Value source, Shape shape, Keeps keeps);

/// Adds the concatenation of `parts` along `axis`, which has `shape`.
void addJoined(RuleContext &context, ValueRange parts, int64_t axis,
               Shape shape);

/// As `RuleContext::runRegion`, for a region whose arguments may have more
/// precise types than the values that are passed for them.
std::optional<std::vector<Facts>> runWithArguments(RuleContext &context,
                                                   Region &region,
                                                   ArrayRef<Facts> arguments,
                                                   const RegionRun &run);

/// Runs the first region of `op` where `condition` holds and the second where
/// it does not, and adds what they yield as the results.
void addBranches(RuleContext &context, Operation *op, Predicate condition,
                 ArrayRef<Facts> arguments);

/// The points of a box, for an op that runs its body at each of them.
class Points {
public:
  Points(RuleContext &context, const Shape &extents);

  /// The coordinates of the point that the body is running at.
  ArrayRef<Index> getPlace() const { return place; }

  /// Runs `body` at each point at which `when` holds, and gives what it yields.
  std::optional<std::vector<Facts>> run(Region &body, ArrayRef<Facts> arguments,
                                        Predicate when = true);

  /// The tensor that has `element` at each point. Its axes are the box's, in
  /// the order of `axes`.
  Facts collect(const Facts &element, ArrayRef<unsigned> axes) const;

private:
  RuleContext &context;
  Shape extents;
  SmallVector<Index, 4> place;
};
} // namespace mlir::shapecalc::upstream

#endif // SHAPECALC_LIB_EXTERNALMODELS_ELEMENTS_H
