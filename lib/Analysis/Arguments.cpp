//===- Arguments.cpp - Input sizes, and the arguments of calls ------------===//

#include "Interpreter.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Interfaces/Buffers.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

static std::string takeUnusedName(std::string name, llvm::StringSet<> &used) {
  std::string unused = name;
  for (size_t count = used.size(); !used.insert(unused).second; ++count)
    unused = name + "_" + std::to_string(count);
  return unused;
}

/// The shape that an argument has by its type and by its names.
static Shape getStatedShape(FunctionOpInterface function, unsigned index,
                            ArrayRef<Type> types) {
  Type given = index < types.size() ? types[index] : Type();
  Shape shape =
      getTypeShape(given ? given : function.getArgument(index).getType());
  auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
      index, shapeNamesAttrName);
  if (!names || function.getArgument(index).getType().isIndex())
    return shape;
  if (!shape.hasRank())
    shape = Shape::filled(names.getEntries().size(), Dim::unknown());
  for (auto [extent, entry] : llvm::zip(shape, names.getEntries()))
    if (auto constant = dyn_cast_if_present<IntegerAttr>(entry))
      extent = constant.getInt();
  return shape;
}

static ArgumentInfo getArgumentInfo(FunctionOpInterface function,
                                    unsigned index) {
  ArgumentInfo info;
  for (NamedAttribute attribute : function.getArgAttrs(index))
    if (const auto *dialect = dyn_cast_if_present<RuleDialectInterface>(
            attribute.getNameDialect()))
      dialect->describeArgument(attribute, info);
  return info;
}

/// Adds an input size for each name that occurs only in formulas, such as the
/// `h` of an extent `2 * h`.
static void addNamesOfFormulas(std::vector<InputSize> &inputs,
                               llvm::StringSet<> &used) {
  std::vector<InputSize> all;
  for (const InputSize &input : inputs) {
    auto add = [&](StringRef name) {
      if (used.insert(name).second)
        all.push_back({input.argument, input.axis, name.str(), Dim::unknown(),
                       /*isExtent=*/false});
      return Dim::unknown();
    };
    // The analysis reports a formula that is malformed.
    if (!input.formula.empty())
      llvm::consumeError(parseDim(input.formula, add).takeError());
    all.push_back(input);
  }
  inputs = std::move(all);
}

/// Evaluates the formula of an extent, and requires it to match any bound
/// value.
static Dim evaluateFormula(Findings &findings, const InputSize &input) {
  std::string role =
      "argument " + std::to_string(input.argument.getArgNumber());
  llvm::Expected<Dim> extent = parseDim(
      input.formula,
      [&](StringRef name) { return findings.findInputSize(name); },
      [&](Dim divisor) {
        findings.require(divisor != 0, Label::Asserted, "divides by 0");
      });
  if (!extent) {
    findings.require(false, Label::Signature, input.formula,
                     llvm::toString(extent.takeError()));
    return Dim::unknown();
  }
  findings.require(*extent >= 0, Label::ExtentNonNegative, role, *input.axis,
                   *extent);
  Dim bound = findings.findInputSize(input.name).value_or(input.size);
  if (!bound.isConstant())
    return *extent;
  return findings.same(bound, *extent, Label::ExtentExpected, role,
                       *input.axis);
}

