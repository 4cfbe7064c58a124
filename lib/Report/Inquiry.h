//===- Inquiry.h - What the questions share -------------------------------===//
//
// Questions are decided from the report's conditions. That is not enough if the
// answer is inexact, since some sizes that meet them fail, or if the sizes are
// beyond an assumed limit. A single point is then decided by analysing the
// function again with all sizes bound. A claim about a large range stays
// undecided.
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
  /// The most points that one question may decide by analysing them.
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
  /// A new report for only the sizes that meet `condition`, which must be
  /// valid.
  std::unique_ptr<FunctionReport> narrow(StringRef condition) const;

  /// Looks for a point of `domain` at which one of `claims` is false. It
  /// prefers small, positive sizes.
  Example findCounterexample(ArrayRef<Predicate> domain,
                             ArrayRef<Predicate> claims) const;
  /// `claims` are the limits that an answer assumes. Returns why they may not
  /// hold throughout `domain`, or an empty string if they do.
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
  /// The condition of `--assume`. `conditions` imply it.
  Predicate assumption;

private:
  Decision analyzeAt(const Point &point) const;
};

/// As in `skip (concat)`.
std::string printOpForAnswer(const ReportedOp &op);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_INQUIRY_H
