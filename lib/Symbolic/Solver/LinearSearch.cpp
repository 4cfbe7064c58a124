//===- LinearSearch.cpp - Deciding linear conditions on several symbols ---===//
//
// Splitting ranges never proves that `H > 2 * W` and `W > H` conflict, because
// there is always an unbounded range left. The simplex method proves it at
// once.
//
// Each atom of the conditions becomes an integer variable, with inequalities
// that define it: `q = H floordiv 4` is `0 <= H - 4 * q <= 3`, and `m = min(a,
// b)` is `m <= a`, `m <= b` and `m >= a or m >= b`. A product has no linear
// definition, so its variable only gets bounds. That is a relaxation: if it is
// infeasible, so are the conditions, but a solution must be checked against the
// original conditions.
//
// Disjunctions are handled lazily, as in SMT solvers: the search branches on
// one only when the current point violates it.
//
//===----------------------------------------------------------------------===//

#include "LinearSearch.h"
#include "mlir/Analysis/Presburger/IntegerRelation.h"
#include "mlir/Analysis/Presburger/Simplex.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;
using llvm::DynamicAPInt;
using presburger::Fraction;

namespace {
/// A formula over linear inequalities, without negation.
struct Formula {
  enum class Kind : uint8_t { Inequality, All, Any };
  static Formula all(std::vector<Formula> parts) {
    return {Kind::All, std::move(parts)};
  }
  static Formula any(std::vector<Formula> parts) {
    return {Kind::Any, std::move(parts)};
  }

  Kind kind;
  std::vector<Formula> parts;
  /// An inequality says that `offset` plus these multiples of variables is not
  /// negative.
  SmallVector<std::pair<unsigned, int64_t>, 3> terms = {};
  int64_t offset = 0;
};

/// Encodes conditions as one formula. What it can't encode is relaxed to true.
class Encoder {
public:
  void add(Predicate condition) { formulas.push_back(encode(condition, true)); }
  unsigned getVariable(Dim atom) {
    return variables.try_emplace(atom, variables.size()).first->second;
  }
  size_t getNumVariables() const { return variables.size(); }
  /// The conditions, and the definitions of their atoms. Nothing if those are
  /// too many.
  std::optional<Formula> finish();

private:
  Formula encode(Predicate predicate, bool holds);
  Formula atLeast(Dim lhs, Dim rhs);
  Formula equal(Dim lhs, Dim rhs) {
    return Formula::all({atLeast(lhs, rhs), atLeast(rhs, lhs)});
  }
  Formula define(Dim atom);
  Formula bound(Dim atom);

  llvm::MapVector<Dim, unsigned> variables;
  std::vector<Formula> formulas;
};

/// Looks for an integer point that meets a formula.
class PointSearch {
public:
  using Point = SmallVector<Fraction, 8>;
  using Check = function_ref<bool(const Point &)>;

  /// The search ends at the first point that passes `check`.
  PointSearch(unsigned variableCount, Check check, Budget &budget)
      : simplex(variableCount), check(check), budget(budget) {}
  /// Searches the points that meet `formula` and the enclosing branches.
  Example::Status explore(const Formula &formula);

private:
  bool add(const Formula &formula);
  Example::Status search();
  Example::Status cutOff(unsigned variable, const Fraction &value);
  Example::Status searchCompletely();
  Example::Status branch(const Formula &disjunction);
  std::optional<Example::Status> branchIfViolated(const Point &point);
  bool holdsAt(const Formula &formula, const Point &point);

  presburger::Simplex simplex;
  /// The inequalities in the simplex tableau.
  std::vector<SmallVector<DynamicAPInt, 8>> rows;
  /// The disjunctions to meet. One that is being branched on is null.
  SmallVector<const Formula *> disjunctions;
  Check check;
  Budget &budget;
  /// The depth of branching, and how many of those branches `cutOff` made.
  unsigned depth = 0, cuts = 0;
};
} // namespace

