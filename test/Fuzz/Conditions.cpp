//===- Conditions.cpp - Fuzzes the parser of conditions, and the solver ---===//
//
// An input is a line with a condition on `N`, `H` and `W`, and then a byte for
// the value of each. Reading the text with those numbers in place of the names
// gives the truth there. The formula, its printed form, the solver's answer and
// a search must all agree with it.
//
//===----------------------------------------------------------------------===//

#include "Require.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Parser.h"
#include "shapecalc/Symbolic/Search.h"
#include "shapecalc/Symbolic/Solver.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"

#include <array>

using namespace mlir;
using namespace mlir::shapecalc;
using test::require;
using Sizes = std::array<Dim, 3>;

/// The condition, behind guards that keep its divisors from 0.
static std::optional<Predicate> parse(StringRef text, const Sizes &sizes) {
  auto lookUp = [&](StringRef name) -> std::optional<Dim> {
    size_t position = name.size() == 1 ? StringRef("NHW").find(name) : 3;
    return position < 3 ? std::optional(sizes[position]) : std::nullopt;
  };
  SmallVector<Predicate> parts;
  std::optional<Predicate> parsed = llvm::expectedToOptional(parsePredicate(
      text, lookUp, [&](Dim divisor) { parts.push_back(divisor != 0); }));
  if (!parsed)
    return std::nullopt;
  parts.push_back(*parsed);
  return Predicate::all(parts);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string input(data, data + size);
  auto [text, bytes] = StringRef(input).split('\n');
  DimContext context;
  Sizes symbols, values;
  Substitution evaluate;
  for (size_t index = 0; index < symbols.size(); ++index) {
    symbols[index] = context.createSymbol(StringRef("NHW").substr(index, 1));
    values[index] = index < bytes.size() ? uint8_t(bytes[index]) : 0;
    evaluate.set(symbols[index], values[index]);
  }

  std::optional<Predicate> condition = parse(text, symbols);
  Predicate truth = parse(text, values).value_or(Predicate::unknown());
  if (!condition || truth.isUnknown())
    return 0;
  auto requireTruth = [&](Predicate predicate, const Twine &what) {
    require(!evaluate(predicate).is(!truth),
            what + " is wrong: " + predicate.str());
  };
  requireTruth(*condition, "the normal form");
  // The normal form may nest deeper than the parser allows.
  if (std::optional<Predicate> reread = parse(condition->str(), symbols))
    requireTruth(*reread, "the printed form");

  Solver solver(*condition);
  SmallVector<Predicate> answer;
  for (const Solver::Condition &part : solver.getConditions())
    answer.push_back(part.predicate);
  if (solver.isExact() || truth.isTrue())
    requireTruth(Predicate::all(answer), "the solver's answer");
  if (truth.isFalse())
    return 0;
  // Keeps each run short: the search has at most these points to tell apart.
  SmallVector<Predicate> near = {*condition};
  for (auto [symbol, value] : llvm::zip_equal(symbols, values))
    near.push_back(symbol <= value && symbol >= value - 8);
  require(!findSizes(symbols, near).isImpossible(),
          "the search misses a point");
  return 0;
}
