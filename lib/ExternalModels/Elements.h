//===- Elements.h - Tracking integers through upstream's ops --------------===//
//
// Programs keep sizes and indices in tensors, as `tensor.from_elements` does
// for a reshape. These helpers track such integers into and out of a tensor,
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

/// An integer, and its origin.
struct Index {
  Dim value;
  Origin origin = Origin::Sizes;
  /// `n` if the value is `i < 0 ? i + n : i`, where `i` comes directly from an
  /// input. On an axis of extent `n`, it then counts as that input's index.
  Dim wrapsAt = Dim::unknown();
};
Index readIndex(RuleContext &context, Value scalar);
SmallVector<Index, 4> readIndices(RuleContext &context, ValueRange scalars);
Facts toFacts(Index index);

/// Requires the indices `place` to be in bounds for the shape `whole`.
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

/// `RuleContext::runRegion` for a region whose arguments may have more precise
/// types than the values passed for them. Requires the values to match.
std::optional<std::vector<Facts>> runWithArguments(RuleContext &context,
                                                   Region &region,
                                                   ArrayRef<Facts> arguments,
                                                   const RegionRun &run);

/// Runs the first region of `op` where `condition` holds and the second where
/// it does not, and adds what they yield as the results.
void addBranches(RuleContext &context, Operation *op, Predicate condition,
                 ArrayRef<Facts> arguments);

/// The iteration space of an op that runs its body once for each point of a
/// box, such as `linalg.generic` or `tensor.generate`.
class Points {
public:
  Points(RuleContext &context, const Shape &extents);

  /// The coordinates of the current point, as symbols.
  ArrayRef<Index> getPlace() const { return place; }

  /// Analyses `body` for all points at which `when` holds, and returns what it
  /// yields.
  std::optional<std::vector<Facts>> run(Region &body, ArrayRef<Facts> arguments,
                                        Predicate when = true);

  /// The facts of the tensor that has `element` at each point. `axes` gives the
  /// axis of the box for each of the tensor's.
  Facts collect(const Facts &element, ArrayRef<unsigned> axes) const;

private:
  RuleContext &context;
  Shape extents;
  SmallVector<Index, 4> place;
};
} // namespace mlir::shapecalc::upstream

#endif // SHAPECALC_LIB_EXTERNALMODELS_ELEMENTS_H
