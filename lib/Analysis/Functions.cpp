//===- Functions.cpp - Arguments, calls and returns -----------------------===//

#include "Interpreter.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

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
  if (!names)
    return shape;
  if (!shape.hasRank())
    shape = Shape::filled(names.getEntries().size(), Dim::unknown());
  for (auto [extent, entry] : llvm::zip(shape, names.getEntries()))
    if (auto constant = dyn_cast_if_present<IntegerAttr>(entry))
      extent = constant.getInt();
  return shape;
}

std::vector<InputSize> shapecalc::getInputSizes(FunctionOpInterface function,
                                                ArrayRef<Type> types) {
  std::vector<InputSize> inputs;
  llvm::StringSet<> used;
  for (BlockArgument argument : function.getArguments()) {
    unsigned index = argument.getArgNumber();
    if (isSizeType(argument.getType()))
      inputs.push_back({argument, std::nullopt, "", Dim::unknown()});
    if (!isa<TensorType>(argument.getType()))
      continue;
    auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
        index, shapeNamesAttrName);
    ArrayRef<Attribute> entries =
        names ? names.getEntries() : ArrayRef<Attribute>();
    for (auto [axis, extent] :
         llvm::enumerate(getStatedShape(function, index, types))) {
      auto name = axis < entries.size()
                      ? dyn_cast_if_present<StringAttr>(entries[axis])
                      : nullptr;
      inputs.push_back(
          {argument, int64_t(axis), name ? name.str() : "", extent});
      if (name)
        used.insert(name);
    }
  }
  for (InputSize &input : inputs)
    if (input.name.empty() && input.size.isUnknown())
      input.name = takeUnusedName(
          "arg" + std::to_string(input.argument.getArgNumber()) +
              (input.axis ? "_" + std::to_string(*input.axis) : ""),
          used);
  return inputs;
}

/// Expressions must read back in the grammar of reports, whatever the names.
static std::string getSymbolName(StringRef name, llvm::StringSet<> &used) {
  if (isSymbolName(name))
    return name.str();
  std::string identifier(name);
  for (char &c : identifier)
    c = llvm::isAlnum(c) ? c : '_';
  return takeUnusedName(
      isSymbolName(identifier) ? identifier : "_" + identifier, used);
}

/// Requires the axes of one name to agree, and notes their size.
static void bindName(Checks &checks, llvm::StringMap<Dim> &named,
                     const InputSize &input, Dim size) {
  auto [entry, isNew] = named.try_emplace(input.name, size);
  if (!isNew && !input.name.empty())
    checks.same(size, entry->second, Label::ExtentExpected,
                "argument " + std::to_string(input.argument.getArgNumber()),
                *input.axis);
}

void Interpreter::visitRoot(ArrayRef<Type> argumentTypes) {
  inputs = getInputSizes(function, argumentTypes);
  llvm::StringMap<Dim> named;
  llvm::StringSet<> used;
  {
    Call call(*this, function);
    for (const InputSize &input : inputs) {
      used.insert(input.name);
      if (input.size.isConstant())
        bindName(call, named, input, input.size);
    }
    const auto *next = inputs.data();
    for (InputSize &input : inputs) {
      if (!input.size.isUnknown())
        continue;
      auto [entry, isNew] = named.try_emplace(input.name);
      if (isNew)
        entry->second =
            input.axis ? symbols.createSymbol(getSymbolName(input.name, used))
                       : createOpaque(input.argument.getType());
      input.size = entry->second;
    }
    for (BlockArgument argument : function.getArguments()) {
      if (!isFollowed(argument.getType()))
        continue;
      Shape shape = isSizeType(argument.getType())
                        ? Shape{Dim::unknown()}
                        : getStatedShape(function, argument.getArgNumber(),
                                         argumentTypes);
      call.require(shape.size() <= maxRank, Label::RankLimit, shape.size(),
                   maxRank);
      for (Dim &extent : shape)
        extent = next++->size;
      root.shapes[argument] = table.intern(shape);
    }
  }
  results = visitBody(function);
}

SmallVector<const Shape *> Interpreter::visitBody(FunctionOpInterface callee) {
  activeFrames[callee] = frame;
  SmallVector<Exit, 1> exits = visitRegion(callee.getFunctionBody());
  activeFrames.erase(callee);
  llvm::erase_if(exits, [&](const Exit &exit) {
    return exit.terminator->getNumOperands() != callee.getNumResults();
  });

  SmallVector<const Shape *> returned;
  for (auto [index, type] : llvm::enumerate(callee.getResultTypes())) {
    SmallVector<Incoming, 1> incoming;
    if (isFollowed(type))
      for (const Exit &exit : exits)
        incoming.emplace_back(exit.path,
                              lookUp(exit.terminator->getOperand(index)));
    returned.push_back(isFollowed(type) ? join(incoming, type) : nullptr);
  }
  checkRecursion(callee, returned);
  return returned;
}

