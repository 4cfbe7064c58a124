//===- LocalShapes.cpp - One op's rule over its own operands --------------===//

#include "shapecalc/Interfaces/LocalShapes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::shapecalc;

static constexpr Interval extentBounds = {0, Interval::noUpper};

namespace {
/// Derives the sizes of an op's operands from the rules of its nearest
/// producers, assuming that those are valid.
class Producers : public SizeSource {
public:
  explicit Producers(Operation *op);

  Shape getShape(Value tensor) override;
  Dim getSize(Value size) override;
  Dim getExtent(Value tensor, int64_t axis) override {
    return remember(unrankedExtents[{tensor, axis}], extentBounds);
  }

private:
  /// Enough to cover a residual block, while keeping the cost per op constant.
  static constexpr size_t reach = 32;

  struct Call : RuleContext {
    explicit Call(Producers &all) : all(all) { assumeOpenConditions(); }
    Shape getShape(Value tensor) override { return all.getShape(tensor); }
    Dim getSize(Value size) override { return all.getSize(size); }
    Predicate getTruth(Value condition) override {
      Operation *producer = condition.getDefiningOp();
      std::optional<Predicate> truth;
      if (all.unvisited.remove(producer))
        truth = evaluateTruth(producer, *this);
      return truth.value_or(RuleContext::getTruth(condition));
    }
    Producers &all;
  };

  Dim remember(std::optional<Dim> &slot, Interval bounds) {
    return slot ? *slot : slot.emplace(symbols.createOpaque(bounds));
  }
  void setShape(Value tensor, Shape shape);

  DimContext symbols;
  llvm::SmallSetVector<Operation *, reach> unvisited;
  DenseMap<Value, Shape> shapes;
  DenseMap<Value, Dim> sizes;
  DenseMap<std::pair<Value, int64_t>, std::optional<Dim>> unrankedExtents;
};
} // namespace

Producers::Producers(Operation *op) {
  auto addProducersOf = [&](Operation *user) {
    for (Value operand : user->getOperands()) {
      Operation *producer = operand.getDefiningOp();
      auto tensor = dyn_cast<TensorType>(operand.getType());
      if (producer && producer != op && unvisited.size() < reach &&
          !(tensor && tensor.hasStaticShape()) &&
          !producer->hasTrait<OpTrait::ConstantLike>())
        unvisited.insert(producer);
    }
  };
  addProducersOf(op);
  for (size_t next = 0; next < unvisited.size(); ++next)
    addProducersOf(unvisited[next]);
}

void Producers::setShape(Value tensor, Shape shape) {
  // An unranked operand stays unranked even if its producer's rule finds a
  // rank, because the op is verified against its operands' types.
  Shape stated = getTypeShape(tensor.getType());
  if (!stated.hasRank() || stated.size() > maxRank)
    shape = Shape::unranked(symbols.createOpaque(extentBounds));
  else if (!shape.hasRank())
    shape = stated;
  for (Dim &extent : shape)
    if (!DimEmitter::canEmit(extent))
      extent = symbols.createOpaque(extentBounds);
  shapes.try_emplace(tensor, std::move(shape));
}

Shape Producers::getShape(Value tensor) {
  auto producer = tensor.getDefiningOp<ShapeRuleOpInterface>();
  if (producer && unvisited.remove(producer)) {
    Call call(*this);
    if (call.run(producer))
      for (auto [value, result] :
           llvm::zip_equal(producer->getResults(), call.getResults()))
        setShape(value, result.shape);
  }
  if (!shapes.contains(tensor))
    setShape(tensor, Shape::unranked());
  return shapes.at(tensor);
}

Dim Producers::getSize(Value size) {
  if (auto found = sizes.find(size); found != sizes.end())
    return found->second;
  Call call(*this);
  Dim value = call.RuleContext::getSize(size);
  if (Operation *producer = size.getDefiningOp(); unvisited.remove(producer))
    value = evaluateSize(producer, call).value_or(value);
  if (!DimEmitter::canEmit(value))
    value = symbols.createOpaque(Interval());
  return sizes.try_emplace(size, value).first->second;
}

