//===- LoopNest.cpp - Building a linalg.generic ---------------------------===//

#include "LoopNest.h"
#include "NamedOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

Subscripts LoopNest::getAxes() const {
  return llvm::map_to_vector(llvm::seq(result.size()), [&](size_t axis) {
    return l.builder.getAffineDimExpr(axis);
  });
}

AffineExpr LoopNest::addReduction(Dim extent) {
  loops.push_back(extent);
  return l.builder.getAffineDimExpr(loops.size() - 1);
}

AffineExpr LoopNest::lift(Dim size) {
  if (size.isConstant())
    return l.builder.getAffineConstantExpr(size.getConstant());
  symbols.push_back(l.getIndex(size));
  return l.builder.getAffineSymbolExpr(symbols.size() - 1);
}

Subscripts LoopNest::broadcast(ArrayRef<Dim> shape, size_t rank) {
  Subscripts subscripts;
  for (auto [index, extent] : llvm::enumerate(shape)) {
    size_t axis = rank - shape.size() + index;
    bool isWhole = extent.is(result[axis]) || result[axis].is(1);
    subscripts.push_back(l.builder.getAffineDimExpr(axis) *
                         lift(isWhole ? 1 : select(extent == 1, 0, 1)));
  }
  return subscripts;
}

/// Whether a subscript may go in an indexing map. Upstream's tiling is only
/// correct for maps that are linear and non-decreasing.
static bool isFitForMap(AffineExpr subscript) {
  bool isFit = true;
  subscript.walk([&](AffineExpr part) {
    if (auto constant = dyn_cast<AffineConstantExpr>(part))
      isFit &= constant.getValue() >= 0;
    else
      isFit &= llvm::is_contained(
          {AffineExprKind::DimId, AffineExprKind::Add, AffineExprKind::Mul},
          part.getKind());
  });
  return isFit;
}

void LoopNest::read(const Tensor &tensor, ArrayRef<AffineExpr> subscripts) {
  reads.push_back(
      {tensor, Subscripts(subscripts), llvm::all_of(subscripts, isFitForMap)});
}

Scalar LoopNest::evaluate(AffineExpr subscript) {
  SmallVector<Value> indices(loops.size());
  for (auto [loop, index] : llvm::enumerate(indices))
    if (subscript.isFunctionOfDim(loop))
      index = linalg::IndexOp::create(l.builder, loop);
  return {l.builder, affine::expandAffineExpr(l.builder, l.builder.getLoc(),
                                              subscript, indices, symbols)};
}

SmallVector<Scalar> LoopNest::evaluate(ArrayRef<AffineExpr> subscripts) {
  return llvm::map_to_vector(
      subscripts, [&](AffineExpr subscript) { return evaluate(subscript); });
}

AffineMap LoopNest::getMap(ArrayRef<AffineExpr> subscripts) const {
  return AffineMap::get(loops.size(), 0, subscripts, l.builder.getContext());
}

Tensors LoopNest::accumulateAll(ArrayRef<Tensor> initial, ListBody body) {
  SmallVector<Value> inputs, outputs;
  SmallVector<AffineMap> maps;
  for (const Read &read : reads)
    if (read.hasMap) {
      inputs.push_back(read.tensor.value);
      maps.push_back(getMap(read.subscripts));
    }

  // `linalg.generic` takes each loop's bound from an operand. For reductions
  // that have none, add an unused operand of that shape, as linalg's pools do.
  Shape window;
  Subscripts unbounded;
  for (size_t loop = result.size(); loop < loops.size(); ++loop) {
    AffineExpr index = l.builder.getAffineDimExpr(loop);
    if (llvm::none_of(maps, [&](AffineMap map) {
          return llvm::is_contained(map.getResults(), index);
        })) {
      window.push_back(loops[loop]);
      unbounded.push_back(index);
    }
  }
  if (!window.empty()) {
    inputs.push_back(l.empty(window, l.builder.getF32Type()).value);
    maps.push_back(getMap(unbounded));
  }

  for (const Tensor &tensor : initial) {
    outputs.push_back(tensor.value);
    maps.push_back(getMap(getAxes()));
  }
  SmallVector<utils::IteratorType> iterators(result.size(),
                                             utils::IteratorType::parallel);
  iterators.resize(loops.size(), utils::IteratorType::reduction);

  auto buildBody = [&](OpBuilder &, Location, ValueRange arguments) {
    SmallVector<Scalar> elements;
    auto next = arguments.begin();
    for (const Read &read : reads)
      elements.push_back(
          read.hasMap ? Scalar(l.builder, *next++)
                      : l.extract(read.tensor, evaluate(read.subscripts)));
    for (Value argument : arguments.take_back(outputs.size()))
      elements.emplace_back(l.builder, argument);
    linalg::YieldOp::create(l.builder,
                            llvm::to_vector_of<Value>(body(elements)));
  };
  auto generic =
      linalg::GenericOp::create(l.builder, TypeRange(ValueRange(outputs)),
                                inputs, outputs, maps, iterators, buildBody);
  return llvm::map_to_vector<2>(
      generic.getResults(), [&](Value value) { return Tensor{value, result}; });
}

Tensor LoopNest::accumulate(const Tensor &initial, Body body) {
  return accumulateAll(initial,
                       [&](ArrayRef<Scalar> elements) {
                         return SmallVector<Scalar, 2>{body(elements)};
                       })
      .front();
}

Tensor LoopNest::compute(Type elementType, Body body) {
  return accumulate(l.empty(result, elementType),
                    [&](ArrayRef<Scalar> elements) {
                      return body(elements.drop_back()).to(elementType);
                    });
}

Tensor LoopNest::copy(Type elementType) {
  return compute(elementType,
                 [](ArrayRef<Scalar> elements) { return elements[0]; });
}

Tensor LoopNest::multiplyAdd(const Tensor &initial) {
  const Read &lhs = reads[0], &rhs = reads[1];
  if (lhs.hasMap && rhs.hasMap)
    if (std::optional<Tensor> named =
            createContraction(l, lhs.tensor, rhs.tensor, initial,
                              {getMap(lhs.subscripts), getMap(rhs.subscripts),
                               getMap(getAxes())}))
      return *named;
  return accumulate(initial, [](ArrayRef<Scalar> elements) {
    Scalar sum = elements[2], factor = elements[0].to(sum.getType());
    return sum + factor * elements[1].to(sum.getType());
  });
}
