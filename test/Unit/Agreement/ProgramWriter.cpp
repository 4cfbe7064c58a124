//===- ProgramWriter.cpp - Values, control flow and calls -----------------===//

#include "ProgramWriter.h"
#include "mlir/Parser/Parser.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;
using llvm::formatv;
using std::string;

static string spellType(const Extents &shape, StringRef element,
                        function_ref<bool(size_t)> isStatic) {
  string type = "tensor<";
  for (auto [axis, extent] : llvm::enumerate(shape))
    type += (isStatic(axis) ? std::to_string(extent) : "?") + "x";
  return type + element.str() + ">";
}

static string spellDynamicType(const Extents &shape) {
  return spellType(shape, "f32", [](size_t) { return false; });
}

static string spellUnrankedType(StringRef element = "f32") {
  return formatv("tensor<*x{0}>", element);
}

static string spellStaticType(const Tensor &tensor) {
  return spellType(tensor.shape, tensor.element, [](size_t) { return true; });
}

static string getName(const Tensor &tensor) { return tensor.name; }
static string getType(const Tensor &tensor) { return tensor.type; }
static string declare(const Tensor &tensor) {
  return tensor.name + ": " + tensor.type;
}

static string list(ArrayRef<Tensor> tensors, string (*spell)(const Tensor &)) {
  return llvm::join(llvm::map_range(tensors, spell), ", ");
}

string ProgramWriter::define(const string &expression) {
  string name = createName();
  functions.back().body += "  " + name + " = " + expression + "\n";
  return name;
}

string ProgramWriter::defineConstant(int64_t number) {
  return define(formatv("arith.constant {0} : index", number));
}

Tensor ProgramWriter::cast(const Tensor &value, const string &type) {
  if (value.type == type)
    return value;
  return {define(formatv("tensor.cast {0} to {1}",
                         value.name + " : " + value.type, type)),
          type, value.shape};
}

Tensor ProgramWriter::castToDynamic(const Tensor &value) {
  return cast(value, spellDynamicType(value.shape));
}

size_t ProgramWriter::addVariable(int64_t value) {
  program.variables.push_back(program.witness.size());
  program.witness.push_back(value);
  return program.variables.back();
}

/// Each function passes a new argument of `main` on to the next.
Tensor ProgramWriter::addArgument(Tensor argument,
                                  std::vector<size_t> positions,
                                  const string &attributes) {
  argument.name = createName();
  program.arguments.push_back(std::move(positions));
  mainParameters.push_back(declare(argument) + attributes);
  for (Function &function : functions)
    function.parameters.push_back(argument);
  return argument;
}

Tensor ProgramWriter::addTensorArgument(const Extents &shape, StringRef element,
                                        unsigned dynamicPercent) {
  std::vector<size_t> positions;
  std::vector<string> names;
  for (int64_t extent : shape) {
    auto same = llvm::find_if(program.variables, [&](size_t position) {
      return program.witness[position] == extent &&
             !llvm::is_contained(program.signedVariables, position);
    });
    if (!random->chance(dynamicPercent)) {
      positions.push_back(program.witness.size());
      program.witness.push_back(extent);
      names.push_back(std::to_string(extent));
      continue;
    }
    bool shares = same != program.variables.end() && random->chance(60);
    positions.push_back(shares ? *same : addVariable(extent));
    names.push_back("S" + std::to_string(positions.back()));
  }
  string type = random->chance(3) ? spellUnrankedType(element)
                                  : spellType(shape, element, [&](size_t axis) {
                                      return names[axis].front() != 'S';
                                    });
  string attributes =
      " {shapecalc.shape = #shapecalc.shape<" + llvm::join(names, ", ") + ">}";
  return addArgument({"", type, shape, element.str()}, positions,
                     random->chance(80) ? attributes : "");
}

Tensor ProgramWriter::getEarlierValue() {
  return values[random->below(values.size())];
}

Tensor ProgramWriter::getOperand(const Extents &shape, StringRef element) {
  for (const Tensor &value : values)
    if (value.shape == shape && element == "f32" && random->chance(50))
      return value;
  return addTensorArgument(shape, element, random->pick({0, 0, 25, 60}));
}

/// Any extent in scope, whose value for the witness is left in `extent`.
string ProgramWriter::readExtent(int64_t &extent) {
  Tensor value = getEarlierValue();
  if (value.shape.empty())
    return defineConstant(extent = 1);
  size_t axis = random->below(value.shape.size());
  extent = value.shape[axis];
  return readExtent(value, axis);
}

