//===- Answers.h - Answers to questions about the accepted sizes ----------===//

#ifndef SHAPECALC_REPORT_ANSWERS_H
#define SHAPECALC_REPORT_ANSWERS_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir::shapecalc {
/// Values of input sizes, by name.
using NamedSizes = std::vector<std::pair<std::string, int64_t>>;

/// As in `H = 720, W = 1280`.
std::string printSizes(const NamedSizes &sizes);

/// The answer to a question of yes or no. Both are proved.
struct Decision {
  enum class Verdict : uint8_t { Yes, No, Undecided };
  bool isYes() const { return verdict == Verdict::Yes; }
  bool isNo() const { return verdict == Verdict::No; }

  Verdict verdict;
  /// Unless it is yes: what fails, or what keeps it from being decided.
  std::string reason = "";
  /// For a claim about many sizes that is false: one at which it is.
  NamedSizes counterexample = {};
};

struct NearestSizes {
  NamedSizes given;
  /// No size of `below` is above the given one, and none of `above` is below
  /// it. Both are the given sizes if those are accepted.
  std::optional<NamedSizes> below = {}, above = {};
  /// Why these are not proved to be the nearest accepted sizes. Empty if they
  /// are.
  std::string doubt = "";
};

struct LargestSize {
  std::string name;
  int64_t memory;
  /// Nothing if no accepted size fits.
  std::optional<int64_t> value = {};
  /// What the weights and the peak take at that size.
  int64_t bytes = 0;
  /// Why this is not proved. Empty if it is.
  std::string doubt = "";
};

/// The answers that a report shows.
struct Answers {
  std::optional<Decision> require, against;
  std::optional<NearestSizes> nearest;
  std::optional<LargestSize> largest;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_ANSWERS_H
