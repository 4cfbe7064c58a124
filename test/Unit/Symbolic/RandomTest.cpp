//===- RandomTest.cpp - Random formulas against brute force ---------------===//

#include "Fixture.h"

#include <functional>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

namespace {
struct Point {
  int64_t h, w;
};

/// Text in the grammar of reports, and its value in plain integers.
struct Formula {
  std::string text;
  std::function<int64_t(Point)> evaluate;
};

int64_t divideDown(int64_t lhs, int64_t rhs) {
  return lhs / rhs - (lhs % rhs != 0 && (lhs < 0) != (rhs < 0));
}

struct Operator {
  const char *name;
  int64_t (*apply)(int64_t, int64_t);
};
#define INFIX(name, result)                                                    \
  Operator {                                                                   \
    name, [](int64_t a, int64_t b) -> int64_t { return result; }               \
  }
const Operator sums[] = {INFIX("+", a + b), INFIX("-", a - b)};
const Operator times = INFIX("*", a *b);
const Operator divisions[] = {INFIX("floordiv", divideDown(a, b)),
                              INFIX("ceildiv", -divideDown(-a, b)),
                              INFIX("mod", a - b * divideDown(a, b))};
const Operator extremes[] = {INFIX("min", std::min(a, b)),
                             INFIX("max", std::max(a, b))};
const Operator comparisons[] = {INFIX("==", a == b), INFIX("!=", a != b),
                                INFIX("<", a < b),   INFIX("<=", a <= b),
                                INFIX(">", a > b),   INFIX(">=", a >= b)};
const Operator connectives[] = {INFIX("and", a &&b), INFIX("or", a || b)};
#undef INFIX

class Generator : Random {
public:
  struct Options {
    bool hasTwoSymbols, hasProducts;
    /// `evaluate` would overflow with these.
    bool hasHugeNumbers = false;
  };
  Generator(unsigned seed, Options options) : Random(seed), options(options) {}

  Formula size(int depth) {
    if (depth == 0) {
      if (options.hasTwoSymbols && between(0, 1))
        return {"W", [](Point point) { return point.w; }};
      return {"H", [](Point point) { return point.h; }};
    }
    Formula lhs = size(depth - 1);
    if (between(0, 9) == 0) {
      Formula rhs = size(depth - 1);
      return choose(combine(comparisons[0], lhs, constant(1, 1)), rhs, lhs);
    }
    switch (between(0, options.hasProducts ? 9 : 7)) {
    case 0:
    case 1:
      return combine(sums, lhs, operand(depth - 1));
    case 2:
      return combine(times, lhs, constant(-3, 4));
    case 3:
    case 4:
      return combine(divisions, lhs, constant(2, 6));
    case 5:
      return combine(divisions, lhs, constant(-4, -1));
    case 6:
      return combine(extremes, lhs, operand(depth - 1), /*isCall=*/true);
    case 7: {
      Formula test = condition(depth - 1);
      return choose(test, lhs, operand(depth - 1));
    }
    case 8:
      return combine(times, lhs, size(int(between(0, depth > 1))));
    default: {
      if (guarded)
        return combine(divisions, lhs, *guarded);
      Formula symbol = size(0);
      return combine(divisions, lhs, combine(sums[0], symbol, constant(1, 3)));
    }
    }
  }

  Formula condition(int depth) {
    if (depth > 0 && between(0, 3) == 0) {
      Formula lhs = condition(depth - 1);
      return combine(connectives, lhs, condition(depth));
    }
    Formula lhs = size(depth);
    return combine(comparisons, lhs, operand(depth));
  }

