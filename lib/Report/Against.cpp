//===- Against.cpp - Whether one model can take the place of another ------===//
//
// Checks that a new model can replace an old one. Each input size of the new
// model is replaced by the old model's extent on the same axis. The new model's
// conditions, and the equality of the result shapes, are then claims about the
// old model's sizes, which must follow from the old model's conditions.
//
//===----------------------------------------------------------------------===//

#include "Inquiry.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::shapecalc;
using Point = Inquiry::Point;
using Verdict = Decision::Verdict;

namespace {
/// An input or a result. An `index` has its value as its one extent.
struct Port {
  std::string name;
  Shape shape;
};

/// The same axis in both models.
struct AxisPair {
  std::string place;
  /// Both are formulas of the old model's sizes.
  Dim current, old;
};

class Comparison {
public:
  Comparison(FunctionReport &report, FunctionReport &oldReport,
             bool goesByNames)
      : current(report), old(oldReport), goesByNames(goesByNames) {}
  llvm::Expected<Decision> decide();

private:
  void pairInputs();
  void pairResults();
  /// Calls `visit` with each pair of ports that have one rank.
  void pairPorts(StringRef role, std::vector<Port> ports,
                 ArrayRef<Port> oldPorts,
                 function_ref<void(std::string, Dim, Dim)> visit);
  std::optional<Decision> refuteAt(const Point &point);
  void addDoubt(const Twine &reason) {
    if (doubt.empty())
      doubt = reason.str();
  }

  Inquiry current, old;
  bool goesByNames;
  Substitution toOld;
  std::vector<AxisPair> inputs, results;
  /// A difference that holds at all sizes, and a reason why the comparison is
  /// undecided.
  std::string mismatch, doubt;
  bool hasAllSymbols = true;
};
} // namespace

static std::vector<Port> getInputs(FunctionReport &report) {
  std::vector<Port> ports;
  for (const ReportedValue &argument : report.arguments)
    ports.push_back(
        {argument.name.str(), report.analysis.getFacts(argument.value).shape});
  for (const InputSize &input : report.analysis.getInputs())
    if (!input.axis)
      ports.push_back({input.name, {input.size}});
  return ports;
}

static std::vector<Port> getResults(FunctionReport &report) {
  std::vector<Port> ports;
  for (auto [name, shape] : llvm::zip(report.resultNames, report.results))
    if (shape)
      ports.push_back({name, *shape});
  return ports;
}

/// If the ports have the old names in another order, gives them the old order.
static void reorderByName(std::vector<Port> &ports, ArrayRef<Port> oldPorts) {
  llvm::StringMap<const Port *> byName;
  for (const Port &port : ports)
    byName[port.name] = &port;
  std::vector<Port> reordered;
  for (const Port &port : oldPorts) {
    const Port *match = std::exchange(byName[port.name], nullptr);
    if (!match)
      return;
    reordered.push_back(*match);
  }
  ports = std::move(reordered);
}

void Comparison::pairPorts(StringRef role, std::vector<Port> ports,
                           ArrayRef<Port> oldPorts,
                           function_ref<void(std::string, Dim, Dim)> visit) {
  if (ports.size() != oldPorts.size()) {
    mismatch = ("the number of " + role + "s is " + Twine(ports.size()) +
                ", and was " + Twine(oldPorts.size()))
                   .str();
    return;
  }
  if (goesByNames)
    reorderByName(ports, oldPorts);
  for (auto [port, oldPort] : llvm::zip_equal(ports, oldPorts)) {
    std::string place = role.str() + " '" + port.name + "'";
    if (!port.shape.hasRank() || !oldPort.shape.hasRank())
      addDoubt("the rank of " + place + " is not known");
    else if (port.shape.size() != oldPort.shape.size())
      mismatch = (place + " has rank " + Twine(port.shape.size()) +
                  ", and had rank " + Twine(oldPort.shape.size()))
                     .str();
    else
      for (auto [axis, extent, oldExtent] :
           llvm::enumerate(port.shape, oldPort.shape))
        visit("axis " + std::to_string(axis) + " of " + place, extent,
              oldExtent);
  }
}