/// By induction the hope is right if the body then returns no less.
void Interpreter::checkRecursion(FunctionOpInterface callee,
                                 ArrayRef<const Shape *> returned) {
  auto found = loops->recursiveResults.find(callee);
  if (found == loops->recursiveResults.end())
    return;
  SmallVector<Type> types(callee.getResultTypes());
  for (auto [index, type] : llvm::enumerate(types)) {
    if (!isa<TensorType>(type) || loops->distrustsLoops)
      continue;
    Shape shape = *returned[index];
    if (!found->second.empty())
      shape = getCommonShape(shape, getTypeShape(found->second[index]));
    type = refineType(type, shape);
  }
  isStable &= found->second == types;
  found->second = types;
}

void Interpreter::visitRecursiveCall(CallOpInterface call,
                                     FunctionOpInterface callee,
                                     Frame &calleeFrame) {
  giveUp(call);
  for (auto [argument, operand] :
       llvm::zip_equal(callee.getArguments(), call.getArgOperands()))
    if (isa<TensorType>(operand.getType()) &&
        lookUp(operand) != calleeFrame.shapes.at(argument)) {
      changingRecursions.insert(callee);
      return;
    }
  auto [hoped, isNew] = loops->recursiveResults.try_emplace(callee);
  isStable &= !isNew;
  if (!pending)
    pending = table.add(Shape::unranked());
  for (OpResult result : call->getResults())
    if (isa<TensorType>(result.getType()))
      frame->shapes[result] =
          hoped->second.empty()
              ? pending
              : getUnknown(hoped->second[result.getResultNumber()]);
}

/// What the callee's types and names state is required of the call.
void Interpreter::passArguments(CallOpInterface op, FunctionOpInterface callee,
                                Frame &calleeFrame) {
  Call call(*this, op);
  for (auto [argument, operand] :
       llvm::zip_equal(callee.getArguments(), op.getArgOperands())) {
    // What is hoped of a recursive function must hold for all sizes and flags.
    if (!isa<TensorType>(operand.getType()) &&
        loops->recursiveResults.contains(callee))
      continue;
    if (operand.getType().isInteger(1))
      calleeFrame.truths[argument] = getTruth(operand);
    if (!isFollowed(operand.getType()))
      continue;
    const Shape *shape = lookUp(operand);
    if (Shape stated = getStatedShape(callee, argument.getArgNumber(), {});
        stated.hasRank())
      shape = complete(call.withRank(*shape, stated.size(), "each argument"),
                       operand.getType());
    calleeFrame.shapes[argument] = shape;
  }
  llvm::StringMap<Dim> named;
  for (const InputSize &input : getInputSizes(callee)) {
    if (!input.axis)
      continue;
    Dim extent = (*calleeFrame.shapes.at(input.argument))[*input.axis];
    if (input.size.isConstant())
      call.same(extent, input.size, Label::ExtentExpected,
                "argument " + std::to_string(input.argument.getArgNumber()),
                *input.axis);
    bindName(call, named, input, extent);
  }
}

void Interpreter::visitCall(CallOpInterface call) {
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      call.resolveCallableInTable(symbolTables));
  if (!callee || callee.isExternal() ||
      callee.getNumArguments() != call.getArgOperands().size() ||
      callee.getNumResults() != call->getNumResults())
    return visitUpstreamOp(call);
  if (Frame *active = activeFrames.lookup(callee))
    return visitRecursiveCall(call, callee, *active);

  MemoKey key = {callee.getOperation(),
                 table.intern({select(path.taken, 1, 0), path.isCertain})};
  for (Value operand : call.getArgOperands())
    if (isFollowed(operand.getType()))
      key.push_back(lookUp(operand));
    else if (operand.getType().isInteger(1))
      key.push_back(table.intern({select(getTruth(operand), 1, 0)}));

  SmallVector<const Shape *> returned;
  if (const Memo *memo = findMemo(key)) {
    returned.assign(memo->results);
    // What was unknown in that call may be another size in this one.
    for (auto [shape, type] :
         llvm::zip_equal(returned, call->getResultTypes())) {
      if (!shape || !memo->hasNewSymbols)
        continue;
      Shape renewed = *shape;
      for (Dim &extent : renewed)
        extent = extent.isOpaque() ? Dim::unknown() : extent;
      shape = complete(renewed, type);
    }
  } else if (activeFrames.size() > ShapeAnalysis::maxCallDepth ||
             isPastCallLimit) {
    return giveUp(call);
  } else {
    isPastCallLimit = ++timesFollowed[call] >= ShapeAnalysis::maxShapesOfCall ||
                      calledOps > ShapeAnalysis::maxCalledOps;
    size_t opaqueBefore = opaqueCount;
    Frame calleeFrame;
    passArguments(call, callee, calleeFrame);
    llvm::SaveAndRestore enter(frame, &calleeFrame);
    returned = visitBody(callee);
    addMemo(key, returned, opaqueCount != opaqueBefore);
  }
  for (auto [value, shape] : llvm::zip_equal(call->getResults(), returned))
    if (shape && (shape->hasRank() || !isa<RankedTensorType>(value.getType())))
      frame->shapes[value] = shape;
}
