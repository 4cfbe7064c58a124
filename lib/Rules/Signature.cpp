//===- Signature.cpp - Rules that users state as text ---------------------===//

#include "shapecalc/Rules/Signature.h"
#include "Axes.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// Splits at the commas that are outside parentheses.
static SmallVector<StringRef> splitList(StringRef text) {
  SmallVector<StringRef> entries;
  if (text.trim().empty())
    return entries;
  size_t start = 0;
  int64_t depth = 0;
  for (auto [position, c] : llvm::enumerate(text)) {
    depth += (c == '(') - (c == ')');
    if (c == ',' && depth == 0)
      entries.push_back(
          text.slice(std::exchange(start, position + 1), position).trim());
  }
  entries.push_back(text.drop_front(start).trim());
  return entries;
}

static bool isRun(StringRef entry) { return entry.ends_with("..."); }

namespace {
/// Binds the names of patterns to extents, and evaluates text over them.
class Matcher {
public:
  Matcher(Checks &checks, const char *clause)
      : checks(checks), clause(clause) {}

  void bindSizes(StringRef names, ArrayRef<Dim> sizes);
  /// Returns `operand` at the rank that the pattern gives it.
  Shape bindOperand(StringRef pattern, const Shape &operand, std::string role);
  /// Checks the entries of all patterns, once all names are bound. `assume`
  /// passes its `operand`, to have it refined by the entries.
  void checkEntries(MutableArrayRef<Dim> operand = {});
  void checkCondition(StringRef where);
  Shape evaluate(StringRef pattern);

  bool malformed(const Twine &problem) {
    return checks.require(false, Label::Signature, clause, problem.str());
  }

private:
  struct Entry {
    StringRef text;
    Dim extent;
    std::string role;
    size_t axis;
    /// Whether this is the first occurrence of a name.
    bool binds;
  };

  SmallVector<StringRef> getEntries(StringRef pattern);
  void bindRun(StringRef name, const Shape &extents, const std::string &role);
  Dim evaluateEntry(StringRef text);
  void requireDivisor(Dim divisor, const char *part, StringRef text) {
    checks.require(divisor != 0, Label::Signature, part,
                   "'" + text.str() + "' divides by 0");
  }
  std::optional<Dim> lookUp(StringRef name) const {
    const auto *found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
  }

  Checks &checks;
  const char *clause;
  llvm::MapVector<StringRef, Dim> names;
  llvm::MapVector<StringRef, Shape> runs;
  std::vector<Entry> entriesToCheck;
};
} // namespace

SmallVector<StringRef> Matcher::getEntries(StringRef pattern) {
  StringRef inside = pattern;
  if (!inside.consume_front("(") || !inside.consume_back(")")) {
    malformed("expected a pattern in parentheses, not '" + pattern + "'");
    return {};
  }
  SmallVector<StringRef> entries = splitList(inside);
  if (llvm::is_contained(entries, ""))
    malformed("'" + pattern + "' has an empty entry");
  return entries;
}

void Matcher::bindSizes(StringRef text, ArrayRef<Dim> sizes) {
  SmallVector<StringRef> list = splitList(text);
  if (list.size() != sizes.size())
    malformed("it names " + Twine(list.size()) + " sizes, but there are " +
              Twine(sizes.size()));
  for (auto [name, size] : llvm::zip(list, sizes))
    if (!isSymbolName(name) || !names.insert({name, size}).second)
      malformed("'" + name + "' is not a new name");
}

void Matcher::bindRun(StringRef name, const Shape &extents,
                      const std::string &role) {
  if (StringRef stem = name.drop_back(3); !stem.empty() && !isSymbolName(stem))
    malformed("'" + stem + "' is not a name");
  auto [entry, isNew] = runs.insert({name, extents});
  Shape &known = entry->second;
  if (isNew)
    return;
  if (!known.hasRank() || !extents.hasRank()) {
    checks.giveUp();
    known = known.hasRank() ? known : extents;
    return;
  }
  std::string what = ("'" + name + "' of " + role).str();
  mergeExtents(checks, known,
               checks.withRank(extents, known.size(), what.c_str()));
}

Shape Matcher::bindOperand(StringRef pattern, const Shape &operand,
                           std::string role) {
  if (pattern == "*")
    return operand;
  SmallVector<StringRef> entries = getEntries(pattern);
  size_t runCount = llvm::count_if(entries, isRun);
  if (runCount > 1)
    malformed("a pattern has two runs of axes");
  size_t fixed = entries.size() - runCount;
  if (!requireRankLimit(checks, fixed) || checks.getFailure())
    return operand;

  Shape shape =
      runCount ? operand : checks.withRank(operand, fixed, role.c_str());
  bool isRanked =
      !runCount || (fixed ? hasRankAtLeast(checks, shape, fixed, role.c_str())
                          : shape.hasRank());
  size_t axis = 0;
  for (StringRef entry : entries) {
    if (isRun(entry)) {
      size_t length = isRanked ? shape.size() - fixed : 0;
      bindRun(entry,
              isRanked ? Shape(ArrayRef<Dim>(shape).slice(axis, length))
                       : Shape::unranked(),
              role);
      axis += length;
      continue;
    }
    Dim extent = isRanked ? shape[axis] : Dim::unknown();
    if (entry != "_" && entry != "?") {
      bool binds = isSymbolName(entry) && names.insert({entry, extent}).second;
      entriesToCheck.push_back({entry, extent, role, axis, binds});
    }
    ++axis;
  }
  return shape;
}

