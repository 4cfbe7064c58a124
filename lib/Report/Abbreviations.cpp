//===- Abbreviations.cpp - Short names for long extents -------------------===//

#include "Abbreviations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// A formula such as `(H + 31) floordiv 32 + 1` is too short to need a name.
static constexpr size_t maxPlainLength = 32;
/// The work is the number of names times the number of formulas.
static constexpr size_t maxNames = 512;

/// Counts `dim`, and its parts when it is first seen.
static void countUses(Dim dim, DenseMap<Dim, unsigned> &uses) {
  if (!dim.isSymbolic() || ++uses[dim] > 1)
    return;
  if (dim.getKind() == DimKind::Sum)
    for (Dim::Term term : dim.getTerms())
      countUses(term.atom, uses);
  else
    for (Dim operand : dim.getOperands())
      countUses(operand, uses);
}

Abbreviations::Abbreviations(const FunctionReport &report,
                             ArrayRef<Dim> shown) {
  DenseMap<Dim, unsigned> uses;
  for (Dim dim : shown)
    countUses(dim, uses);
  llvm::StringSet<> taken;
  for (const auto &[dim, count] : uses)
    if (dim.getKind() == DimKind::Symbol)
      taken.insert(dim.getName());
  for (const ReportedSymbol &input : report.getUnboundAccepts().symbols)
    taken.insert(input.symbol.getName());

  // Go in program order, so that an extent is named after its subexpressions
  // are.
  size_t number = 0;
  for (const ReportedValue &value : report.values) {
    for (Dim extent : *value.getMostPreciseShape()) {
      auto found = uses.find(extent);
      if (found == uses.end() || std::exchange(found->second, 0) < 2 ||
          extent.getKind() == DimKind::Symbol || definitions.size() == maxNames)
        continue;
      std::string full = extent.str();
      if (full.size() <= maxPlainLength)
        continue;
      std::string formula = shorten(full), name;
      do
        name = "d" + std::to_string(++number);
      while (taken.contains(name));
      definitions.push_back({name, std::move(formula)});
      auto place = llvm::partition_point(replacements, [&](auto &other) {
        return other.formula.size() >= full.size();
      });
      replacements.insert(place, {name, std::move(full)});
    }
  }
}

/// Replaces a formula by its name only between brackets or commas. Elsewhere an
/// adjacent operator might bind more tightly, as in `2 * a + b`.
std::string Abbreviations::shorten(std::string formula) const {
  for (const auto &[name, full] : replacements) {
    for (size_t at = formula.find(full); at != std::string::npos;
         at = formula.find(full, at + 1)) {
      StringRef before = StringRef(formula).take_front(at),
                after = StringRef(formula).drop_front(at + full.size());
      if (!(before.empty() || before.ends_with("(") ||
            before.ends_with(", ")) ||
          !(after.empty() || after.front() == ')' || after.front() == ','))
        continue;
      size_t brackets = before.ends_with("(") && after.starts_with(")");
      at -= brackets;
      formula.replace(at, full.size() + 2 * brackets, name);
    }
  }
  return formula;
}

std::string Abbreviations::print(Dim dim) const { return shorten(dim.str()); }

const std::string &Abbreviations::print(const Shape *shape) {
  return printedShapes.get(shape, [&] {
    auto extents = llvm::map_range(*shape, [&](Dim dim) { return print(dim); });
    return shape->hasRank() ? "[" + llvm::join(extents, ", ") + "]" : "*";
  });
}