std::vector<InputSize> shapecalc::getInputSizes(FunctionOpInterface function,
                                                ArrayRef<Type> types) {
  std::vector<InputSize> inputs;
  llvm::StringSet<> used;
  for (BlockArgument argument : function.getArguments()) {
    unsigned index = argument.getArgNumber();
    auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
        index, shapeNamesAttrName);
    ArrayRef<Attribute> entries =
        names ? names.getEntries() : ArrayRef<Attribute>();
    if (isSizeType(argument.getType())) {
      StringRef name =
          entries.empty() ? "" : cast<StringAttr>(entries[0]).getValue();
      inputs.push_back({argument, std::nullopt, name.str(), Dim::unknown()});
      used.insert(name);
    }
    if (!isa<TensorType, BaseMemRefType>(argument.getType()))
      continue;
    ArgumentInfo info = getArgumentInfo(function, index);
    for (auto [axis, extent] :
         llvm::enumerate(getStatedShape(function, index, types))) {
      auto name = axis < entries.size()
                      ? dyn_cast_if_present<StringAttr>(entries[axis])
                      : nullptr;
      inputs.push_back(
          {argument, int64_t(axis), name ? name.str() : "", extent});
      if (axis < info.formulas.size())
        inputs.back().formula = info.formulas[axis];
      if (name)
        used.insert(name);
    }
  }
  addNamesOfFormulas(inputs, used);
  for (InputSize &input : inputs) {
    if (!input.name.empty() || !input.size.isUnknown())
      continue;
    std::string name = "arg" + std::to_string(input.argument.getArgNumber());
    if (input.axis)
      name += "_" + std::to_string(*input.axis);
    else if (StringRef own = getValueName(input.argument); !own.empty())
      name = own;
    input.name = takeUnusedName(name, used);
  }
  return inputs;
}

std::string shapecalc::spellAsSymbol(StringRef name) {
  std::string identifier(name);
  for (char &c : identifier)
    c = llvm::isAlnum(c) ? c : '_';
  return isSymbolName(identifier) ? identifier : "_" + identifier;
}

/// A unique identifier for `name`, so that printed formulas can be parsed
/// again.
static std::string getSymbolName(StringRef name, llvm::StringSet<> &used) {
  return isSymbolName(name) ? name.str()
                            : takeUnusedName(spellAsSymbol(name), used);
}

/// Records the size of a name, or requires `size` to equal the recorded one.
static void bindName(Checks &checks, llvm::StringMap<Dim> &named,
                     const InputSize &input, Dim size) {
  auto [entry, isNew] = named.try_emplace(input.name, size);
  if (!isNew && !input.name.empty())
    checks.same(size, entry->second, Label::ExtentExpected,
                "argument " + std::to_string(input.argument.getArgNumber()),
                input.axis.value_or(0));
}

std::string shapecalc::getScalarInputName(BlockArgument argument) {
  // An `index` is one of the input sizes.
  if (argument.getType().isIndex())
    return "";
  auto tensor = dyn_cast<RankedTensorType>(argument.getType());
  if (!(tensor ? tensor.getElementType() : argument.getType()).isIntOrIndex() ||
      (tensor && llvm::count(tensor.getShape(), 1) != tensor.getRank()))
    return "";
  StringRef name = getValueName(argument);
  return name.empty() ? "arg" + std::to_string(argument.getArgNumber())
                      : name.str();
}

/// Gives a scalar the value that it is bound to, or else its default.
void Interpreter::setScalarInput(BlockArgument argument, Facts &facts) {
  std::string name = getScalarInputName(argument);
  if (name.empty())
    return;
  std::optional<int64_t> value =
      getArgumentInfo(function, argument.getArgNumber()).defaultValue;
  if (auto bound = options.values.find(name); bound != options.values.end())
    value = bound->second;
  else if (!options.assumesDefaults)
    return;
  else if (value)
    assume(function, "the input '" + name + "' keeps its default value of " +
                         Twine(*value));
  if (!value)
    return;
  facts.elements = {Dim(*value)};
  facts.origin = Origin::Sizes;
}

