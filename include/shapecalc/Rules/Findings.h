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

  /// The condition under which the region runs, apart from its loops being
  /// non-empty. May be unknown.
  Predicate when = true;
  /// The loops of which the region is the body, outermost first. Its conditions
  /// are required at each value of their counters.
  SmallVector<Loop, 1> loops = {};
  /// A trial run only computes the region's results, and records no conditions.
  bool isTrial = false;
};

/// Extends `Checks` with everything else that a rule can report: data-dependent
/// sizes, assumptions, remarks, and reasons why an answer is not exact.
///
/// Only the symbolic analysis overrides these methods. By default a
/// data-dependent size is unknown, and a reason amounts to `giveUp()`.
class Findings : public Checks {
public:
  /// The limits that an answer may assume: no input size is above `sizeLimit`,
  /// and every tensor has fewer elements than `elementLimit`.
  static constexpr int64_t sizeLimit = int64_t(1) << 20;
  static constexpr int64_t elementLimit = int64_t(1) << 31;

  enum class Assumption : uint8_t {
    /// Indices taken directly from an input are in range.
    InputIndices,
    SizeLimit,
    ElementLimit,
    /// An input that has a default value keeps it.
    DefaultValue,
  };

  /// Creates a data-dependent size, such as the length of a `NonZero`. `most`
  /// may be unknown.
  virtual Dim createDataSize(Dim least, Dim most) { return Dim::unknown(); }
  /// Creates an opaque symbol: an integer within `bounds` that is only known to
  /// equal itself.
  virtual Dim createUnknown(Interval bounds) { return Dim::unknown(); }
  /// The input size of this name.
  virtual std::optional<Dim> findInputSize(StringRef name) {
    return std::nullopt;
  }

  using Checks::giveUp;
  /// `giveUp()`, with a reason and a remedy for the report to show.
  virtual void giveUp(const Twine &reason, const Twine &remedy = "") {
    giveUp();
  }

  /// States a condition that is sufficient but not necessary: where it is
  /// false, the data decides whether the op runs. It does not restrict the
  /// accepted sizes, and the answer is exact only if those imply it.
  virtual void requireForAnyData(Predicate predicate, const Twine &reason) {
    if (!predicate.isTrue())
      giveUp();
  }

  /// Requires every index to be from `least` to `extent - 1`, unless `isEmpty`
  /// holds. The outcome depends on what is known of the indices:
  /// - If they come directly from an input, they are assumed to be in range.
  /// - A bound that is reached gives a condition.
  /// - Any other bound goes to `requireForAnyData`.
  void requireIndices(const ElementRange &indices, Origin origin,
                      Predicate isEmpty, Dim least, Dim extent, size_t axis);

  virtual void assume(Assumption assumption) {}
  /// Whether an input that has a default value may be taken to keep it.
  virtual bool mayAssumeDefaults() const { return false; }

  /// Whether `--portable` was given, which refuses the sizes on which ONNX's
  /// specification and ONNX Runtime disagree.
  virtual bool isPortable() const { return false; }
  /// Records a condition that only a portable answer would require. Sizes that
  /// break it are accepted, with a remark.
  virtual void remark(Condition condition) {}

  /// Bounds that hold while no input size is above `sizeLimit`.
  virtual Interval getBoundsWithinSizeLimit(Dim value) {
    return value.getBounds();
  }
  /// Records that the program reads this shape as numbers, as `Shape` does.
  virtual void noteMeasured(const Shape &shape) {}
  /// Whether `value` is at most the element count of a shape that was passed to
  /// `noteMeasured`, and so is below `elementLimit`.
  virtual bool isWithinElementLimit(Dim value) { return false; }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_FINDINGS_H
