//===- RuleContext.cpp - What an op's rule reads and writes ---------------===//

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;

#include "shapecalc/Interfaces/ShapeRuleAttrInterfaces.cpp.inc"
#include "shapecalc/Interfaces/ShapeRuleOpInterfaces.cpp.inc"

static_assert(Shape::dynamic == ShapedType::kDynamic);

Type shapecalc::getElementsOrSelf(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return ranked.getElementType();
  auto unranked = dyn_cast<UnrankedTensorType>(type);
  return unranked ? unranked.getElementType() : getElementTypeOrSelf(type);
}

Shape shapecalc::getTypeShape(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return ranked.getShape();
  if (isa<UnrankedTensorType>(type))
    return Shape::unranked();
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() ? Shape(shaped.getShape())
                                    : Shape::unranked();
}

Type shapecalc::refineType(Type type, const Shape &shape) {
  if (!shape.hasRank() || !isa<TensorType>(type))
    return type;
  SmallVector<int64_t> extents = shape.getExtents();
  if (llvm::any_of(extents, [](int64_t extent) {
        return extent < 0 && ShapedType::isStatic(extent);
      }))
    return type;
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked)
    return RankedTensorType::get(extents, getElementsOrSelf(type));
  if (ranked.getShape().size() != extents.size())
    return type;
  for (auto [extent, stated] : llvm::zip_equal(extents, ranked.getShape()))
    if (ShapedType::isStatic(stated))
      extent = stated;
  if (ranked.getShape() == ArrayRef(extents))
    return type;
  return RankedTensorType::get(extents, ranked.getElementType(),
                               ranked.getEncoding());
}

Shape RuleContext::getShape(Value tensor) {
  Shape shape = getTypeShape(tensor.getType());
  if (!require(shape.size() <= maxRank, Label::RankLimit, shape.size(),
               maxRank))
    shape = Shape::unranked();
  return shape;
}

Dim RuleContext::getSize(Value size) {
  APInt constant;
  if (size.getType().isIntOrIndex() &&
      matchPattern(size, m_ConstantInt(&constant)) && constant.isSignedIntN(64))
    return constant.getSExtValue();
  return Dim::unknown();
}

Predicate RuleContext::getTruth(Value condition) {
  APInt constant;
  if (matchPattern(condition, m_ConstantInt(&constant)))
    return !constant.isZero();
  return Predicate::unknown();
}

const Facts &RuleContext::getFacts(Value value) {
  Type type = value.getType();
  TypedAttr constant;
  Facts facts =
      !type.isIntOrIndex() && matchPattern(value, m_Constant(&constant))
          ? getConstantFacts(constant)
          : getTypeFacts(type);
  if (isa<ShapedType>(type))
    facts.shape = getShape(value);
  else if (type.isInteger(1))
    facts.elements = {select(getTruth(value), 1, 0)};
  else if (type.isIntOrIndex())
    facts.elements = {getSize(value)};
  return keep(std::move(facts));
}

std::optional<std::vector<Facts>>
RuleContext::runRegion(Region &region, ArrayRef<Facts>, const RegionRun &) {
  giveUp();
  return std::vector<Facts>(region.front().back().getNumOperands());
}

void RuleContext::requireIndices(Value indices, Dim extent, size_t axis) {
  const Facts &facts = getFacts(indices);
  requireIndices(facts.getRange(), facts.origin,
                 facts.shape.getElementCount() == 0, 0, extent, axis);
}

SmallVector<Shape, 2> RuleContext::getShapes(ValueRange tensors) {
  SmallVector<Shape, 2> shapes;
  for (Value tensor : tensors)
    shapes.push_back(getShape(tensor));
  return shapes;
}

SmallVector<Dim, 4> RuleContext::getSizes(ArrayRef<OpFoldResult> sizes) {
  return llvm::map_to_vector<4>(sizes, [&](OpFoldResult size) -> Dim {
    if (auto value = dyn_cast<Value>(size))
      return getSize(value);
    return cast<IntegerAttr>(cast<Attribute>(size)).getInt();
  });
}

bool RuleContext::requireElementType(Value tensor, Type expected,
                                     const char *role) {
  Type found = getElementsOrSelf(tensor.getType());
  return found == expected ||
         require(false, Label::ElementType, role, llvm::to_string(expected),
                 llvm::to_string(found));
}

void RuleContext::mergeDeclaredType(size_t index, Type declared) {
  Shape &shape = results[index].shape;
  Type elementType = results[index].elementType;
  Type declaredElements = getElementsOrSelf(declared);
  if (elementType && elementType != declaredElements)
    require(false, Label::ElementType, "result " + std::to_string(index),
            llvm::to_string(elementType), llvm::to_string(declaredElements));

  Shape stated = getTypeShape(declared);
  if (!stated.hasRank())
    return;
  if (!shape.hasRank() || shape.size() != stated.size()) {
    require(shape.getRank() == stated.getRank(), Label::Rank,
            "result " + std::to_string(index), shape.getRank(), stated.size());
    shape = getExtentsAtRank(shape, stated.size());
  }
  for (auto [axis, extent] : llvm::enumerate(stated))
    if (extent.isConstant())
      shape[axis] = same(shape[axis], extent, Label::DeclaredType, index, axis);
}

bool RuleContext::run(function_ref<void()> rule,
                      std::optional<TypeRange> declared) {
  declaredTypes = declared;
  rule();
  for (const Result &result : results)
    requireValidResult(result.shape);
  if (getFailure())
    return false;
  if (declared && require(declared->size() == results.size(),
                          Label::ResultCount, results.size(), declared->size()))
    for (auto [index, type] : llvm::enumerate(*declared)) {
      mergeDeclaredType(index, type);
      size_t rank = results[index].shape.size();
      require(rank <= maxRank, Label::RankLimit, rank, maxRank);
    }
  return !getFailure();
}

bool RuleContext::run(ShapeRuleOpInterface op) {
  return run([&] { op.applyShapeRule(*this); }, TypeRange(op->getResults()));
}
