//===- Fixture.h - What the tests of symbolic sizes share -----------------===//

#ifndef SHAPECALC_TEST_UNIT_SYMBOLIC_FIXTURE_H
#define SHAPECALC_TEST_UNIT_SYMBOLIC_FIXTURE_H

#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Parser.h"
#include "shapecalc/Symbolic/Search.h"
#include "shapecalc/Symbolic/Solver.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

#include <random>

namespace mlir::shapecalc::test {
/// Seeded choices. `--gtest_random_seed` gives others than the usual.
class Random {
public:
  explicit Random(unsigned seed)
      : engine(seed + (uint64_t(GTEST_FLAG_GET(random_seed)) << 32)) {}
  int64_t between(int64_t least, int64_t most) {
    return least + int64_t(engine() % uint64_t(most - least + 1));
  }

private:
  std::mt19937_64 engine;
};

/// A context with the symbols `N`, `H` and `W`.
struct Symbols {
  Dim dim(StringRef text) const {
    return llvm::cantFail(parseDim(text, *this));
  }
  Predicate predicate(StringRef text) const {
    return llvm::cantFail(parsePredicate(text, *this));
  }
  std::optional<Dim> operator()(StringRef name) const {
    for (Dim symbol : {n, h, w})
      if (symbol.getName() == name)
        return symbol;
    return std::nullopt;
  }

  DimContext context;
  Dim n = context.createSymbol("N");
  Dim h = context.createSymbol("H");
  Dim w = context.createSymbol("W");
};

inline std::string printConditions(const Solver &solver) {
  std::vector<std::string> conditions;
  for (const Solver::Condition &condition : solver.getConditions())
    conditions.push_back(condition.predicate.str());
  return llvm::join(conditions, "; ");
}

inline bool meetsConditions(const Solver &solver, Substitution &point) {
  return llvm::all_of(solver.getConditions(),
                      [&](const Solver::Condition &condition) {
                        return point(condition.predicate).isTrue();
                      });
}
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_SYMBOLIC_FIXTURE_H