Formula Encoder::atLeast(Dim lhs, Dim rhs) {
  Linear difference(lhs);
  difference.add(rhs, -1);
  if (difference.lost)
    return Formula::all({});
  Formula inequality = {Formula::Kind::Inequality, {}, {}, difference.offset};
  for (auto [coefficient, atom] : difference.terms)
    inequality.terms.emplace_back(getVariable(Access::make(atom)), coefficient);
  return inequality;
}

Formula Encoder::encode(Predicate predicate, bool holds) {
  if (predicate.is(!holds))
    return Formula::any({});
  if (!predicate.isSymbolic() ||
      predicate.getTreeSize() > DimContext::maxPrintedSize)
    return Formula::all({});
  PredicateKind kind = predicate.getKind();
  if (kind >= PredicateKind::And) {
    std::vector<Formula> parts;
    for (Predicate part : predicate.getParts())
      parts.push_back(encode(part, holds));
    return (kind == PredicateKind::And) == holds
               ? Formula::all(std::move(parts))
               : Formula::any(std::move(parts));
  }
  Dim subject = predicate.getSubject(), bound = predicate.getBound();
  if (kind == PredicateKind::AtLeast)
    return holds ? atLeast(subject, bound) : atLeast(bound - 1, subject);
  if (kind == PredicateKind::AtMost)
    return holds ? atLeast(bound, subject) : atLeast(subject, bound + 1);
  if ((kind == PredicateKind::Equal) == holds)
    return equal(subject, bound);
  return Formula::any(
      {atLeast(bound - 1, subject), atLeast(subject, bound + 1)});
}

/// What is known of an atom that has no linear definition.
Formula Encoder::bound(Dim atom) {
  std::vector<Formula> facts;
  auto [lower, upper] = atom.getBounds();
  if (lower != Interval::noLower)
    facts.push_back(atLeast(atom, lower));
  if (upper != Interval::noUpper)
    facts.push_back(atLeast(upper, atom));
  ArrayRef<Dim> factors = atom.getOperands();
  if (atom.getKind() != DimKind::Product ||
      llvm::any_of(factors, [](Dim one) { return one.getBounds().lower < 0; }))
    return Formula::all(std::move(facts));
  // `H * W` is at least `3 * H` if `W` is at least 3.
  for (const Dim &factor : factors) {
    Dim least = factor;
    for (const Dim &other : factors)
      if (&other != &factor)
        least *= other.getBounds().lower;
    if (least.isSymbolic())
      facts.push_back(atLeast(atom, least));
  }
  return Formula::all(std::move(facts));
}

Formula Encoder::define(Dim atom) {
  ArrayRef<Dim> operands = atom.getOperands();
  if (int64_t divisor = getConstantDivisor(Access::node(atom)))
    return Formula::all({atLeast(operands[0], atom * divisor),
                         atLeast(atom * divisor + (divisor - 1), operands[0])});
  switch (atom.getKind()) {
  case DimKind::Min:
    return Formula::all({atLeast(operands[0], atom), atLeast(operands[1], atom),
                         Formula::any({atLeast(atom, operands[0]),
                                       atLeast(atom, operands[1])})});
  case DimKind::Max:
    return Formula::all({atLeast(atom, operands[0]), atLeast(atom, operands[1]),
                         Formula::any({atLeast(operands[0], atom),
                                       atLeast(operands[1], atom)})});
  case DimKind::Select:
    return Formula::any({Formula::all({encode(atom.getCondition(), true),
                                       equal(atom, operands[0])}),
                         Formula::all({encode(atom.getCondition(), false),
                                       equal(atom, operands[1])})});
  default:
    return bound(atom);
  }
}

std::optional<Formula> Encoder::finish() {
  // A definition may bring new atoms.
  for (size_t next = 0; next < variables.size(); ++next) {
    if (variables.size() > SolverLimits::linearVariables)
      return std::nullopt;
    formulas.push_back(define(variables.begin()[next].first));
  }
  return Formula::all(std::move(formulas));
}

