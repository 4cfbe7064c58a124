//===- Executor.cpp - Runs a function on shapes alone ---------------------===//

#include "Executor.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

/// Scalars are held as their bits, in words.
static Attribute toAttribute(Type type, const Extents &words) {
  if (type.isF64())
    return FloatAttr::get(type, llvm::bit_cast<double>(words.front()));
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return IntegerAttr::get(type,
                          APInt(width, llvm::to_vector_of<uint64_t>(words)));
}

/// Leaves the meaning of `arith` ops to their folders.
static std::optional<Extents> foldScalar(Operation *op,
                                         ArrayRef<Extents> operands) {
  // Folders may change their op, and look at what defines its operands.
  Block standIns;
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<Attribute> constants;
  for (auto [use, bits] : llvm::zip_equal(copy->getOpOperands(), operands)) {
    constants.push_back(toAttribute(use.get().getType(), bits));
    use.set(standIns.addArgument(use.get().getType(), op->getLoc()));
  }
  SmallVector<OpFoldResult> folded;
  if (failed(copy->fold(constants, folded)) || folded.empty())
    return std::nullopt;
  Attribute result = dyn_cast<Attribute>(folded.front());
  if (auto operand = dyn_cast<Value>(folded.front()))
    result = constants[cast<BlockArgument>(operand).getArgNumber()];
  if (auto real = dyn_cast<FloatAttr>(result))
    return Extents{llvm::bit_cast<int64_t>(real.getValueAsDouble())};
  APInt bits = cast<IntegerAttr>(result).getValue();
  bits = bits.sext(llvm::alignTo(bits.getBitWidth(), 64));
  return Extents(bits.getRawData(), bits.getRawData() + bits.getNumWords());
}

Executor::Executor(func::FuncOp function, ArrayRef<Extents> arguments,
                   Observer observer)
    : observer(observer) {
  results = run(function.getBody(), arguments).value_or(List());
}

std::nullopt_t Executor::stop(Operation *op, Outcome reason) {
  lastOp = op;
  outcome = reason;
  return std::nullopt;
}

bool Executor::bind(Operation *op, ValueRange targets,
                    ArrayRef<Extents> contents) {
  for (auto [target, content] : llvm::zip_equal(targets, contents)) {
    auto type = dyn_cast<RankedTensorType>(target.getType());
    if (type && failed(verifyCompatibleShape(type.getShape(), content))) {
      stop(op, Outcome::Refused);
      return false;
    }
    values[target] = content;
  }
  return true;
}

std::optional<Executor::List> Executor::run(Region &region,
                                            ArrayRef<Extents> arguments) {
  if (region.empty())
    return List();
  if (!bind(region.getParentOp(), region.getArguments(), arguments))
    return std::nullopt;
  for (Operation &op : region.front()) {
    List operands;
    for (Value operand : op.getOperands())
      operands.push_back(lookUp(operand));
    if (op.hasTrait<OpTrait::IsTerminator>())
      return operands;
    std::optional<List> contents = evaluate(&op, operands);
    bool isValid = contents && bind(&op, op.getResults(), *contents);
    if (observer && (isValid || lastOp == &op))
      observer(*this, &op, isValid);
    if (!isValid)
      break;
  }
  return std::nullopt;
}

std::optional<Executor::List> Executor::applyRule(Operation *op) {
  struct Context : RuleContext {
    explicit Context(Executor &executor) : executor(executor) {}
    Shape getShape(Value tensor) override {
      return ArrayRef(executor.lookUp(tensor));
    }
    Dim getSize(Value size) override { return executor.lookUp(size).front(); }
    Executor &executor;
  } context(*this);
  if (!context.run(cast<ShapeRuleOpInterface>(op)))
    return stop(op, Outcome::Refused);
  List shapes;
  for (const RuleContext::Result &result : context.getResults()) {
    if (!result.shape.isStatic())
      return stop(op, Outcome::Undefined);
    shapes.push_back(result.shape.getExtents());
  }
  return shapes;
}

std::optional<Executor::List> Executor::evaluate(Operation *op,
                                                 const List &operands) {
  if (isa<tensor::CastOp, bufferization::AllocTensorOp>(op))
    return operands;
  if (isa<tensor::RankOp>(op))
    return List{{int64_t(operands[0].size())}};
  if (isa<tensor::DimOp>(op)) {
    if (size_t axis = operands[1].front(); axis < operands[0].size())
      return List{{operands[0][axis]}};
    return stop(op, Outcome::Undefined);
  }
  if (isa<cf::AssertOp>(op)) {
    if (operands[0].front() & 1)
      return List();
    return stop(op, Outcome::Asserted);
  }
  if (auto call = dyn_cast<func::CallOp>(op))
    return run(cast<func::FuncOp>(call.resolveCallable()).getBody(), operands);
  if (isa<scf::IfOp>(op))
    return run(op->getRegion(operands[0].front() & 1 ? 0 : 1), {});
  if (isa<arith::SelectOp>(op))
    return List{operands[operands[0].front() & 1 ? 1 : 2]};
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    constexpr int64_t maxBound = 1 << 12;
    if (operands[1].front() > maxBound)
      return stop(op, Outcome::TooLong);
    std::optional<List> carried = List(operands.begin() + 3, operands.end());
    for (int64_t index = operands[0].front();
         carried && index < operands[1].front(); index += operands[2].front()) {
      carried->insert(carried->begin(), Extents{index});
      carried = run(loop.getRegion(), *carried);
    }
    return carried;
  }
  if (auto empty = dyn_cast<tensor::EmptyOp>(op)) {
    Extents shape(empty.getType().getShape());
    auto size = operands.begin();
    for (int64_t &extent : shape)
      extent = ShapedType::isDynamic(extent) ? size++->front() : extent;
    if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
      return stop(op, Outcome::Refused);
    return List{shape};
  }
  if (isa<ShapeRuleOpInterface>(op))
    return applyRule(op);
  if (op->hasTrait<OpTrait::ConstantLike>())
    if (auto type = dyn_cast<TensorType>(op->getResult(0).getType()))
      return List{Extents(type.getShape())};
  if (!isa<arith::ArithDialect, affine::AffineDialect>(op->getDialect()))
    llvm::reportFatalInternalError("cannot run " +
                                   op->getName().getStringRef());
  if (std::optional<Extents> bits = foldScalar(op, operands))
    return List{*bits};
  return stop(op, Outcome::Undefined);
}
