//===- Calculate.cpp - Formulas and single ops in the C API ---------------===//

#include "shapecalc-c/Calculate.h"
#include "Error.h"
#include "shapecalc/Rules/Calculate.h"
#include "shapecalc/Rules/Convolution.h"
#include "shapecalc/Rules/Image.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Parser.h"
#include "shapecalc/Symbolic/Solver.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::capi;

ShapecalcError shapecalcEvaluate(MlirStringRef formula, intptr_t numSizes,
                                 const ShapecalcSize *sizes,
                                 MlirStringCallback callback, void *userData) {
  // Parse with symbols and substitute afterwards. With numbers, the parser
  // would reject a division by 0 in a `select` branch that is not taken.
  DimContext context;
  Substitution substitute;
  llvm::StringMap<Dim> symbols;
  for (const ShapecalcSize &size : ArrayRef(sizes, numSizes)) {
    Dim symbol = context.createSymbol(unwrap(size.name), Interval());
    symbols[unwrap(size.name)] = symbol;
    substitute.set(symbol, size.value);
  }
  auto lookup = [&](StringRef name) -> std::optional<Dim> {
    auto found = symbols.find(name);
    return found == symbols.end() ? std::nullopt : std::optional(found->second);
  };

  std::string text = "?";
  llvm::Expected<Dim> size = parseDim(unwrap(formula), lookup);
  if (size) {
    text = substitute(*size).str();
  } else if (auto condition = llvm::expectedToOptional(
                 parsePredicate(unwrap(formula), lookup))) {
    llvm::consumeError(size.takeError());
    if (Predicate truth = substitute(*condition); !truth.isUnknown())
      text = truth.isTrue() ? "true" : "false";
  } else {
    return wrapError(size.takeError());
  }
  if (text != "true" && text != "false" &&
      !llvm::all_of(StringRef(text).ltrim('-'), llvm::isDigit))
    return createError("'" + unwrap(formula) +
                       "' divides by 0, or is too large, at these sizes");
  callback(wrap(StringRef(text)), userData);
  return noError;
}

namespace {
/// Reads the arguments of one calculation, and keeps the first error.
class ArgumentReader {
public:
  Shape readList(ShapecalcFormulas list);
  WindowOptions readOptions(const ShapecalcWindowOptions &given,
                            size_t spatialRank);

  std::string error;
  Checks checks;

private:
  void fail(const Twine &message) {
    if (error.empty())
      error = message.str();
  }
  template <typename Mode>
  Mode readMode(MlirStringRef word, StringRef clause,
                ArrayRef<std::pair<StringRef, Mode>> modes) {
    for (const auto &[name, mode] : modes)
      if (unwrap(word) == name)
        return mode;
    if (word.length)
      fail("there is no " + clause + " '" + unwrap(word) + "'");
    return Mode();
  }

  DimContext context;
  llvm::StringMap<Dim> symbols;
};
} // namespace

Shape ArgumentReader::readList(ShapecalcFormulas list) {
  auto lookup = [&](StringRef name) -> std::optional<Dim> {
    auto [entry, isNew] = symbols.try_emplace(name);
    if (isNew)
      entry->second = context.createSymbol(name);
    return entry->second;
  };
  Shape entries;
  for (MlirStringRef text : ArrayRef(list.formulas, list.size)) {
    llvm::Expected<Dim> entry =
        unwrap(text) == "?" ? Dim::unknown() : parseDim(unwrap(text), lookup);
    if (!entry)
      fail("in '" + unwrap(text) + "': " + llvm::toString(entry.takeError()));
    entries.push_back(entry ? checks.fitting(*entry, "an argument") : 1);
  }
  return entries;
}

