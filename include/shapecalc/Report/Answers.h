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

/// The answer to a yes-or-no question. Both `Yes` and `No` are proved.
struct Decision {
  enum class Verdict : uint8_t { Yes, No, Undecided };
  bool isYes() const { return verdict == Verdict::Yes; }
  bool isNo() const { return verdict == Verdict::No; }

  Verdict verdict;
  /// For `No`, what fails. For `Undecided`, why it could not be decided.
  std::string reason = "";
  /// For `No` to a claim about many sizes, sizes at which the claim is false.
  NamedSizes counterexample = {};
};

struct NearestSizes {
  NamedSizes given;
  /// Each size in `below` is at most the given one, and each in `above` at
  /// least. Both equal `given` if that is accepted.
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