/// Returns false if the budget runs out.
bool PointSearch::add(const Formula &formula) {
  if (formula.kind == Formula::Kind::All)
    return llvm::all_of(formula.parts,
                        [&](const Formula &part) { return add(part); });
  if (formula.kind == Formula::Kind::Any) {
    disjunctions.push_back(&formula);
    return true;
  }
  // Updating this many entries of the tableau takes about one unit of work.
  constexpr size_t entriesPerUnit = 128;
  budget.spend(1 + rows.size() * simplex.getNumVariables() / entriesPerUnit);
  if (budget.isSpent())
    return false;
  auto &row = rows.emplace_back(simplex.getNumVariables() + 1);
  for (auto [variable, coefficient] : formula.terms)
    row[variable] = DynamicAPInt(coefficient);
  row.back() = DynamicAPInt(formula.offset);
  simplex.addInequality(row);
  return true;
}

bool PointSearch::holdsAt(const Formula &formula, const Point &point) {
  auto holds = [&](const Formula &part) { return holdsAt(part, point); };
  if (formula.kind == Formula::Kind::All)
    return llvm::all_of(formula.parts, holds);
  if (formula.kind == Formula::Kind::Any)
    return llvm::any_of(formula.parts, holds);
  Fraction sum(formula.offset, 1);
  for (auto [variable, coefficient] : formula.terms)
    sum += point[variable] * Fraction(coefficient, 1);
  return sum >= Fraction(0, 1);
}

Example::Status PointSearch::branch(const Formula &disjunction) {
  constexpr unsigned maxDepth = 256;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > maxDepth)
    return Example::Status::Undecided;
  Example::Status overall = Example::Status::Impossible;
  for (const Formula &alternative : disjunction.parts) {
    Example::Status status = explore(alternative);
    if (status == Example::Status::Found)
      return status;
    if (status == Example::Status::Undecided)
      overall = status;
  }
  return overall;
}

std::optional<Example::Status>
PointSearch::branchIfViolated(const Point &point) {
  for (size_t index = 0; index < disjunctions.size(); ++index) {
    const Formula *disjunction = disjunctions[index];
    if (!disjunction || holdsAt(*disjunction, point))
      continue;
    disjunctions[index] = nullptr;
    Example::Status status = branch(*disjunction);
    disjunctions[index] = disjunction;
    return status;
  }
  return std::nullopt;
}

Example::Status PointSearch::search() {
  std::optional<Point> point = simplex.getRationalSample();
  if (!point)
    return Example::Status::Impossible;
  budget.spend(1 + disjunctions.size());
  if (std::optional<Example::Status> status = branchIfViolated(*point))
    return *status;

  const Fraction *fraction = llvm::find_if(
      *point, [](const Fraction &value) { return value.num % value.den != 0; });
  if (fraction == point->end())
    return check(*point) ? Example::Status::Found : Example::Status::Undecided;

  // Branch and bound usually ends in a few steps, but may never end.
  // `findIntegerSample` always ends, but is slower and can't be interrupted. So
  // try a few branches first, and fall back to it if the problem is small.
  constexpr unsigned fewCuts = 4;
  bool isSmall = point->size() <= SolverLimits::integerVariables;
  if (isSmall && cuts == fewCuts)
    return Example::Status::Undecided;
  Example::Status status = cutOff(fraction - point->begin(), *fraction);
  return status == Example::Status::Undecided && isSmall && cuts == 0
             ? searchCompletely()
             : status;
}

