//===- Program.cpp - The functions of a module, and their inputs ----------===//

#include "shapecalc/Analysis/Program.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Support/Assignments.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

Program::Program(ModuleOp module) : module(module) {
  collect(module);
  findReferences(module, nullptr);
}

bool Program::isAnalysed(FunctionOpInterface function) {
  return !function.isExternal() &&
         isa<FunctionType>(function.getFunctionType()) &&
         function.getArguments().size() == function.getNumArguments() &&
         function->getName().getDialectNamespace() != "transform";
}

void Program::collect(Operation *container) {
  for (Operation &op : container->getRegion(0).getOps()) {
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && isAnalysed(function)) {
      positions[&op] = functions.size();
      functions.push_back({function, {}, function.isPrivate()});
    } else if (op.hasTrait<OpTrait::SymbolTable>()) {
      collect(&op);
    }
  }
}

void Program::findReferences(Operation *container, Function *caller) {
  // A cache of the op names that can't refer to a symbol, which is most ops.
  llvm::SmallDenseSet<OperationName, 16> plainNames;
  auto pin = [&](Operation *op, Attribute attributes) {
    attributes.walk<WalkOrder::PreOrder>([&](SymbolRefAttr reference) {
      if (Function *function =
              find(symbols.lookupNearestSymbolFrom(op, reference)))
        function->isPinned = true;
      return WalkResult::skip();
    });
  };
  auto visit = [&](Operation *op) {
    if (!op->getRawDictionaryAttrs().empty())
      pin(op, op->getRawDictionaryAttrs());
    if (plainNames.contains(op->getName()))
      return;
    auto call = dyn_cast<CallOpInterface>(op);
    if (call && caller) {
      caller->hasCalls = true;
      if (Function *callee = find(call.resolveCallableInTable(&symbols)))
        callee->isCalled = true;
    } else if (call || isa<SymbolUserOpInterface>(op) || !op->isRegistered()) {
      pin(op, op->getAttrDictionary());
      if (Attribute properties = op->getPropertiesAsAttribute())
        pin(op, properties);
    } else {
      plainNames.insert(op->getName());
    }
  };
  if (caller)
    return container->walk(visit);
  container->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Function *function = find(op);
    function ? findReferences(op, function) : visit(op);
    return function ? WalkResult::skip() : WalkResult::advance();
  });
}

/// Splits at the commas that are outside brackets, and drops empty entries.
static SmallVector<StringRef> splitList(StringRef text) {
  SmallVector<StringRef> entries;
  size_t start = 0;
  int64_t depth = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth <= 0))
      entries.push_back(text.slice(std::exchange(start, at + 1), at).trim());
    else if (!text.take_front(at + 1).ends_with("->"))
      depth += StringRef("<([{").contains(text[at]) -
               StringRef(">)]}").contains(text[at]);
  }
  llvm::erase(entries, "");
  return entries;
}

LogicalResult Program::applyArgs(StringRef args, Function &function) {
  FunctionOpInterface op = function.op;
  auto refuse = [&] { return emitError(op.getLoc()) << "'args' "; };
  SmallVector<StringRef> texts = splitList(args);
  if (texts.size() > op.getNumArguments())
    return refuse() << "has " << texts.size() << " types, but '" << op.getName()
                    << "' has " << op.getNumArguments() << " arguments";
  function.argumentTypes.resize(op.getNumArguments());
  for (auto [index, text] : llvm::enumerate(texts)) {
    if (text == "_")
      continue;
    Type given = parseType(text, op.getContext()),
         declared = op.getArgumentTypes()[index];
    if (!given)
      return refuse() << "has '" << text << "', which is no type";
    Type stated = declared;
    if (auto names = op.getArgAttrOfType<ShapeNamesAttrInterface>(
            index, shapeNamesAttrName)) {
      Shape shape;
      for (Attribute entry : names.getEntries())
        shape.push_back(isa_and_present<IntegerAttr>(entry)
                            ? cast<IntegerAttr>(entry).getInt()
                            : Dim::unknown());
      stated = refineType(declared, shape);
    }
    if (given != declared &&
        !(isa<TensorType>(given) && isa<TensorType>(declared) &&
          shapecalc::detail::areCompatible(given, stated)))
      return refuse() << "gives argument " << index << " of '" << op.getName()
                      << "' the type " << given << ", which contradicts "
                      << stated;
    function.argumentTypes[index] =
        isa<UnrankedTensorType>(declared)
            ? given
            : refineType(declared, getTypeShape(given));
  }
  return success();
}

using Bindings = llvm::MapVector<StringRef, int64_t>;

static InFlightDiagnostic refuseBinding(Location location, const Twine &entry) {
  return emitError(location)
         << "'bind' has '" << entry
         << "', but expects NAME=SIZE, with a size from 0 to 2^63 - 1";
}

static FailureOr<Bindings> parseBindings(StringRef text, Location location) {
  Bindings bindings;
  for (auto [entry, written, number] : splitAssignments(text)) {
    int64_t size = number == "true";
    if (written.empty() || (number != "true" && number != "false" &&
                            number.getAsInteger(10, size)))
      return refuseBinding(location, entry);
    StringRef name = StringAttr::get(location.getContext(), unquote(written));
    if (bindings.insert({name, size}).first->second != size)
      return emitError(location) << "'bind' gives '" << name << "' two sizes";
  }
  return bindings;
}

