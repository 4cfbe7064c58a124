//===- Inquiry.cpp - What the questions share -----------------------------===//

#include "Inquiry.h"
#include "shapecalc/Analysis/UserCondition.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using Verdict = Decision::Verdict;

llvm::Expected<Predicate> Inquiry::parse(StringRef text) const {
  llvm::Expected<UserCondition> parsed = UserCondition::parse(
      text, report.analysis.getInputs(), report.analysis.getOptions().values);
  if (!parsed)
    return parsed.takeError();
  // Where it would divide by 0, a condition is neither true nor false.
  for (Dim divisor : parsed->divisors)
    if (!findSizes({}, {divisor == 0, assumption, parsed->predicate})
             .isImpossible())
      return llvm::createStringError("the condition may divide by 0; add '" +
                                     (divisor != 0).str() + "' to it");
  return parsed->getGuarded();
}

std::string shapecalc::printOpForAnswer(const ReportedOp &op) {
  StringRef kind = op.kind;
  kind.consume_front("shapecalc.");
  return op.name + " (" + kind.str() + ")";
}

Inquiry::Inquiry(FunctionReport &report)
    : report(report), limits(report.analysis.getAssumedLimits()),
      assumption(report.analysis.getUserCondition()) {
  for (const ReportedSymbol &size : report.accepts.symbols)
    symbols.push_back(size.symbol);
  for (const AcceptedSizes::Condition &condition : report.accepts.conditions)
    conditions.push_back(condition.predicate);
}

llvm::Expected<size_t> Inquiry::findSymbol(StringRef name) const {
  for (auto [position, size] : llvm::enumerate(report.accepts.symbols))
    if (name == size.writtenAs || name == size.symbol.getName())
      return position;
  return llvm::createStringError(
      "'" + name + "' is no free input size; " +
      describeFreeSizes(report.analysis.getInputs()));
}

NamedSizes Inquiry::name(const Point &point) const {
  NamedSizes sizes;
  for (auto [size, value] : llvm::zip_equal(report.accepts.symbols, point))
    sizes.emplace_back(size.writtenAs, value);
  return sizes;
}

void Inquiry::bind(Substitution &at, const Point &point) const {
  for (auto [symbol, value] : llvm::zip_equal(symbols, point))
    at.set(symbol, value);
}

bool Inquiry::isWithinLimits(const Point &point) const {
  Substitution at;
  bind(at, point);
  return llvm::all_of(limits, [&](Predicate one) { return at(one).isTrue(); });
}

std::unique_ptr<FunctionReport> Inquiry::narrow(StringRef condition) const {
  AnalysisOptions options = report.analysis.getOptions();
  options.condition =
      options.condition.empty()
          ? condition.str()
          : ("(" + options.condition + ") and (" + condition + ")").str();
  SymbolTableCollection symbolTables;
  return std::make_unique<FunctionReport>(report.analysis.getFunction(),
                                          report.argumentTypes, symbolTables,
                                          options);
}

static std::string describeInexact(FunctionReport &report,
                                   ShapeAnalysis &analysis) {
  std::vector<InexactOp> ops = analysis.findInexactOps();
  if (ops.empty())
    return Inquiry::pastWorkLimit;
  return "what " + printOpForAnswer(report.describe(ops.front().op)) +
         " needs is not known: " + ops.front().reason;
}

std::string Inquiry::describeInexactness() const {
  return describeInexact(report, report.analysis);
}

Decision Inquiry::analyzeAt(const Point &point) const {
  AnalysisOptions options = report.analysis.getOptions();
  for (const auto &[size, value] : name(point))
    options.values[size] = value;
  ShapeAnalysis bound(report.analysis.getFunction(), report.argumentTypes,
                      /*symbols=*/nullptr, std::move(options));
  if (const Requirement *failure = bound.getFailure())
    return {Verdict::No, printOpForAnswer(report.describe(failure->op)) + ": " +
                             failure->condition.str()};
  if (bound.acceptsNothing())
    return {Verdict::No, "its conditions conflict"};
  if (!bound.isExact())
    return {Verdict::Undecided, describeInexact(report, bound)};
  return {Verdict::Yes};
}

