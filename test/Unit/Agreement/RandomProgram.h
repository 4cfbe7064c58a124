//===- RandomProgram.h - Random programs of all ops -----------------------===//

#ifndef SHAPECALC_TEST_UNIT_AGREEMENT_RANDOMPROGRAM_H
#define SHAPECALC_TEST_UNIT_AGREEMENT_RANDOMPROGRAM_H

#include "mlir/IR/MLIRContext.h"

#include <random>
#include <string>
#include <vector>

namespace mlir::shapecalc::test {
/// The shape of a tensor, or the one value of a scalar.
using Extents = SmallVector<int64_t>;

/// Unlike the standard distributions, this is the same with every library.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}
  int64_t between(int64_t low, int64_t high) {
    return low + int64_t(engine() % uint64_t(high - low + 1));
  }
  size_t below(size_t count) { return engine() % count; }
  bool chance(unsigned percent) { return below(100) < percent; }
  template <typename T> T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <typename Range> void shuffle(Range &range) {
    llvm::shuffle(range.begin(), range.end(), engine);
  }

private:
  std::mt19937_64 engine;
};

/// A module with a function `main`. It is generated around one concrete input,
/// the "witness", so that it usually accepts that input and some nearby ones.
struct RandomProgram {
  /// Arguments for `main`: the witness, with `changes` of its sizes changed.
  /// With `allowsHuge` they are changed to sizes that make formulas overflow.
  std::vector<Extents> sampleArguments(Random &random, unsigned changes,
                                       bool allowsHuge = false) const;

  std::string text;
  Extents witness;
  /// Positions in `witness`: those that may change, and each argument's.
  std::vector<size_t> variables;
  std::vector<std::vector<size_t>> arguments;
  /// The variables that are no extents, and so may be negative.
  std::vector<size_t> signedVariables;
};

/// `context` must know shapecalc, arith and func.
RandomProgram generateProgram(Random &random, MLIRContext &context);
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_AGREEMENT_RANDOMPROGRAM_H