void Comparison::pairInputs() {
  DenseSet<Dim> replaced;
  pairPorts("input", getInputs(current.report), getInputs(old.report),
            [&](std::string place, Dim extent, Dim oldExtent) {
              if (extent.getKind() == DimKind::Symbol &&
                  replaced.insert(extent).second)
                toOld.set(extent, oldExtent);
              inputs.push_back({std::move(place), extent, oldExtent});
            });
  // A size that occurs only in formulas, as `h` in `2 * h`, is matched by name.
  for (Dim symbol : current.symbols) {
    if (replaced.contains(symbol))
      continue;
    std::optional<size_t> position =
        llvm::expectedToOptional(old.findSymbol(symbol.getName()));
    toOld.set(symbol, position ? old.symbols[*position] : Dim::unknown());
    if (!position) {
      hasAllSymbols = false;
      addDoubt("the old model has no size like '" + symbol.getName() + "'");
    }
  }
  for (AxisPair &pair : inputs)
    pair.current =
        pair.current.isOpaque() ? Dim::unknown() : toOld(pair.current);
}

void Comparison::pairResults() {
  auto isDataSize = [](const Inquiry &model, Dim extent) {
    return extent.isOpaque() &&
           !model.report.analysis.nameDataSizes(extent).isOpaque();
  };
  pairPorts("result", getResults(current.report), getResults(old.report),
            [&](std::string place, Dim extent, Dim oldExtent) {
              if (!extent.isOpaque() && !oldExtent.isOpaque())
                results.push_back({std::move(place), toOld(extent), oldExtent});
              else if (!isDataSize(current, extent) ||
                       !isDataSize(old, oldExtent))
                addDoubt(place + " has no formula");
            });
}

/// Nothing if the models are not shown to differ at `point`.
std::optional<Decision> Comparison::refuteAt(const Point &point) {
  if (Decision before = old.decideAt(point); !before.isYes()) {
    addDoubt("in the old model, " +
             (before.isNo() ? old.describeInexactness() : before.reason));
    return std::nullopt;
  }
  auto refute = [&](std::string reason) {
    return Decision{Verdict::No, std::move(reason), old.name(point)};
  };
  if (!mismatch.empty())
    return refute(mismatch);
  Substitution at;
  old.bind(at, point);
  auto findDifference =
      [&](ArrayRef<AxisPair> pairs) -> std::optional<Decision> {
    for (const AxisPair &pair : pairs)
      if ((at(pair.current) != at(pair.old)).isTrue())
        return refute(pair.place + " is " + at(pair.current).str() +
                      ", and was " + at(pair.old).str());
    return std::nullopt;
  };
  if (std::optional<Decision> decision = findDifference(inputs))
    return decision;
  Point translated;
  for (Dim symbol : current.symbols) {
    std::optional<int64_t> value = at(toOld(symbol)).asConstant();
    if (!value)
      return std::nullopt;
    translated.push_back(*value);
  }
  if (Decision now = current.decideAt(translated); now.isNo())
    return refute(now.reason);
  return current.isWithinLimits(translated) ? findDifference(results)
                                            : std::nullopt;
}

llvm::Expected<Decision> Comparison::decide() {
  pairInputs();
  pairResults();
  // The comparison shares the old answer's assumed limits.
  SmallVector<Predicate> domain = old.conditions;
  llvm::append_range(domain, old.limits);
  if (hasAllSymbols)
    domain.push_back(toOld(current.assumption));
  if (findSizes({}, domain).isImpossible())
    return llvm::createStringError(
        "the old model accepts no size that meets the assumption");

  SmallVector<Predicate> claims = {mismatch.empty()};
  for (const AxisPair &pair : inputs)
    claims.push_back(pair.current == pair.old);
  for (Predicate condition : current.conditions)
    claims.push_back(toOld(condition));
  for (const AxisPair &pair : results)
    claims.push_back(pair.current == pair.old);
  llvm::erase_if(claims, [&](Predicate claim) {
    return old.report.analysis.proves(claim);
  });
  Example differs = old.findCounterexample(domain, claims);
  if (differs.isFound())
    if (std::optional<Decision> decision = refuteAt(differs.values))
      return *decision;

  if (!current.report.accepts.isExact)
    addDoubt(current.describeInexactness());
  SmallVector<Predicate> limits;
  for (Predicate limit : current.limits)
    if (!llvm::any_of(old.limits,
                      [&](Predicate one) { return one.is(toOld(limit)); }))
      limits.push_back(toOld(limit));
  addDoubt(old.checkLimits(domain, limits));
  if (!differs.isImpossible())
    addDoubt(Inquiry::pastWorkLimit);
  return Decision{doubt.empty() ? Verdict::Yes : Verdict::Undecided, doubt};
}

llvm::Expected<Decision> shapecalc::checkAgainst(FunctionReport &report,
                                                 FunctionReport &old,
                                                 bool goesByNames) {
  return Comparison(report, old, goesByNames).decide();
}