string ProgramWriter::getSize(int64_t number) {
  if (!random->chance(15) || number < -(1 << 20) || number > (1 << 20))
    return std::to_string(number);
  string name;
  if (random->chance(20)) {
    name = defineConstant(number);
  } else if (random->chance(15)) {
    program.signedVariables.push_back(addVariable(number));
    name = addArgument({"", "index", {}}, {program.variables.back()}).name;
  } else {
    int64_t extent;
    name = readExtent(extent);
    if (random->chance(25)) {
      name = define(
          formatv("arith.divsi {0}, {1} : index", name, defineConstant(2)));
      extent /= 2;
    }
    if (extent != number)
      name = define(formatv("arith.addi {0}, {1} : index", name,
                            defineConstant(number - extent)));
  }
  witnessSizes += formatv("{0} = arith.constant {1} : index\n", name, number);
  return name;
}

std::optional<std::vector<Extents>>
ProgramWriter::runAtWitness(const string &text, ArrayRef<Tensor> operands) {
  llvm::StringMap<string> parameters;
  for (const Tensor &operand : operands)
    parameters[operand.name] = operand.name + ": " + spellStaticType(operand);
  string source =
      "func.func @probe(" +
      llvm::join(
          llvm::map_range(parameters, [](auto &entry) { return entry.second; }),
          ", ") +
      ") {\n" + witnessSizes + text + "\nreturn\n}";
  auto module = parseSourceString<ModuleOp>(
      source, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!module)
    llvm::reportFatalInternalError("cannot parse " + Twine(source));
  RuleContext rule;
  module->walk([&](ShapeRuleOpInterface op) { rule.run(op); });
  if (rule.getFailure())
    return std::nullopt;
  std::vector<Extents> shapes;
  for (const RuleContext::Result &result : rule.getResults())
    shapes.push_back(result.shape.getExtents());
  return shapes;
}

std::optional<Tensor> ProgramWriter::addOp(const string &op,
                                           ArrayRef<Tensor> operands,
                                           const string &clauses,
                                           size_t resultCount) {
  std::vector<Tensor> results(resultCount);
  for (auto [index, result] : llvm::enumerate(results)) {
    result = {createName(), "", operands.front().shape};
    if (index && StringRef(clauses).contains("with_indices"))
      result.element = "i64";
    result.type = spellUnrankedType(result.element);
  }
  auto spell = [&](string (*spellOperand)(const Tensor &)) -> string {
    return formatv("  {0} = shapecalc.{1} {2}{3} : ({4}) -> ({5})\n",
                   list(results, getName), op, list(operands, getName), clauses,
                   list(operands, spellOperand), list(results, getType));
  };
  auto shapes = runAtWitness(spell(spellStaticType), operands);
  witnessSizes.clear();
  if (!shapes && !random->chance(8))
    return std::nullopt;
  for (auto [index, result] : llvm::enumerate(results)) {
    if (shapes)
      result.shape = (*shapes)[index];
    if (result.shape.size() > 6 ||
        llvm::any_of(result.shape, [](int64_t one) { return one > 600; }))
      return std::nullopt;
    if (shapes && !random->chance(8))
      result.type = spellType(result.shape, result.element,
                              [&](size_t) { return random->chance(4); });
  }
  functions.back().body += spell(getType);
  const Tensor &chosen = results[random->below(resultCount)];
  return chosen.element == "f32" ? chosen : results.front();
}

Tensor ProgramWriter::addSteps(Tensor input, int64_t count) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  while (count--) {
    values.push_back(input);
    if (random->chance(8))
      addAssertion();
    if (random->chance(12))
      values.push_back(input = addStockOp(input));
    if (depth < 3 && random->chance(15)) {
      auto add = random->pick({&ProgramWriter::addIf, &ProgramWriter::addLoop,
                               &ProgramWriter::addCall});
      input = (this->*add)(input);
      continue;
    }
    for (ProgramWriter before = *this;; *this = before)
      if (std::optional<Tensor> result = addRandomOp(*this, *random, input)) {
        input = *result;
        break;
      }
  }
  return input;
}

/// The last value of some ops on `input`, and their text.
std::pair<Tensor, string> ProgramWriter::addRegion(const Tensor &input) {
  llvm::SaveAndRestore scope(values);
  string outer = std::exchange(functions.back().body, "");
  Tensor last = addSteps(input, random->between(0, 2));
  return {last, std::exchange(functions.back().body, outer)};
}

static string spellYield(const Tensor &value, const string &type) {
  return formatv("  {0}_out = tensor.cast {1} : {2} to {3}\n"
                 "  scf.yield {0}_out : {3}\n",
                 value.name, value.name, value.type, type);
}

