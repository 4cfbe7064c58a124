//===- ResultEmitter.cpp - The sizes of an op's results as IR -------------===//

#include "ResultEmitter.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::shapecalc;
using Source = LocalShapes::Source;

/// The extents of other ops' results that `extent` is computed from.
static SmallVector<Source> getComputedSources(Dim extent,
                                              const LocalShapes &rule) {
  SmallVector<Source> sources;
  for (Dim symbol : getSymbols(extent))
    if (Source source = rule.getSource(symbol);
        source.kind == Source::Extent &&
        source.value.getDefiningOp<ShapeRuleOpInterface>())
      sources.push_back(source);
  return sources;
}

static bool forks(const LocalShapes &rule) {
  return llvm::any_of(rule.getResults(),
                      [&](const RuleContext::Result &result) {
                        return llvm::any_of(result.shape, [&](Dim extent) {
                          return getComputedSources(extent, rule).size() > 1;
                        });
                      });
}

ResultEmitter::ResultEmitter(Operation *op, const LocalShapes &rule,
                             OpBuilder &builder, ValueRange operands)
    : rule(rule), builder(builder), location(op->getLoc()),
      local(rule.createEmitter(builder, operands)),
      followsProducers(llvm::equal(operands, op->getOperands()) &&
                       forks(rule)) {}

Value ResultEmitter::emit(Dim extent) {
  if (!followsProducers)
    return local.emitValue(extent);
  for (Source source : getComputedSources(extent, rule))
    resolve({source.value, source.axis});
  return emitResolved(extent, rule);
}

const LocalShapes *ResultEmitter::getRule(Value tensor) {
  auto producer = tensor.getDefiningOp<ShapeRuleOpInterface>();
  std::unique_ptr<LocalShapes> &known = rules[producer];
  if (!known)
    known = std::make_unique<LocalShapes>(producer);
  return known->isValid() ? known.get() : nullptr;
}

// Emits the extent `root` and those that it needs. It uses a worklist, because
// recursion would overflow the stack on a deep network.
void ResultEmitter::resolve(Axis root) {
  SmallVector<Axis> pending = {root};
  while (!pending.empty()) {
    auto [tensor, axis] = pending.back();
    const LocalShapes *producer = getRule(tensor);
    Dim extent = Dim::unknown();
    if (producer) {
      const Shape &shape =
          producer->getResultShape(cast<OpResult>(tensor).getResultNumber());
      if (axis < int64_t(shape.size()))
        extent = shape[axis];
    }
    if (resolved.try_emplace({tensor, axis}).second && extent.isSymbolic()) {
      for (Source source : getComputedSources(extent, *producer))
        if (!resolved.contains({source.value, source.axis}))
          pending.emplace_back(source.value, source.axis);
      continue;
    }
    if (!resolved.at({tensor, axis}) && DimEmitter::canEmit(extent))
      resolved[{tensor, axis}] = emitResolved(extent, *producer);
    pending.pop_back();
  }
}

Value ResultEmitter::emitResolved(Dim extent, const LocalShapes &owner) {
  DimEmitter direct = owner.createEmitter(builder);
  DimEmitter emitter(builder, location, [&](Dim symbol) {
    Source source = owner.getSource(symbol);
    Value known = source.kind == Source::Extent
                      ? resolved.lookup({source.value, source.axis})
                      : Value();
    return known ? known : direct.emitValue(symbol);
  });
  return emitter.emitValue(extent);
}