void Interpreter::setArguments(ArrayRef<Type> argumentTypes) {
  inputs = getInputSizes(function, argumentTypes);
  llvm::StringSet<> used;
  Call call(*this, function);
  for (InputSize &input : inputs) {
    used.insert(input.name);
    auto bound = options.values.find(input.name);
    if (input.size.isUnknown() && bound != options.values.end())
      input.size = bound->second;
    if (input.size.isConstant())
      bindName(call, inputsByName, input, input.size);
  }
  // An `index` may be negative, unless it shares its name with an extent.
  llvm::StringSet<> extents;
  for (const InputSize &input : inputs)
    if (input.axis)
      extents.insert(input.name);
  for (InputSize &input : inputs) {
    if (!input.size.isUnknown() || !input.formula.empty())
      continue;
    auto [entry, isNew] = inputsByName.try_emplace(input.name);
    if (isNew && !input.axis && !input.argument.getType().isIndex())
      entry->second = createOpaque(Interval());
    else if (isNew)
      entry->second = symbols.createSymbol(
          getSymbolName(input.name, used),
          {extents.contains(input.name) ? 0 : Interval::noLower,
           Interval::noUpper});
    input.size = entry->second;
  }
  for (InputSize &input : inputs)
    if (!input.formula.empty())
      input.size = evaluateFormula(call, input);

  const InputSize *next = inputs.data(), *end = next + inputs.size();
  for (BlockArgument argument : function.getArguments()) {
    Facts facts = getTypeFacts(argument.getType());
    facts.origin = Origin::Input;
    for (Facts &item : facts.items)
      item.origin = Origin::Input;
    if (argument.getType().isIndex())
      facts.origin = Origin::Sizes;
    else if (isa<BaseMemRefType>(argument.getType()) && mayBeWritten(argument))
      facts.origin = Origin::Data;
    if (isa<TensorType, BaseMemRefType>(argument.getType()))
      facts.shape =
          getStatedShape(function, argument.getArgNumber(), argumentTypes);
    call.require(facts.shape.size() <= maxRank, Label::RankLimit,
                 facts.shape.size(), maxRank);
    for (; next != end && next->argument == argument; ++next)
      if (!next->axis)
        facts.elements = {next->size};
      else if (next->isExtent)
        facts.shape[*next->axis] = next->size;
    setScalarInput(argument, facts);
    if (argument.getArgNumber() < options.arguments.size()) {
      const auto &[type, elements] = options.arguments[argument.getArgNumber()];
      facts.type = type;
      if (facts.countIfSmall() == int64_t(elements.size())) {
        facts.elements = elements;
        facts.origin = Origin::Constants;
      }
    }
    set(argument, complete(std::move(facts), argument.getType()));
  }
  llvm::erase_if(inputs,
                 [](const InputSize &input) { return !input.formula.empty(); });
}

/// Binds the callee's arguments, and requires the operands to match its
/// declared types and size names.
void Interpreter::passArguments(CallOpInterface op, FunctionOpInterface callee,
                                Frame &calleeFrame) {
  Call call(*this, op);
  bool isRecursive = loops->recursiveResults.contains(callee);
  for (auto [argument, operand] :
       llvm::zip_equal(callee.getArguments(), op.getArgOperands())) {
    // A recursive callee is analysed once for all depths, so it gets only the
    // operands' shapes, and not their values.
    if (isRecursive && !isa<TensorType>(operand.getType()))
      continue;
    const Facts *facts = lookUp(operand);
    Shape stated = getStatedShape(callee, argument.getArgNumber(), {});
    if (stated.hasRank() && !stated.getRank().is(facts->shape.getRank()))
      facts =
          complete(call.withRank(facts->shape, stated.size(), "each argument"),
                   operand.getType(), Origin::Data);
    else if (isRecursive && facts != pending)
      facts = complete(facts->shape, operand.getType(), Origin::Data);
    calleeFrame[argument] = facts;
  }
  llvm::StringMap<Dim> named;
  for (const InputSize &input : getInputSizes(callee)) {
    if (!input.axis && !isRecursive)
      bindName(call, named, input,
               getSize(op.getArgOperands()[input.argument.getArgNumber()]));
    if (!input.axis || !input.isExtent || !calleeFrame.contains(input.argument))
      continue;
    Dim extent = calleeFrame.at(input.argument)->shape[*input.axis];
    if (input.size.isConstant())
      call.same(extent, input.size, Label::ExtentExpected,
                "argument " + std::to_string(input.argument.getArgNumber()),
                *input.axis);
    bindName(call, named, input, extent);
  }
}