/// A report spells `batch size` as `batch_size`, so that may be bound too.
static void addWrittenNames(Bindings &bindings, ArrayRef<InputSize> inputs) {
  auto isWritten = [&](StringRef name) {
    return llvm::any_of(
        inputs, [&](const InputSize &input) { return input.name == name; });
  };
  for (const InputSize &input : inputs) {
    std::string spelling = spellAsSymbol(input.name);
    auto *binding = bindings.find(spelling);
    if (binding == bindings.end() || spelling == input.name ||
        isWritten(spelling))
      continue;
    int64_t size = binding->second;
    bindings.erase(binding);
    bindings.insert(
        {StringAttr::get(input.argument.getContext(), input.name), size});
  }
}

/// Gives values to the scalar inputs that `bindings` names.
static LogicalResult bindScalars(const Bindings &bindings,
                                 Program::Function &function,
                                 llvm::SetVector<StringAttr> &names) {
  for (BlockArgument argument : function.op.getArguments()) {
    std::string name = getScalarInputName(argument);
    if (name.empty())
      continue;
    names.insert(StringAttr::get(argument.getContext(), name));
    const auto *binding = bindings.find(name);
    if (binding == bindings.end())
      continue;
    int64_t value = binding->second;
    Type type = getElementTypeOrSelf(argument);
    unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    if (width == 1 || type.isUnsignedInteger()
            ? value < 0 || !llvm::isUIntN(width, value)
            : width == 0 || !llvm::isIntN(width, value))
      return emitError(function.op.getLoc())
             << "'bind' gives '" << name << "' the value " << value
             << ", which does not fit " << type;
    function.values[name] = value;
  }
  return success();
}

/// Writes the sizes that `bindings` names into the types of the function's
/// tensors. Those of a buffer or an `index` can only be bound as values.
static LogicalResult bindSizes(const Bindings &bindings,
                               Program::Function &function, bool bindsValues,
                               llvm::SetVector<StringAttr> &names) {
  FunctionOpInterface op = function.op;
  auto find = [&](StringRef name) -> std::optional<Dim> {
    const auto *binding = bindings.find(name);
    return binding == bindings.end() ? Dim::unknown() : binding->second;
  };
  SmallVector<Shape> shapes(op.getNumArguments());
  bool isBound = !function.values.empty();
  for (const InputSize &input : getInputSizes(op, function.argumentTypes)) {
    Type type = input.argument.getType();
    bool isInType = isa<TensorType>(type);
    if (!isInType && !(bindsValues && (input.axis || type.isIndex())))
      continue;
    if (!input.name.empty())
      names.insert(StringAttr::get(op.getContext(), input.name));
    Dim size = *find(input.name);
    if (input.axis && (size < 0).isTrue())
      return refuseBinding(op.getLoc(), input.name + "=" + size.str());
    if ((size != input.size).isTrue())
      return emitError(op.getLoc())
             << "'bind' gives '" << input.name << "' the size " << size.str()
             << ", but it is fixed at " << input.size.str();
    isBound |= size.isConstant();
    if (!input.isExtent || !isInType) {
      if (size.isConstant())
        function.values[input.name] = size.getConstant();
      continue;
    }
    if (size.isUnknown() && input.size.isUnknown() && !input.formula.empty())
      size = llvm::expectedToOptional(parseDim(input.formula, find))
                 .value_or(Dim::unknown());
    shapes[input.argument.getArgNumber()].push_back(
        (size >= 0).isTrue() ? size : input.size);
  }
  if (!isBound)
    return success();
  function.argumentTypes.resize(shapes.size());
  for (auto [type, declared, shape] :
       llvm::zip_equal(function.argumentTypes, op.getArgumentTypes(), shapes))
    if (!shape.empty())
      type = refineType(type ? type : declared, shape);
  return success();
}

LogicalResult Program::applyBind(StringRef bind, ArrayRef<Function *> entries,
                                 bool bindsValues) {
  Location location = entries.front()->op.getLoc();
  FailureOr<Bindings> bindings = parseBindings(bind, location);
  if (failed(bindings))
    return failure();

  if (entries.size() == 1)
    addWrittenNames(*bindings, getInputSizes(entries.front()->op));
  llvm::SetVector<StringAttr> names;
  for (Function *function : entries)
    if ((bindsValues && failed(bindScalars(*bindings, *function, names))) ||
        failed(bindSizes(*bindings, *function, bindsValues, names)))
      return failure();

  for (auto [name, size] : *bindings)
    if (!names.contains(StringAttr::get(module.getContext(), name)))
      return emitError(location)
             << "'bind' names '" << name << "', which is no input size; "
             << (names.empty() ? "there are none" : "they are: ")
             << llvm::join(
                    llvm::map_range(
                        names, [](StringAttr one) { return one.getValue(); }),
                    ", ");
  return success();
}

LogicalResult Program::bindInputs(StringRef bind, StringRef args,
                                  StringRef entry, bool bindsValues) {
  if (bind.empty() && args.empty() && entry.empty())
    return success();
  entry.consume_front("@");
  SmallVector<Function *> entries;
  for (Function &function : functions) {
    function.isChosen = !entry.empty() && function.op.getName() == entry;
    if (entry.empty() ? function.isEntry() : function.isChosen)
      entries.push_back(&function);
  }
  if (entries.empty())
    return emitError(module.getLoc())
           << "there is no function "
           << (entry.empty() ? "to give sizes to"
                             : "'" + entry + "' with a body");

  if (!args.empty()) {
    // If some public functions are never called, `args` is for those.
    auto uncalled = llvm::filter_to_vector(entries, [](Function *one) {
      return !one->isCalled && !one->isPrivate;
    });
    ArrayRef<Function *> targets = uncalled.empty() ? entries : uncalled;
    if (targets.size() > 1)
      return emitError(
          targets[1]->op.getLoc(),
          "'args' could be for several functions; choose one with 'entry'");
    if (failed(applyArgs(args, *targets.front())))
      return failure();
  }
  return applyBind(bind, entries, bindsValues);
}