  /// A condition that keeps the divisor of later formulas from 0.
  Formula guard() {
    guarded = combine(sums[1], size(0), constant(0, 4));
    if (options.hasTwoSymbols && between(0, 1))
      guarded =
          Formula{"(H - W)", [](Point point) { return point.h - point.w; }};
    return combine({comparisons[1], comparisons[4]}, *guarded, constant(0, 0));
  }

private:
  Formula constant(int64_t least, int64_t most) {
    int64_t value = between(least, most);
    if (options.hasHugeNumbers && between(0, 2) == 0)
      value = value * (int64_t(1) << between(20, 58)) + 1;
    return {std::to_string(value), [=](Point) { return value; }};
  }
  static Formula choose(const Formula &test, const Formula &lhs,
                        const Formula &rhs) {
    return {"select(" + test.text + ", " + lhs.text + ", " + rhs.text + ")",
            [=](Point point) {
              return (test.evaluate(point) ? lhs : rhs).evaluate(point);
            }};
  }
  Formula operand(int depth) {
    return between(0, 1) ? constant(-4, 20) : size(int(between(0, depth)));
  }
  Formula combine(ArrayRef<Operator> choices, const Formula &lhs,
                  const Formula &rhs, bool isCall = false) {
    Operator op = choices[between(0, int64_t(choices.size()) - 1)];
    return {isCall ? op.name + ("(" + lhs.text) + ", " + rhs.text + ")"
                   : "(" + lhs.text + " " + op.name + " " + rhs.text + ")",
            [=](Point point) {
              return op.apply(lhs.evaluate(point), rhs.evaluate(point));
            }};
  }

  Options options;
  std::optional<Formula> guarded;
};

/// Every small point, and a few that are far out.
std::vector<Point> getPoints(bool hasTwoSymbols) {
  std::vector<Point> points;
  for (int64_t index = 0; index < 144; ++index)
    points.push_back(hasTwoSymbols ? Point{index % 12, index / 12}
                                   : Point{index, 0});
  for (int64_t index = 0; index < 12; ++index)
    points.push_back({5000 + index, hasTwoSymbols ? index * index * 41 : 0});
  return points;
}

struct RandomTest : testing::TestWithParam<std::tuple<bool, bool>> {
  static Substitution bind(const Symbols &symbols, Point point) {
    Substitution at(symbols.h, point.h);
    at.set(symbols.w, point.w);
    return at;
  }

  Generator::Options options = {std::get<0>(GetParam()),
                                std::get<1>(GetParam())};
  std::vector<Point> points = getPoints(options.hasTwoSymbols);
};

TEST_P(RandomTest, NormalFormTextAndBoundsKeepTheValue) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Symbols symbols;
    Generator generator(seed, options);
    Formula size = generator.size(4), condition = generator.condition(3);
    SCOPED_TRACE(size.text + " and " + condition.text);
    Dim dim = symbols.dim(size.text), reread = symbols.dim(dim.str());
    Predicate holds = symbols.predicate(condition.text);
    Predicate fails = symbols.predicate((!holds).str());
    for (Point point : points) {
      Substitution at = bind(symbols, point);
      int64_t value = size.evaluate(point);
      ASSERT_TRUE(at(dim).is(value)) << dim.str();
      ASSERT_TRUE(at(reread).is(value)) << dim.str();
      ASSERT_LE(dim.getBounds().lower, value);
      ASSERT_GE(dim.getBounds().upper, value);
      ASSERT_TRUE(at(holds).is(condition.evaluate(point))) << holds.str();
      ASSERT_TRUE(at(fails).is(!condition.evaluate(point))) << holds.str();
    }
  }
}