Dim Matcher::evaluateEntry(StringRef text) {
  bool isConstant = true;
  auto readName = [&](StringRef name) {
    std::optional<Dim> found = lookUp(name);
    isConstant &= found && found->isConstant();
    return found;
  };
  llvm::Expected<Dim> value = parseDim(text, readName, [&](Dim divisor) {
    requireDivisor(divisor, clause, text);
  });
  if (!value) {
    malformed(llvm::toString(value.takeError()));
    return Dim::unknown();
  }
  if (isConstant && value->isUnknown())
    malformed("'" + text + "' divides by 0");
  return *value;
}

void Matcher::checkEntries(MutableArrayRef<Dim> operand) {
  // Refine the names first, since any occurrence may have the known extent.
  for (const Entry &entry : entriesToCheck)
    if (auto *name = names.find(entry.text); name != names.end())
      name->second = Checks::getBetterKnown(name->second, entry.extent);
  for (const Entry &entry : entriesToCheck) {
    Dim expected = evaluateEntry(entry.text), extent = expected;
    // The occurrence that binds a name has nothing to check if it is unknown.
    if (!entry.binds || !expected.isUnknown())
      extent = checks.same(entry.extent, expected, Label::ExtentExpected,
                           entry.role, entry.axis);
    checks.require(!extent.isConstant() || extent.getConstant() >= 0,
                   Label::ExtentNonNegative, entry.role, entry.axis, extent);
    if (entry.axis < operand.size())
      operand[entry.axis] = extent;
  }
}

void Matcher::checkCondition(StringRef where) {
  if (where.trim().empty())
    return;
  llvm::MapVector<StringRef, Dim> used;
  auto readName = [&](StringRef name) {
    std::optional<Dim> value = lookUp(name);
    if (value)
      used.insert({name, *value});
    return value;
  };
  llvm::Expected<Predicate> holds =
      parsePredicate(where, readName, [&](Dim divisor) {
        requireDivisor(divisor, "where", where);
      });
  if (!holds) {
    checks.require(false, Label::Signature, "where",
                   llvm::toString(holds.takeError()));
    return;
  }
  if (holds->isTrue())
    return;
  std::string values;
  for (auto [name, value] : used)
    values += (values.empty() ? "" : ", ") + name.str() + " is " + value.str();
  checks.require(*holds, Label::Assumed, where.trim(),
                 values.empty() ? "that is false" : values);
}

Shape Matcher::evaluate(StringRef pattern) {
  if (pattern == "*")
    return Shape::unranked();
  Shape result;
  bool isRanked = true;
  for (StringRef entry : getEntries(pattern)) {
    if (!isRun(entry)) {
      Dim extent = entry == "?" ? Dim::unknown() : evaluateEntry(entry);
      if (entry != "?" && !(extent.isUnknown() && isSymbolName(entry)))
        checks.require(extent >= 0, Label::ExtentNonNegative, "the result",
                       result.size(), extent);
      result.push_back(extent);
    } else if (auto *run = runs.find(entry); run != runs.end()) {
      isRanked &= run->second.hasRank();
      llvm::append_range(result, run->second);
    } else {
      malformed("no operand has '" + entry + "'");
    }
    if (!requireRankLimit(checks, result.size()))
      break;
  }
  return isRanked ? result : Shape::unranked();
}

std::vector<Shape> rules::custom(Checks &checks, ArrayRef<Shape> operands,
                                 const SignatureOptions &options) {
  Matcher matcher(checks, "signature");
  auto [inputs, outputs] = options.signature.ltrim().split("->");
  StringRef sizeNames;
  if (inputs.consume_front("["))
    std::tie(sizeNames, inputs) = inputs.split(']');
  SmallVector<StringRef> patterns = splitList(inputs);
  if (!options.signature.contains("->"))
    matcher.malformed("expected '->'");
  else if (patterns.size() != operands.size())
    matcher.malformed("it has " + Twine(patterns.size()) +
                      " operands, but the op has " + Twine(operands.size()));
  matcher.bindSizes(sizeNames, options.sizes);
  if (checks.getFailure())
    return {};

  for (auto [index, pattern, operand] : llvm::enumerate(patterns, operands))
    matcher.bindOperand(pattern, operand, "operand " + std::to_string(index));
  matcher.checkEntries();
  matcher.checkCondition(options.where);
  std::vector<Shape> results;
  for (StringRef pattern : splitList(outputs))
    results.push_back(matcher.evaluate(pattern));
  return results;
}

Shape rules::assume(Checks &checks, const Shape &input, StringRef pattern,
                    StringRef where) {
  Matcher matcher(checks, "shape");
  Shape result = matcher.bindOperand(pattern.trim(), input, "the input");
  matcher.checkEntries(result);
  matcher.checkCondition(where);
  return result;
}