Decision Inquiry::decideAt(const Point &point) const {
  Substitution at;
  bind(at, point);
  if (at(assumption).isFalse())
    return {Verdict::No, "it is assumed that " + assumption.str()};
  if (report.accepts.isEmpty || !isWithinLimits(point))
    return analyzeAt(point);
  bool isKnown = report.accepts.isExact;
  for (const auto &[predicate, causes] : report.accepts.conditions) {
    Predicate holds = at(predicate);
    if (holds.isFalse())
      return {Verdict::No,
              (causes.empty() ? "it" : printOpForAnswer(causes.front().op)) +
                  " needs " + predicate.str()};
    isKnown &= holds.isTrue();
  }
  return isKnown ? Decision{Verdict::Yes} : analyzeAt(point);
}

Example Inquiry::findCounterexample(ArrayRef<Predicate> domain,
                                    ArrayRef<Predicate> claims) const {
  Example::Status overall = Example::Status::Impossible;
  while (!claims.empty()) {
    // Consecutive claims about the same symbol share one search.
    Dim symbol = claims.front().getSoleSymbol().value_or(Dim::unknown());
    size_t count = 1;
    while (count < claims.size() &&
           claims[count].getSoleSymbol().value_or(Dim()).is(symbol))
      ++count;
    SmallVector<Predicate> wanted(domain);
    wanted.push_back(!Predicate::all(claims.take_front(count)));
    claims = claims.drop_front(count);

    Example example = findSizes(symbols, wanted);
    if (!example.isFound()) {
      overall = example.isImpossible() ? overall : example.status;
      continue;
    }
    // An `index` argument may have to be negative.
    Dim magnitude;
    for (Dim size : symbols) {
      auto tryAtLeast = [&](int64_t least) {
        wanted.push_back(size >= least);
        if (findSizes(symbols, wanted).isFound())
          return true;
        wanted.pop_back();
        return false;
      };
      magnitude += tryAtLeast(1) || tryAtLeast(0) ? size : -size;
    }
    Example small = findSizes(symbols, wanted, magnitude);
    return small.isFound() ? small : example;
  }
  return {overall};
}

std::string Inquiry::checkLimits(ArrayRef<Predicate> domain,
                                 ArrayRef<Predicate> claims) const {
  for (Predicate limit : claims) {
    SmallVector<Predicate> beyond(domain);
    beyond.push_back(!limit);
    if (!findSizes({}, beyond).isImpossible())
      return "the accepted sizes are known only where " + limit.str() +
             ", so the question needs upper bounds";
  }
  return "";
}

Inquiry::Best Inquiry::findBest(ArrayRef<Predicate> wanted,
                                ArrayRef<Dim> objectives) const {
  SmallVector<Predicate> all = conditions;
  llvm::append_range(all, wanted);
  // Find the best point that meets the conditions. If the function turns out
  // not to accept it, exclude it and try again.
  for (size_t tries = 1;; ++tries) {
    Example best = findSizes(symbols, all, objectives);
    if (!best.isFound())
      return {std::nullopt, best.isImpossible() ? "" : pastWorkLimit};
    Decision decision = decideAt(best.values);
    if (decision.isYes())
      return {best.values, best.isOptimal ? "" : pastWorkLimit};
    if (!decision.isNo())
      return {best.values, decision.reason};
    if (tries == maxAnalyses)
      return {std::nullopt, describeInexactness()};
    SmallVector<Predicate> differs;
    for (auto [symbol, value] : llvm::zip_equal(symbols, best.values))
      differs.push_back(symbol != value);
    all.push_back(Predicate::any(differs));
  }
}
