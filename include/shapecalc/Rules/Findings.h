//===- Findings.h - What a rule finds besides conditions ------------------===//

#ifndef SHAPECALC_RULES_FINDINGS_H
#define SHAPECALC_RULES_FINDINGS_H

#include "shapecalc/Rules/Checks.h"
#include "llvm/ADT/Twine.h"

namespace mlir::shapecalc {
struct ElementRange;
enum class Origin : uint8_t;

/// How a rule runs a region of its op.
struct RegionRun {
  struct Loop {
    /// A symbol from `createUnknown` that counts from 0 to `trips - 1`.
    Dim counter;
    Dim trips;
  };

  /// Holds just when the region runs, if its loops make a trip. May be unknown.
  Predicate when = true;
  /// The loops of which the region is the body, outermost first. Its conditions
  /// are required at each value of their counters.
  SmallVector<Loop, 1> loops = {};
  /// A trial only tells the region's results, and leaves no conditions.
  bool isTrial = false;
};

/// Takes what a rule has to say that is no condition on sizes: sizes that data
/// decides, assumptions, remarks, and reasons for an answer that is not exact.
/// Only the symbolic analysis keeps these. For every other consumer they are
/// unknown sizes and conditions that can't be stated.
class Findings : public Checks {
public:
  /// An answer may assume that no input size is above the first of these, and
  /// that no tensor has as many elements as the second.
  static constexpr int64_t sizeLimit = int64_t(1) << 20;
  static constexpr int64_t elementLimit = int64_t(1) << 31;

  enum class Assumption : uint8_t {
    /// An index that is an input's own element is in range.
    InputIndices,
    SizeLimit,
    ElementLimit,
    /// An input that has a default value keeps it.
    DefaultValue,
  };

  /// A new size that data decides. `most` may be unknown.
  virtual Dim createDataSize(Dim least, Dim most) { return Dim::unknown(); }
  /// A new integer of which nothing more is known than that it equals itself.
  virtual Dim createUnknown(Interval bounds) { return Dim::unknown(); }
  /// The input size of this name.
  virtual std::optional<Dim> findInputSize(StringRef name) {
    return std::nullopt;
  }

  using Checks::giveUp;
  /// Notes why there is a condition that can't be stated, in a user's words,
  /// and what the user can do about it.
  virtual void giveUp(const Twine &reason, const Twine &remedy = "") {
    giveUp();
  }

  /// For an op that runs on any data if `predicate` holds, and otherwise on
  /// some. The answer is exact only if the other conditions imply it.
  virtual void requireForAnyData(Predicate predicate, const Twine &reason) {
    if (!predicate.isTrue())
      giveUp();
  }

  /// Requires indices of an axis of `extent` to be from `least` to `extent - 1`
  /// unless `isEmpty` holds. Bounds that are reached give a condition, an
  /// input's own elements an assumption, and all others have to be proved.
  void requireIndices(const ElementRange &indices, Origin origin,
                      Predicate isEmpty, Dim least, Dim extent, size_t axis);

  virtual void assume(Assumption assumption) {}

  /// Whether only those sizes are accepted that run alike in all runtimes.
  virtual bool isPortable() const { return false; }
  /// Notes sizes that are accepted, although `condition` is false there.
  virtual void remark(Condition condition) {}

  /// Bounds that hold while no input size is above `sizeLimit`.
  virtual Interval getBoundsWithinSizeLimit(Dim value) {
    return value.getBounds();
  }
  /// Notes a tensor whose extents the program takes as numbers.
  virtual void noteMeasured(const Shape &shape) {}
  /// Whether `value` is at most the number of elements of such a tensor.
  virtual bool isWithinElementLimit(Dim value) { return false; }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_FINDINGS_H
