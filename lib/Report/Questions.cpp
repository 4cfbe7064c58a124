//===- Questions.cpp - Questions about the accepted sizes -----------------===//

#include "shapecalc/Report/Questions.h"
#include "Inquiry.h"
#include "shapecalc/Support/Assignments.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using llvm::createStringError;
using llvm::Expected;
using Point = Inquiry::Point;
using Verdict = Decision::Verdict;

Expected<FunctionReport &> shapecalc::getEntryReport(ModuleReport &report) {
  // A private function that nothing calls counts only if no public one does.
  SmallVector<FunctionReport *> entries;
  for (bool isPublic : {true, false}) {
    for (const std::unique_ptr<FunctionReport> &function : report.functions)
      if (function->isEntry &&
          function->analysis.getFunction().isPublic() == isPublic)
        entries.push_back(function.get());
    if (!entries.empty())
      break;
  }
  if (entries.empty())
    return createStringError(
        "there is no entry function; choose one with 'entry'");
  if (entries.size() > 1)
    return createStringError("both '" + entries[0]->name + "' and '" +
                             entries[1]->name +
                             "' could be meant; choose one with 'entry'");
  return *entries.front();
}

llvm::Error shapecalc::assumeCondition(ModuleReport &report,
                                       StringRef condition) {
  Expected<FunctionReport &> entry = getEntryReport(report);
  if (!entry)
    return entry.takeError();
  Inquiry inquiry(*entry);
  if (Expected<Predicate> parsed = inquiry.parse(condition); !parsed)
    return parsed.takeError();
  std::unique_ptr<FunctionReport> narrowed = inquiry.narrow(condition);
  if (narrowed->accepts.isEmpty) {
    auto texts =
        llvm::map_range(inquiry.conditions, std::mem_fn(&Predicate::str));
    return createStringError(
        "no size that '" + entry->name + "' accepts meets the condition" +
        (texts.empty() ? "" : "; it needs " + llvm::join(texts, ", ")));
  }
  *llvm::find_if(report.functions, [&](const auto &function) {
    return function.get() == &*entry;
  }) = std::move(narrowed);
  return llvm::Error::success();
}

/// The position of each of `sizes` among the symbols.
static Expected<SmallVector<size_t>> findSymbols(const Inquiry &inquiry,
                                                 const NamedSizes &sizes) {
  SmallVector<size_t> positions;
  for (const auto &[name, value] : sizes) {
    Expected<size_t> position = inquiry.findSymbol(name);
    if (!position)
      return position.takeError();
    if (llvm::is_contained(positions, *position))
      return createStringError("'" + name + "' is given twice");
    if (value < inquiry.symbols[*position].getBounds().lower)
      return createStringError("'" + name + "' can't be " + Twine(value));
    positions.push_back(*position);
  }
  return positions;
}

/// Conditions that keep the unnamed sizes positive, where that is possible.
/// Otherwise `N = 0` would answer most questions, since many models accept any
/// size with an empty batch.
static SmallVector<Predicate> keepOthersPositive(const Inquiry &inquiry,
                                                 ArrayRef<size_t> named) {
  SmallVector<Predicate> all = inquiry.conditions;
  for (auto [position, symbol] : llvm::enumerate(inquiry.symbols)) {
    if (llvm::is_contained(named, position))
      continue;
    all.push_back(symbol >= 1);
    if (findSizes({}, all).isImpossible())
      all.pop_back();
  }
  return SmallVector<Predicate>(
      llvm::drop_begin(all, inquiry.conditions.size()));
}

Expected<Decision> shapecalc::checkSizes(FunctionReport &report,
                                         const NamedSizes &sizes) {
  Inquiry inquiry(report);
  Expected<SmallVector<size_t>> named = findSymbols(inquiry, sizes);
  if (!named)
    return named.takeError();
  Point point(inquiry.symbols.size(), 1);
  for (auto [position, size] : llvm::zip_equal(*named, sizes))
    point[position] = size.second;
  Decision decision = inquiry.decideAt(point);
  if (decision.isYes() || named->size() == point.size())
    return decision;

  SmallVector<Predicate> wanted = keepOthersPositive(inquiry, *named);
  for (size_t position : *named)
    wanted.push_back(inquiry.symbols[position] == point[position]);
  Inquiry::Best best = inquiry.findBest(wanted, {});
  if (!best.doubt.empty())
    return Decision{Verdict::Undecided, best.doubt};
  if (best.point)
    return Decision{Verdict::Yes};
  // Beyond an assumed limit, the conditions prove nothing.
  if (!inquiry.isWithinLimits(point))
    return Decision{Verdict::Undecided, "a size is beyond the assumed limits"};
  return Decision{Verdict::No, decision.reason};
}