WindowOptions ArgumentReader::readOptions(const ShapecalcWindowOptions &given,
                                          size_t spatialRank) {
  auto readPerAxis = [&](ShapecalcFormulas list) {
    Shape entries = readList(list);
    return entries.size() == 1 ? Shape::filled(spatialRank, entries.front())
                               : entries;
  };
  WindowOptions options;
  options.window = readPerAxis(given.window);
  options.strides = readPerAxis(given.strides);
  options.dilations = readPerAxis(given.dilations);
  options.outputPadding = readPerAxis(given.outputPadding);
  options.outputSize = readPerAxis(given.outputSize);
  options.tile = readPerAxis(given.tile);

  Shape low = readPerAxis(given.paddingLow),
        high = readPerAxis(given.paddingHigh);
  if (low.size() != high.size())
    fail("the low and the high padding differ in length");
  for (auto [before, after] : llvm::zip(low, high))
    options.padding.emplace_back(before, after);
  options.paddingMode =
      readMode<PaddingMode>(given.paddingMode, "padding",
                            {{"same_upper", PaddingMode::SameUpper},
                             {"same_lower", PaddingMode::SameLower}});
  options.rounding = readMode<Rounding>(given.rounding, "rounding",
                                        {{"floor", Rounding::Floor},
                                         {"ceil", Rounding::Ceil},
                                         {"ceil_all", Rounding::CeilAll}});
  if (given.dataLayout.length)
    options.dataLayout = unwrap(given.dataLayout);
  if (given.kernelLayout.length)
    options.kernelLayout = unwrap(given.kernelLayout);
  options.groups = given.groups ? *given.groups : 1;
  return options;
}

/// How many axes a list of one entry stands for.
static size_t countSpatialAxes(ShapecalcRule rule, size_t inputRank,
                               const ShapecalcWindowOptions &options) {
  if (rule == ShapecalcRuleWinogradOutput)
    return options.outputSize.size;
  MlirStringRef layout = rule == ShapecalcRuleWinogradFilter
                             ? options.kernelLayout
                             : options.dataLayout;
  size_t rank = layout.length ? Layout(unwrap(layout)).getSpatialRank() : 0;
  return rank ? rank : std::max<size_t>(inputRank, 3) - 2;
}

static Shape applyRule(ShapecalcRule rule, Checks &checks, const Shape &input,
                       const Shape &filter, const WindowOptions &options) {
  switch (rule) {
  case ShapecalcRuleConv:
    return rules::conv(checks, input, filter, std::nullopt, options);
  case ShapecalcRuleConvTranspose:
    return rules::convTranspose(checks, input, filter, std::nullopt, options);
  case ShapecalcRulePool:
    return rules::pool(checks, input, options);
  case ShapecalcRuleIm2col:
    return rules::im2col(checks, input, options);
  case ShapecalcRuleWinogradInput:
    return rules::winogradInput(checks, input, options);
  case ShapecalcRuleWinogradFilter:
    return rules::winogradFilter(checks, input, options);
  case ShapecalcRuleWinogradOutput:
    return rules::winogradOutput(checks, input, options);
  }
  return Shape::unranked();
}

ShapecalcError shapecalcCalculate(ShapecalcRule rule, ShapecalcFormulas input,
                                  ShapecalcFormulas filter,
                                  const ShapecalcWindowOptions *options,
                                  MlirStringCallback onExtent, void *userData) {
  ArgumentReader reader;
  Shape inputShape = reader.readList(input);
  Shape filterShape = reader.readList(filter);
  WindowOptions window = reader.readOptions(
      *options, countSpatialAxes(rule, input.size, *options));
  if (!reader.error.empty())
    return createError(reader.error);

  Checks &checks = reader.checks;
  shapecalc::detail::checkOperand(checks, inputShape);
  shapecalc::detail::checkOperand(checks, filterShape);
  Shape result = checks.getFailure()
                     ? Shape()
                     : applyRule(rule, checks, inputShape, filterShape, window);
  if (llvm::Error error = shapecalc::detail::finish(checks, result).takeError())
    return wrapError(std::move(error));

  ArrayRef<Condition> open = checks.getOpenConditions();
  Solver solver(llvm::map_to_vector(
      open, [](const Condition &condition) { return condition.predicate; }));
  if (solver.acceptsNothing())
    return wrapError(llvm::make_error<ShapeError>(
        open[*llvm::max_element(solver.getConditions().front().causes)]));
  for (Dim extent : result)
    onExtent(wrap(StringRef(solver.simplify(extent).str())), userData);
  return noError;
}
