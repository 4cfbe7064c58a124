//===- ConstantSweep.cpp - Inference where every size is a constant -------===//

#include "Refinement.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

using namespace mlir;
using namespace mlir::shapecalc;

static bool isSettled(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return !tensor ||
         (tensor.hasStaticShape() && tensor.getRank() <= int64_t(maxRank));
}

namespace {
class ConstantSweep {
public:
  bool run(FunctionOpInterface function, ArrayRef<Type> argumentTypes);
  void undo() {
    for (auto [value, type] : oldTypes)
      value.setType(type);
  }

private:
  bool visit(Operation *op);
  void setType(Value value, Type type) {
    if (type == value.getType())
      return;
    oldTypes.emplace_back(value, value.getType());
    value.setType(type);
  }

  std::vector<std::pair<Value, Type>> oldTypes;
  llvm::BumpPtrAllocator allocator;
  /// Networks repeat their layers, and finding a type costs more than a rule.
  DenseMap<ArrayRef<const void *>, ArrayRef<Type>> answers;
};
} // namespace

bool ConstantSweep::visit(Operation *op) {
  auto ruled = dyn_cast<ShapeRuleOpInterface>(op);
  if (!ruled)
    return op->hasTrait<OpTrait::ConstantLike>() &&
           llvm::all_of(op->getResultTypes(), isSettled);

  Attribute ruleKey = ruled.getShapeRuleKey();
  SmallVector<const void *, 8> key = {op->getName().getAsOpaquePointer(),
                                      ruleKey.getAsOpaquePointer()};
  for (Value operand : op->getOperands()) {
    Type type = operand.getType();
    key.push_back(isa<RankedTensorType>(type) ? type.getAsOpaquePointer()
                                              : operand.getAsOpaquePointer());
  }
  for (Type type : op->getResultTypes())
    key.push_back(type.getAsOpaquePointer());

  ArrayRef<Type> types = answers.lookup(key);
  SmallVector<Type, 1> found;
  if (types.empty()) {
    // An op that only has a model may verify more than its rule does.
    RuleContext rule;
    if (!op->hasTrait<VerifiedByShapeRule>() || op->getNumRegions() != 0 ||
        !rule.run(ruled))
      return false;
    for (auto [type, result] :
         llvm::zip_equal(op->getResultTypes(), rule.getResults()))
      found.push_back(refineType(type, result.shape));
    if (!llvm::all_of(found, isSettled))
      return false;
    types = found;
    if (ruleKey)
      answers.try_emplace(ArrayRef(key).copy(allocator), types.copy(allocator));
  }
  for (auto [result, type] : llvm::zip_equal(op->getResults(), types))
    setType(result, type);
  return true;
}

bool ConstantSweep::run(FunctionOpInterface function,
                        ArrayRef<Type> argumentTypes) {
  Block &body = function.front();
  if (!function.getFunctionBody().hasOneBlock() || body.empty() ||
      !body.back().hasTrait<OpTrait::ReturnLike>())
    return false;
  for (auto [argument, type] : llvm::zip(body.getArguments(), argumentTypes))
    if (type)
      setType(argument, type);
  if (!llvm::all_of(body.getArgumentTypes(), isSettled))
    return false;

  llvm::StringMap<Dim> named;
  for (const InputSize &input : getInputSizes(function))
    if (input.axis && !input.name.empty() &&
        !named.try_emplace(input.name, input.size).first->second.is(input.size))
      return false;

  for (Operation &op : body.without_terminator())
    if (!visit(&op))
      return false;
  function.setType(function.cloneTypeWith(body.getArgumentTypes(),
                                          body.back().getOperandTypes()));
  return true;
}

bool shapecalc::refineByConstants(FunctionOpInterface function,
                                  ArrayRef<Type> argumentTypes) {
  ConstantSweep sweep;
  if (sweep.run(function, argumentTypes))
    return true;
  sweep.undo();
  return false;
}