/// All points of `domain`, if they are few.
static std::optional<std::vector<Point>>
listPoints(ArrayRef<Dim> symbols, ArrayRef<Predicate> domain) {
  std::vector<Point> points;
  SmallVector<Predicate> rest(domain);
  while (points.size() <= Inquiry::maxAnalyses) {
    Example next = findSizes(symbols, rest, symbols);
    if (next.isImpossible())
      return points;
    if (!next.isOptimal)
      break;
    points.push_back(next.values);
    Predicate isLater = false;
    for (auto [symbol, value] : llvm::reverse(llvm::zip(symbols, next.values)))
      isLater = symbol > value || (symbol == value && isLater);
    rest.resize(domain.size());
    rest.push_back(isLater);
  }
  return std::nullopt;
}

/// Decides a claim about a range from one of its points. Returns nothing if
/// that point is accepted.
static std::optional<Decision> refuteAt(const Inquiry &inquiry,
                                        const Point &point) {
  Decision decision = inquiry.decideAt(point);
  if (decision.isNo())
    decision.counterexample = inquiry.name(point);
  return decision.isYes() ? std::nullopt : std::optional(decision);
}

/// Whether the answer's conditions show that all of `domain` is accepted.
static Decision checkRange(const Inquiry &inquiry, Predicate domain) {
  Example refused = inquiry.findCounterexample(domain, inquiry.conditions);
  if (refused.isFound())
    if (std::optional<Decision> decision = refuteAt(inquiry, refused.values))
      return *decision;
  std::string doubt = inquiry.report.accepts.isExact
                          ? inquiry.checkLimits(domain, inquiry.limits)
                          : inquiry.describeInexactness();
  if (doubt.empty() && !refused.isImpossible())
    doubt = Inquiry::pastWorkLimit;
  return {doubt.empty() ? Verdict::Yes : Verdict::Undecided, doubt};
}

Expected<Decision> shapecalc::checkRequirement(FunctionReport &report,
                                               StringRef condition) {
  Inquiry inquiry(report);
  Expected<Predicate> required = inquiry.parse(condition);
  if (!required)
    return required.takeError();
  Predicate domain = inquiry.assumption && *required;
  // An empty range is an error, or the check would pass for any model.
  if (findSizes({}, domain).isImpossible())
    return createStringError("no size meets the condition");
  Decision decision = checkRange(inquiry, domain);

  // Analyse again under the condition, in which the inexact ops may be exact.
  if (decision.verdict == Verdict::Undecided) {
    std::unique_ptr<FunctionReport> narrowed = inquiry.narrow(condition);
    Inquiry within(*narrowed);
    decision = checkRange(within, within.assumption);
  }
  if (decision.verdict != Verdict::Undecided)
    return decision;
  std::optional<std::vector<Point>> points =
      listPoints(inquiry.symbols, domain);
  if (!points)
    return decision;
  decision = {Verdict::Yes};
  for (const Point &point : *points)
    if (!decision.isNo())
      decision = refuteAt(inquiry, point).value_or(decision);
  return decision;
}

Expected<NearestSizes> shapecalc::findNearest(FunctionReport &report,
                                              const NamedSizes &sizes) {
  Inquiry inquiry(report);
  Expected<SmallVector<size_t>> named = findSymbols(inquiry, sizes);
  if (!named)
    return named.takeError();
  SmallVector<Predicate> others = keepOthersPositive(inquiry, *named);
  NearestSizes nearest = {sizes};
  for (int64_t direction : {-1, 1}) {
    SmallVector<Predicate> wanted = others;
    // Among equally near points, the size named first changes least.
    SmallVector<Dim> objectives = {0};
    for (auto [position, size] : llvm::zip_equal(*named, sizes)) {
      Dim symbol = inquiry.symbols[position];
      wanted.push_back(direction < 0 ? symbol <= size.second
                                     : symbol >= size.second);
      objectives.front() += symbol * direction;
      objectives.push_back(symbol * direction);
    }
    Inquiry::Best best = inquiry.findBest(wanted, objectives);
    if (nearest.doubt.empty())
      nearest.doubt = best.doubt;
    if (!best.point)
      continue;
    NamedSizes &found =
        (direction < 0 ? nearest.below : nearest.above).emplace(sizes);
    Point given = *best.point;
    for (auto [position, size] : llvm::zip_equal(*named, found))
      std::swap(given[position], size.second);
    if (nearest.doubt.empty() && found != sizes &&
        !inquiry.isWithinLimits(given))
      nearest.doubt = "a size is beyond the assumed limits";
  }
  return nearest;
}

/// Returns a symbol among `others` that `conditions` don't determine as a
/// function of `symbol`. It looks for two points that differ in that symbol but
/// agree in `symbol`.
static std::optional<Dim> findUndetermined(const Inquiry &inquiry,
                                           ArrayRef<Predicate> conditions,
                                           Dim symbol, ArrayRef<Dim> others) {
  DimContext twins;
  Substitution first, second;
  for (Dim one : inquiry.symbols) {
    first.set(one, twins.createSymbol("a", one.getBounds()));
    second.set(one, one.is(symbol) ? first(one)
                                   : twins.createSymbol("b", one.getBounds()));
  }
  SmallVector<Predicate> both;
  for (Predicate condition : conditions)
    both.append({first(condition), second(condition)});
  for (Dim other : others) {
    both.push_back(first(other) < second(other));
    if (findSizes({}, both).isFound())
      return other;
    both.pop_back();
  }
  return std::nullopt;
}

