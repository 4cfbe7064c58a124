//===- Program.cpp - The functions of a module, and their inputs ----------===//

#include "shapecalc/Analysis/Program.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

Program::Program(ModuleOp module) : module(module) {
  collect(module);
  findReferences(module, nullptr);
}

void Program::collect(Operation *container) {
  for (Operation &op : container->getRegion(0).getOps()) {
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && !function.isExternal()) {
      positions[&op] = functions.size();
      functions.push_back({function, {}, function.isPrivate()});
    } else if (op.hasTrait<OpTrait::SymbolTable>()) {
      collect(&op);
    }
  }
}

void Program::findReferences(Operation *container, Function *caller) {
  // Most ops have one of a few names, and no way to refer to a symbol.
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

static FailureOr<llvm::MapVector<StringRef, int64_t>>
parseBindings(StringRef text, Location location) {
  llvm::MapVector<StringRef, int64_t> bindings;
  for (StringRef entry : llvm::split(text, ',')) {
    if (entry.trim().empty())
      continue;
    auto [name, number] = entry.rsplit('=');
    int64_t size;
    if (name.trim().empty() || number.trim().getAsInteger(10, size) || size < 0)
      return emitError(location)
             << "'bind' has '" << entry.trim()
             << "', but expects NAME=SIZE, with a size from 0 to 2^63 - 1";
    if (bindings.insert({name.trim(), size}).first->second != size)
      return emitError(location)
             << "'bind' gives '" << name.trim() << "' two sizes";
  }
  return bindings;
}

LogicalResult Program::applyBind(StringRef bind, ArrayRef<Function *> entries) {
  Location location = entries.front()->op.getLoc();
  auto bindings = parseBindings(bind, location);
  if (failed(bindings))
    return failure();

  llvm::SetVector<StringAttr> names;
  for (Function *function : entries) {
    SmallVector<Shape> shapes(function->op.getNumArguments());
    bool isBound = false;
    for (const InputSize &input :
         getInputSizes(function->op, function->argumentTypes)) {
      if (!input.axis)
        continue;
      Dim &extent =
          shapes[input.argument.getArgNumber()].emplace_back(input.size);
      if (!input.name.empty())
        names.insert(StringAttr::get(module.getContext(), input.name));
      const auto *binding = bindings->find(input.name);
      if (binding == bindings->end())
        continue;
      if ((extent != binding->second).isTrue())
        return emitError(function->op.getLoc())
               << "'bind' gives '" << input.name << "' the size "
               << binding->second << ", but it is fixed at " << extent.str();
      extent = binding->second;
      isBound = true;
    }
    if (!isBound)
      continue;
    function->argumentTypes.resize(shapes.size());
    for (auto [type, declared, shape] : llvm::zip_equal(
             function->argumentTypes, function->op.getArgumentTypes(), shapes))
      if (!shape.empty())
        type = refineType(type ? type : declared, shape);
  }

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
                                  StringRef entry) {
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
    // Functions that others call are helpers, if that leaves one.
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
  return applyBind(bind, entries);
}
