//===- SymbolicTest.cpp - The rules over symbols --------------------------===//
//
// Each rule is called once with a symbol for every extent and list entry. At
// random values of them, its conditions and expressions must say what the rule
// says of the constants.
//
//===----------------------------------------------------------------------===//

#include "Support.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Substitution.h"

#include <random>

namespace mlir::shapecalc::test {
/// `x` are extents, which are at least 0. `e` are list entries of either sign.
using Call = function_ref<Shape(Checks &, ArrayRef<Dim> x, ArrayRef<Dim> e)>;

static void expectAgreement(size_t extentCount, size_t entryCount, Call call) {
  DimContext context;
  SmallVector<Dim> symbols;
  for (size_t index = 0; index < extentCount + entryCount; ++index)
    symbols.push_back(index < extentCount
                          ? context.createSymbol("x")
                          : context.createSymbol("e", Interval()));
  auto run = [&](Checks &checks, ArrayRef<Dim> all) {
    return call(checks, all.take_front(extentCount),
                all.drop_front(extentCount));
  };
  Checks general;
  general.assumeOpenConditions();
  Shape expressions = run(general, symbols);
  context.forgetAssumptions();
  ASSERT_FALSE(general.getFailure());
  EXPECT_TRUE(general.isComplete());

  std::mt19937 random(1);
  unsigned accepted = 0;
  for (unsigned trial = 0; trial < 3000; ++trial) {
    Substitution substitute;
    Shape values;
    for (auto [index, symbol] : llvm::enumerate(symbols)) {
      int64_t value = int64_t(random() % (index < extentCount ? 7 : 5));
      values.push_back(index >= extentCount && random() % 6 == 0 ? -value
                                                                 : value);
      substitute.set(symbol, values.back());
    }
    Checks checks;
    Shape expected = run(checks, values);
    bool holds = llvm::all_of(general.getOpenConditions(),
                              [&](const Condition &condition) {
                                return substitute(condition.predicate).isTrue();
                              });
    ASSERT_EQ(holds, !checks.getFailure()) << values.str();
    if (!holds)
      continue;
    ++accepted;
    Shape result = expressions;
    for (Dim &extent : result)
      extent = substitute(extent);
    ASSERT_EQ(result.str(), expected.str()) << values.str();
  }
  EXPECT_GE(accepted, 10U);
}

static WindowOptions getSteps(ArrayRef<Dim> e) {
  WindowOptions options;
  options.strides = {e[0]};
  options.dilations = {e[1]};
  options.padding = {Padding(e[2], e[3])};
  return options;
}

TEST(SymbolicRules, Convolutions) {
  for (Rounding rounding : {Rounding::Floor, Rounding::Ceil, Rounding::CeilAll})
    expectAgreement(5, 4, [&](Checks &checks, auto x, auto e) {
      WindowOptions options = getSteps(e);
      options.rounding = rounding;
      return conv(checks, {1, x[0], x[1]}, {x[2], x[3], x[4]}, noBias, options);
    });
  for (auto list : {&WindowOptions::outputPadding, &WindowOptions::outputSize})
    expectAgreement(2, 5, [&](Checks &checks, auto x, auto e) {
      WindowOptions options = getSteps(e);
      options.*list = {e[4]};
      return convTranspose(checks, {1, 1, x[0]}, {1, 1, x[1]}, noBias, options);
    });
}

TEST(SymbolicRules, Columns) {
  expectAgreement(2, 6, [](Checks &checks, auto x, auto e) {
    WindowOptions options = getSteps(e);
    options.window = {e[4]};
    options.outputSize = {e[5]};
    return col2im(checks, {1, x[0], x[1]}, options);
  });
}

TEST(SymbolicRules, Blocks) {
  for (auto *rule : {spaceToBatch, batchToSpace})
    expectAgreement(2, 3, [&](Checks &checks, auto x, auto e) {
      WindowOptions options;
      options.block = {e[0]};
      options.padding = {Padding(e[1], e[2])};
      return rule(checks, {x[0], 1, x[1]}, options);
    });
}

TEST(SymbolicRules, Broadcasting) {
  expectAgreement(3, 0, [](Checks &checks, auto x, auto) {
    return elementwise(checks, {Shape{x[0]}, Shape{x[1]}, Shape{x[2]}});
  });
  expectAgreement(2, 0, [](Checks &checks, auto x, auto) {
    return elementwise(checks, {Shape{x[0] + 2}, Shape{x[1]}});
  });
  expectAgreement(1, 2, [](Checks &checks, auto x, auto e) {
    return broadcast(checks, x, e);
  });
}

TEST(SymbolicRules, Slices) {
  expectAgreement(1, 3, [](Checks &checks, auto x, auto e) {
    return slice(checks, x,
                 {{e[0]}, {e[1]}, SmallVector<Dim, 4>{e[2]}, std::nullopt});
  });
  expectAgreement(1, 0, [](Checks &checks, auto x, auto) {
    return slice(checks, x, between({most}, {-most - 1}, {-most - 1}));
  });
  expectAgreement(2, 1, [](Checks &checks, auto x, auto e) {
    return insertSlice(checks, {x[0]}, {x[1]}, e);
  });
  expectAgreement(1, 3, [](Checks &checks, auto x, auto e) {
    return split(checks, x, 0, e).back();
  });
}

TEST(SymbolicRules, DivisorsInSignatures) {
  expectAgreement(2, 0, [](Checks &checks, auto x, auto) {
    return assume(checks, x, "(A, B)", "A mod B >= 0");
  });
  expectAgreement(2, 0, [](Checks &checks, auto x, auto) {
    return custom(checks, {x}, {"(A, B) -> (0 * (A floordiv B))", "", {}})
        .front();
  });
}

TEST(SymbolicRules, Stretching) {
  for (PadMode mode : {PadMode::Constant, PadMode::Reflect, PadMode::Edge})
    expectAgreement(1, 2, [&](Checks &checks, auto x, auto e) {
      return pad(checks, x, Padding(e[0], e[1]), mode);
    });
  for (auto *rule : {tile, dilate})
    expectAgreement(2, 2, [&](Checks &checks, auto x, auto e) {
      return rule(checks, x, e);
    });
}

TEST(SymbolicRules, Reshaping) {
  // Only a literal -1 is solved for, so these entries avoid that value.
  expectAgreement(2, 2, [](Checks &checks, auto x, auto e) {
    return reshape(checks, x, {e[0] * 2, e[1] * 3});
  });
  expectAgreement(2, 1, [](Checks &checks, auto x, auto e) {
    return reshape(checks, x, {e[0], -1});
  });
}
} // namespace mlir::shapecalc::test