Tensor ProgramWriter::addIf(const Tensor &input) {
  string condition;
  bool holds = random->chance(50);
  if (random->chance(15)) {
    condition = addArgument({"", "i1", {}}, {addVariable(holds)}).name;
  } else {
    int64_t extent;
    string size = readExtent(extent);
    if (random->chance(40)) {
      size = define(
          formatv("arith.remsi {0}, {1} : index", size, defineConstant(2)));
      extent %= 2;
    }
    condition = define(formatv("arith.cmpi {0}, {1}, {2} : index",
                               holds ? random->pick({"eq", "sge", "sle"})
                                     : random->pick({"ne", "sgt", "slt"}),
                               size, defineConstant(extent)));
  }
  auto [first, thenText] = addRegion(input);
  auto [second, elseText] = addRegion(input);
  string type = first.shape.size() == second.shape.size()
                    ? spellDynamicType(first.shape)
                    : spellUnrankedType();
  return {define("scf.if " + condition + " -> " + type + " {\n" + thenText +
                 spellYield(first, type) + "  } else {\n" + elseText +
                 spellYield(second, type) + "  }"),
          type, holds ? first.shape : second.shape};
}

Tensor ProgramWriter::addLoop(const Tensor &input) {
  int64_t trips = random->pick({0, 1, 1, 1, 2, 3});
  string upper = defineConstant(trips);
  if (random->chance(30)) {
    int64_t extent;
    string size = readExtent(extent);
    size = define(formatv("arith.subi {0}, {1} : index", size,
                          defineConstant(extent - trips)));
    upper = define(
        formatv("arith.minsi {0}, {1} : index", size, defineConstant(3)));
  }
  Tensor carried{createName(), spellDynamicType(input.shape), input.shape};
  auto [last, body] = addRegion(carried);
  if (last.shape.size() != input.shape.size())
    last = carried;
  string header =
      formatv("scf.for {0} = {1} to {2} step {3} iter_args({4} = {5}) -> {6}",
              createName(), defineConstant(0), upper, defineConstant(1),
              carried.name, cast(input, carried.type).name, carried.type);
  return {
      define(header + " {\n" + body + spellYield(last, carried.type) + "  }"),
      carried.type, trips ? last.shape : input.shape};
}

Tensor ProgramWriter::addCall(const Tensor &input) {
  Tensor parameter{createName(),
                   random->chance(20) ? spellUnrankedType()
                                      : spellDynamicType(input.shape),
                   input.shape};
  std::vector<Tensor> outerValues = std::exchange(values, {});
  functions.push_back({{parameter}, ""});
  Tensor result = addSteps(parameter, random->between(1, 2));
  Function callee = functions.back();
  functions.pop_back();
  values = outerValues;

  string name = "@f" + parameter.name.substr(1);
  program.text += "func.func private " + name + "(" +
                  list(callee.parameters, declare) + ") -> " + result.type +
                  " {\n" + callee.body + "  return " + result.name + " : " +
                  result.type + "\n}\n";
  auto call = [&](const Tensor &operand) {
    callee.parameters.front() = cast(operand, parameter.type);
    return define(formatv("func.call {0}({1}) : ({2}) -> {3}", name,
                          list(callee.parameters, getName),
                          list(callee.parameters, getType), result.type));
  };
  // A second call makes inference specialise the callee.
  if (Tensor other = getEarlierValue();
      other.shape.size() == input.shape.size() && random->chance(50))
    call(other);
  result.name = call(input);
  return result;
}

RandomProgram ProgramWriter::write() {
  functions.emplace_back();
  Extents shape(random->pick({1, 2, 3, 3, 4, 4, 4, 4, 5}));
  for (int64_t &extent : shape)
    extent = random->pick({1, 2, 3, 4, 4, 5, 6, 7, 8, 8, 9, 12, 16});
  Tensor result =
      addSteps(addTensorArgument(shape, "f32", random->pick({20, 70, 70, 100})),
               random->between(1, 6));
  program.text += "func.func @main(" + llvm::join(mainParameters, ", ") +
                  ") -> " + result.type + " {\n" + functions.back().body +
                  "  return " + result.name + " : " + result.type + "\n}\n";
  return program;
}

RandomProgram shapecalc::test::generateProgram(Random &random,
                                               MLIRContext &context) {
  return ProgramWriter(random, context).write();
}

std::vector<Extents> RandomProgram::sampleArguments(Random &random,
                                                    unsigned changes,
                                                    bool allowsHuge) const {
  Extents sizes = witness;
  while (changes-- && !variables.empty()) {
    size_t position = variables[random.below(variables.size())];
    int64_t &size = sizes[position];
    if (allowsHuge)
      size = random.pick<int64_t>({1, 3}) *
                 (int64_t(1) << random.pick({31, 32, 61})) +
             random.between(-1, 1);
    else
      size =
          random.pick({random.between(0, 3), random.between(0, 40), size * 2,
                       size + random.between(1, 4),
                       size - std::min<int64_t>(size, random.between(1, 3))});
    if (allowsHuge && random.chance(25))
      size = INT64_MAX - random.between(0, 2);
    if (llvm::is_contained(signedVariables, position) && random.chance(15))
      size = -size;
  }
  std::vector<Extents> sample;
  for (const std::vector<size_t> &positions : arguments)
    sample.push_back(Extents(llvm::map_range(
        positions, [&](size_t position) { return sizes[position]; })));
  return sample;
}