LocalShapes::LocalShapes(ShapeRuleOpInterface op)
    : op(op), producers(std::make_unique<Producers>(op)),
      sizeSource(*producers) {
  assumeOpenConditions();
  resolveInto(&resolved);
  run(op);
}

LocalShapes::LocalShapes(ShapeRuleOpInterface op, SizeSource &source)
    : op(op), sizeSource(source) {
  for (OpOperand &operand : op->getOpOperands())
    operandNumbers.try_emplace(operand.get(), operand.getOperandNumber());
  assumeOpenConditions();
  resolveInto(&resolved);
  run(op);
}

LocalShapes::~LocalShapes() = default;

SmallVector<Dim> LocalShapes::getLimitedSizes() const {
  SmallVector<Dim> sizes = llvm::to_vector(resolved.limitedSizes);
  for (const Result &result : getResults())
    llvm::append_range(sizes, result.shape);
  return sizes;
}

std::string LocalShapes::getName(Dim formula, Source source) {
  if (sizeSource.isOfInputs(formula))
    if (std::string text = formula.str(); text != "?")
      return formula.getKind() == DimKind::Symbol ? text : "(" + text + ")";
  std::string operand =
      "operand " + std::to_string(operandNumbers.lookup(source.value));
  if (source.kind == Source::Extent)
    return "dim(" + operand + ", " + std::to_string(source.axis) + ")";
  return source.kind == Source::Rank ? "rank(" + operand + ")" : operand;
}

Dim LocalShapes::getSymbol(Dim formula, Source source) {
  if (!formula.isSymbolic())
    return formula;
  auto [entry, isNew] = symbolsOfFormulas.try_emplace(formula);
  if (isNew) {
    Interval bounds = formula.getBounds();
    if (source.kind != Source::Size)
      bounds.lower = std::max<int64_t>(bounds.lower, 0);
    entry->second =
        producers ? symbols.createOpaque(bounds)
                  : symbols.createSymbol(getName(formula, source), bounds);
    sources.try_emplace(entry->second, source);
    toSource.set(entry->second, formula);
  }
  return entry->second;
}

Shape LocalShapes::getShape(Value tensor) {
  Shape shape = sizeSource.getShape(tensor);
  if (!shape.hasRank())
    return Shape::unranked(getSymbol(shape.getRank(), {Source::Rank, tensor}));
  for (auto [axis, extent] : llvm::enumerate(shape))
    extent = getSymbol(extent, {Source::Extent, tensor, int64_t(axis)});
  return shape;
}

Dim LocalShapes::getSize(Value size) {
  return getSymbol(sizeSource.getSize(size), {Source::Size, size});
}

Shape LocalShapes::getExtentsAtRank(const Shape &shape, size_t rank) {
  Shape extents = Shape::filled(rank, Dim::unknown());
  auto source = sources.find(shape.getRank());
  if (source == sources.end())
    return extents;
  Value tensor = source->second.value;
  for (int64_t axis = 0; axis < int64_t(rank); ++axis)
    extents[axis] = getSymbol(sizeSource.getExtent(tensor, axis),
                              {Source::Extent, tensor, axis});
  return extents;
}

DimEmitter LocalShapes::createEmitter(OpBuilder &builder,
                                      ValueRange operands) const {
  Location location = op->getLoc();
  return DimEmitter(builder, location, [=, &builder](Dim symbol) -> Value {
    auto [kind, value, axis] = getSource(symbol);
    for (auto [own, given] : llvm::zip(op->getOperands(), operands))
      if (own == value) {
        value = given;
        break;
      }
    if (kind == Source::Extent)
      return builder.createOrFold<tensor::DimOp>(location, value, axis);
    if (kind == Source::Rank)
      return tensor::RankOp::create(builder, location, value);
    if (value.getType().isIndex())
      return value;
    return arith::IndexCastOp::create(builder, location, builder.getIndexType(),
                                      value);
  });
}