/// Searches the integers on either side of a variable's fractional value.
Example::Status PointSearch::cutOff(unsigned variable, const Fraction &value) {
  DynamicAPInt floor = presburger::floor(value);
  if (abs(floor) >= Interval::noUpper)
    return Example::Status::Undecided;
  auto below = int64_t(floor);
  llvm::SaveAndRestore deeper(cuts, cuts + 1);
  return branch(Formula::any(
      {{Formula::Kind::Inequality, {}, {{variable, -1}}, below},
       {Formula::Kind::Inequality, {}, {{variable, 1}}, -below - 1}}));
}

Example::Status PointSearch::searchCompletely() {
  size_t count = simplex.getNumVariables();
  budget.spend(count * count * rows.size() / 2);
  if (budget.isSpent())
    return Example::Status::Undecided;
  presburger::IntegerPolyhedron polyhedron(
      presburger::PresburgerSpace::getSetSpace(count));
  // Drop bounds that stand for "no limit". They only make the numbers huge.
  constexpr int64_t farBound = int64_t(1) << 60;
  for (ArrayRef<DynamicAPInt> row : rows)
    if (row.back() < farBound)
      polyhedron.addInequality(row);
  auto integers = polyhedron.findIntegerSample();
  if (!integers)
    return Example::Status::Impossible;
  Point point;
  for (const DynamicAPInt &integer : *integers)
    point.emplace_back(integer, 1);
  if (std::optional<Example::Status> status = branchIfViolated(point))
    return *status;
  return check(point) ? Example::Status::Found : Example::Status::Undecided;
}

Example::Status PointSearch::explore(const Formula &formula) {
  presburger::SimplexRollbackScopeExit rollBack(simplex);
  size_t rowCount = rows.size(), disjunctionCount = disjunctions.size();
  Example::Status status =
      !budget.isSpent() && add(formula) ? search() : Example::Status::Undecided;
  rows.resize(rowCount);
  disjunctions.truncate(disjunctionCount);
  return status;
}

Example shapecalc::detail::findLinearExample(ArrayRef<Unknown> unknowns,
                                             ArrayRef<Predicate> conditions,
                                             Budget &budget) {
  if (unknowns.size() > SolverLimits::linearVariables)
    return {Example::Status::Undecided};
  // The first variables are copies of the symbols, with the tighter bounds of
  // their value sets. That also tightens the bounds of their products.
  DimContext scratch;
  Substitution copy;
  Encoder encoder;
  for (const auto &[symbol, values] : unknowns) {
    if (values.empty())
      return {Example::Status::Impossible};
    Progression hull = getHull(values);
    Dim variable = scratch.createSymbol("x", {hull.first, hull.last});
    copy.set(symbol, hull.isSingle() ? Dim(hull.first) : variable);
    encoder.getVariable(variable);
    encoder.add(mod(variable, hull.step) == hull.getResidue());
    if (values.size() > 1)
      if (auto description = describe(variable, values))
        encoder.add(Predicate::all(*description));
  }
  for (Predicate condition : conditions) {
    size_t workBefore = copy.getWork();
    encoder.add(copy(condition));
    budget.spend(copy.getWork() - workBefore);
    if (budget.isSpent() ||
        encoder.getNumVariables() > SolverLimits::linearVariables)
      return {Example::Status::Undecided};
  }
  std::optional<Formula> formula = encoder.finish();
  if (!formula)
    return {Example::Status::Undecided};

  Example example;
  auto check = [&](const PointSearch::Point &point) {
    example.values.clear();
    Substitution at;
    for (auto [unknown, coordinate] : llvm::zip(unknowns, point)) {
      DynamicAPInt value = coordinate.getAsInteger();
      if (abs(value) > Interval::noUpper ||
          clip(unknown.values, {int64_t(value), int64_t(value)}).empty())
        return false;
      at.set(unknown.symbol, example.values.emplace_back(int64_t(value)));
    }
    return llvm::all_of(conditions,
                        [&](Predicate one) { return at(one).isTrue(); });
  };
  example.status =
      PointSearch(encoder.getNumVariables(), check, budget).explore(*formula);
  return example.isFound() ? example : Example{example.status};
}
