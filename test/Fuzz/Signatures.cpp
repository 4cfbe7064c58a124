//===- Signatures.cpp - Fuzzes `custom` and `assume` ----------------------===//
//
// An input is a line each for the signature and the condition, and a line of
// operands, which commas part and whose bytes are extents. What the rule says
// of symbols must hold for those extents.
//
//===----------------------------------------------------------------------===//

#include "Require.h"
#include "shapecalc/Rules/Signature.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Solver.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using test::require;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string text(data, data + size);
  SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n', 2);
  lines.resize(3);

  DimContext context;
  Substitution evaluate;
  std::vector<Shape> constants, symbols;
  for (StringRef operand : llvm::split(lines[2].take_front(24), ',')) {
    constants.emplace_back();
    symbols.emplace_back();
    for (uint8_t byte : operand.bytes()) {
      constants.back().push_back(byte % 16);
      symbols.back().push_back(
          context.createSymbol("S" + llvm::itostr(evaluate.getWork())));
      evaluate.set(symbols.back().back(), byte % 16);
    }
  }

  if (constants.empty())
    return -1;
  auto apply = [&](Checks &checks, ArrayRef<Shape> operands) {
    if (!lines[0].contains("->"))
      return std::vector{
          rules::assume(checks, operands[0], lines[0], lines[1])};
    rules::SignatureOptions options{lines[0], lines[1], {}};
    if (lines[0].starts_with("["))
      options.sizes.append(operands.consume_back());
    return rules::custom(checks, operands, options);
  };
  Checks concrete, symbolic, unranked;
  std::vector<Shape> expected = apply(concrete, constants);
  std::vector<Shape> formulas = apply(symbolic, symbols);
  apply(unranked, std::vector(constants.size(), Shape::unranked()));
  // Constants that overflow or divide by 0 have no one right answer.
  const Condition *failure = concrete.getFailure();
  if (!concrete.isComplete() || (failure && failure->label == Label::Overflow))
    return 0;
  if (symbolic.getFailure()) {
    require(failure || symbolic.getFailure()->label == Label::Overflow,
            "symbols are refused: " + symbolic.getFailure()->str());
    return 0;
  }

  Solver solver(llvm::map_to_vector(
      symbolic.getOpenConditions(),
      [](const Condition &condition) { return condition.predicate; }));
  Predicate accepts;
  for (const Solver::Condition &condition : solver.getConditions())
    accepts = accepts && evaluate(condition.predicate);
  if (failure) {
    require(!accepts.isTrue() || !solver.isExact() || !symbolic.isComplete(),
            "the solver accepts despite: " + failure->str());
    return 0;
  }
  require(!accepts.isFalse(), "the solver refuses valid extents");
  for (auto [formula, shape] : llvm::zip_equal(formulas, expected))
    for (auto [extent, number] : llvm::zip(formula, shape))
      require(!(evaluate(solver.simplify(extent)) != number).isTrue(),
              extent.str() + " is not " + number.str());
  return 0;
}