TEST_P(RandomTest, SolverAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Symbols symbols;
    Generator generator(seed, options);
    std::vector<Formula> given;
    std::vector<Predicate> conditions;
    std::string text;
    for (unsigned count = 0; count <= seed % 3; ++count) {
      bool guards = options.hasProducts && count == 0 && seed % 2;
      given.push_back(guards ? generator.guard() : generator.condition(2));
      text += given.back().text + "; ";
      DimContext::assume(
          conditions.emplace_back(symbols.predicate(given.back().text)));
    }
    Formula size = generator.size(3), query = generator.condition(2);
    Dim dim = symbols.dim(size.text);
    symbols.context.forgetAssumptions();

    Solver solver(conditions);
    SCOPED_TRACE(text + "solved as " + printConditions(solver));
    ASSERT_TRUE(solver.isExact());
    for (const Solver::Condition &condition : solver.getConditions())
      ASSERT_FALSE(condition.causes.empty());
    Dim simple = solver.simplify(dim);
    bool isProved = solver.proves(symbols.predicate(query.text));
    auto where = solver.describeWhere(symbols.predicate(query.text));
    auto accepts = [&](Point point) {
      return llvm::all_of(given, [&](const Formula &condition) {
        return condition.evaluate(point);
      });
    };
    for (Point point : points) {
      Substitution at = bind(symbols, point);
      ASSERT_EQ(meetsConditions(solver, at), accepts(point))
          << point.h << ", " << point.w;
      if (!accepts(point))
        continue;
      ASSERT_TRUE(at(simple).is(size.evaluate(point)))
          << size.text << " is not " << simple.str();
      ASSERT_TRUE(!isProved || query.evaluate(point)) << query.text;
      ASSERT_TRUE(!where ||
                  at(Predicate::all(*where)).is(query.evaluate(point)))
          << query.text;
    }

    Solver::Binding fixed = {symbols.w, 3};
    auto [below, above] = solver.findNeighbours(symbols.h, 9, fixed);
    // The query fixes `W` at 3, which only matters if a condition relates it to
    // `H`.
    if (llvm::none_of(points,
                      [&](Point point) { return accepts({point.h, 3}); }))
      continue;
    for (int64_t h = below.value_or(0); h <= above.value_or(100); ++h)
      if (h != 9)
        ASSERT_EQ(accepts({h, 3}), h == below || h == above) << h;
  }
}

TEST_P(RandomTest, SearchAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Symbols symbols;
    Generator generator(seed, options);
    std::vector<Formula> given;
    std::vector<Predicate> conditions;
    std::string text;
    for (unsigned count = 0; count < 2 + seed % 3; ++count) {
      given.push_back(generator.condition(2));
      text += given.back().text + "; ";
      conditions.push_back(symbols.predicate(given.back().text));
    }
    SCOPED_TRACE(text);
    auto accepts = [&](Point point) {
      return llvm::all_of(given, [&](const Formula &condition) {
        return condition.evaluate(point);
      });
    };
    Example best =
        findSizes({symbols.h, symbols.w}, conditions, symbols.h + symbols.w);
    ASSERT_TRUE(options.hasProducts || best.isImpossible() || best.isOptimal);
    ASSERT_TRUE(!best.isFound() || accepts({best.values[0], best.values[1]}));
    for (Point point : llvm::make_filter_range(points, accepts)) {
      ASSERT_FALSE(best.isImpossible()) << point.h << ", " << point.w;
      if (best.isOptimal)
        ASSERT_LE(best.values[0] + best.values[1], point.h + point.w);
    }
  }
}

// Constants are exact past 64 bits, so the text read at a point is the oracle.
TEST_P(RandomTest, HugeNumbersGiveNoWrongAnswer) {
  options.hasHugeNumbers = true;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Symbols symbols;
    std::string text = Generator(seed, options).condition(2).text;
    Solver solver(symbols.predicate(text));
    for (int shift = 0; shift < 60; ++shift) {
      Point point = {(int64_t(1) << shift) - shift % 3, shift % 5};
      Predicate truth =
          llvm::cantFail(parsePredicate(text, [&](StringRef name) {
            return std::optional<Dim>(name == "H" ? point.h : point.w);
          }));
      Substitution at = bind(symbols, point);
      Predicate answer;
      for (const Solver::Condition &condition : solver.getConditions())
        answer = answer && at(condition.predicate);
      ASSERT_FALSE((truth.isTrue() && answer.isFalse()) ||
                   (truth.isFalse() && answer.isTrue() && solver.isExact()))
          << text << " at " << point.h << ", " << point.w << ": "
          << printConditions(solver);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(SymbolsAndProducts, RandomTest,
                         testing::Combine(testing::Bool(), testing::Bool()));
} // namespace