Expected<LargestSize> shapecalc::findLargest(FunctionReport &report,
                                             StringRef name, int64_t memory) {
  Inquiry inquiry(report);
  Expected<size_t> position = inquiry.findSymbol(name);
  if (!position)
    return position.takeError();
  Dim symbol = inquiry.symbols[*position];
  const Cost &cost = report.countCosts();
  LargestSize largest = {name.str(), memory};

  // This is a search and not a bisection, so the peak need not grow with the
  // size.
  SmallVector<Predicate> fits;
  llvm::SetVector<Dim> others;
  for (Dim peak : cost.peaks) {
    fits.push_back(cost.weightBytes + peak <= memory);
    others.insert_range(getSymbols(peak));
    if (fits.back().isOpaque() && !fits.back().isTrue() &&
        !fits.back().isFalse()) {
      largest.doubt = "the peak of its memory has no formula";
      return largest;
    }
  }
  others.remove_if([&](Dim other) { return other.is(symbol); });
  auto checkDetermined = [&](ArrayRef<Predicate> conditions) -> llvm::Error {
    std::optional<Dim> other =
        findUndetermined(inquiry, conditions, symbol, others.getArrayRef());
    if (!other)
      return llvm::Error::success();
    return createStringError("the memory also depends on '" + other->getName() +
                             "'; bind it, or tie it to '" + name +
                             "' with 'assume'");
  };
  if (llvm::Error error = checkDetermined(inquiry.conditions))
    return error;

  // Each input is part of the peak. Saying so gives the search simple bounds.
  for (const ReportedValue &argument : report.arguments)
    if (!argument.bytes.isOpaque())
      fits.insert(fits.begin(), argument.bytes <= memory);
  Inquiry::Best best = inquiry.findBest(fits, -symbol);
  largest.doubt = best.doubt;
  if (!best.point)
    return largest;
  largest.value = (*best.point)[*position];
  inquiry.conditions.push_back(symbol == *largest.value);
  if (llvm::Error error = checkDetermined(inquiry.conditions))
    return error;

  Substitution at;
  inquiry.bind(at, *best.point);
  for (Dim peak : cost.peaks)
    largest.bytes = std::max(
        largest.bytes, at(cost.weightBytes + peak).asConstant().value_or(0));
  if (!cost.isMemoryComplete)
    largest.doubt = "some of its memory is not counted; --costs lists it";
  else if (largest.doubt.empty() && !inquiry.isWithinLimits(*best.point))
    largest.doubt = "the size is beyond the assumed limits";
  return largest;
}

Expected<NamedSizes> shapecalc::parseSizes(StringRef text) {
  NamedSizes sizes;
  for (auto [entry, name, number] : splitAssignments(text)) {
    int64_t value;
    if (name.empty() || number.getAsInteger(10, value))
      return createStringError("expected a name, '=' and an integer, not '" +
                               entry + "'");
    sizes.emplace_back(unquote(name), value);
  }
  if (sizes.empty())
    return createStringError("expected sizes, as in H=720,W=1280");
  return sizes;
}

Expected<int64_t> shapecalc::parseBytes(StringRef text) {
  StringRef number = text.trim().take_while(
      [](char c) { return llvm::isDigit(c) || c == '.'; });
  std::string suffix = text.trim().drop_front(number.size()).trim().lower();
  int64_t unit = llvm::StringSwitch<int64_t>(suffix)
                     .Cases({"", "b"}, 1)
                     .Case("kb", 1'000)
                     .Case("mb", 1'000'000)
                     .Case("gb", 1'000'000'000)
                     .Case("tb", 1'000'000'000'000)
                     .Case("kib", int64_t(1) << 10)
                     .Case("mib", int64_t(1) << 20)
                     .Case("gib", int64_t(1) << 30)
                     .Case("tib", int64_t(1) << 40)
                     .Default(0);
  auto [whole, fraction] = number.split('.');
  int64_t digits;
  std::optional<int64_t> bytes;
  if (unit && !StringRef((whole + fraction).str()).getAsInteger(10, digits)) {
    Dim scaled = Dim(digits) * unit;
    for (size_t place = 0; place < fraction.size(); ++place)
      scaled = floorDiv(scaled, 10);
    bytes = scaled.asConstant();
  }
  if (!bytes)
    return createStringError("expected fewer than 2^63 bytes, as in 4096, "
                             "1.5GB or 2GiB, not '" +
                             text + "'");
  return *bytes;
}
