//===- Inquiry.h - What the questions share -------------------------------===//
//
// A question is decided on the answer's conditions. Those may fall short in two
// ways: an answer that is not exact admits sizes that fail, and one that
// assumes a limit says nothing beyond it. There, single sizes are decided by
// analysing the function again with all sizes bound, and claims about many stay
// open.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_REPORT_INQUIRY_H
#define SHAPECALC_LIB_REPORT_INQUIRY_H

#include "shapecalc/Report/Questions.h"
#include "shapecalc/Symbolic/Search.h"
#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc {
class Inquiry {
public:
  /// A value for each of `symbols`.
  using Point = SmallVector<int64_t, 4>;
  /// How many points one question may have analysed with their sizes bound.
  static constexpr size_t maxAnalyses = 64;
  static constexpr const char *pastWorkLimit =
      "it is past the solver's limit of work";

  explicit Inquiry(FunctionReport &report);

  /// Reads a condition on the input sizes.
  llvm::Expected<Predicate> parse(StringRef text) const;
  /// The position in `symbols` of the size `name`.
  llvm::Expected<size_t> findSymbol(StringRef name) const;
  NamedSizes name(const Point &point) const;
  void bind(Substitution &at, const Point &point) const;
  bool isWithinLimits(const Point &point) const;

  /// Whether the function accepts `point`.
  Decision decideAt(const Point &point) const;
  /// Why the answer is not exact.
  std::string describeInexactness() const;
  /// A new report, on just the sizes that meet a condition which `parse` takes.
  std::unique_ptr<FunctionReport> narrow(StringRef condition) const;

  /// Looks for a point of `domain` at which one of `claims` is false. It is
  /// small, and its sizes are positive if they can be.
  Example findCounterexample(ArrayRef<Predicate> domain,
                             ArrayRef<Predicate> claims) const;
  /// Why `claims`, which are limits that an answer assumes, are not known to
  /// hold throughout `domain`. Empty if they do.
  std::string checkLimits(ArrayRef<Predicate> domain,
                          ArrayRef<Predicate> claims) const;

  struct Best {
    std::optional<Point> point;
    /// Why that is not proved. Empty if it is.
    std::string doubt;
  };
  /// The accepted point that meets `wanted` and has the least `objectives`.
  Best findBest(ArrayRef<Predicate> wanted, ArrayRef<Dim> objectives) const;

  FunctionReport &report;
  SmallVector<Dim> symbols;
  SmallVector<Predicate> conditions, limits;
  /// What the user assumes. `conditions` imply it.
  Predicate assumption;

private:
  Decision analyzeAt(const Point &point) const;
};

/// As in `skip (concat)`.
std::string printOpForAnswer(const ReportedOp &op);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_INQUIRY_H
