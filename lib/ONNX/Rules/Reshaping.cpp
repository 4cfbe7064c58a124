//===- Reshaping.cpp - Ops that read or change a shape --------------------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Resizing.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Sets the output to sizes that are read from the shape of input 0.
static void setMeasured(Node &node, Facts sizes) {
  node.getFindings().noteMeasured(node.getShape(0));
  if (node.getInput(0).origin == Origin::Constants)
    sizes.origin = Origin::Constants;
  node.setOutput(0, std::move(sizes));
}

static void shapeOf(Node &node) {
  const Shape &shape = node.getShape(0);
  Dim rank = shape.getRank();
  auto getBound = [&](StringRef name, Dim fallback) {
    std::optional<int64_t> bound = node.getInt(name);
    if (!bound)
      return fallback;
    return *bound < 0 ? max(rank + *bound, 0) : min(*bound, rank);
  };
  Dim start = getBound("start", 0),
      count = max(getBound("end", rank) - start, 0);
  if (!shape.hasRank())
    return setMeasured(node, Facts({count}, ElementType::I64, Origin::Sizes));
  setMeasured(node, Facts::ofSizes(ArrayRef<Dim>(shape).slice(
                        start.getConstant(), count.getConstant())));
}

static void sizeOf(Node &node) {
  setMeasured(node, Facts::ofSize(node.getShape(0).getElementCount()));
}

/// Sets the output to the elements of input 0, in their order.
static void setReshaped(Node &node, Shape shape) {
  Facts &result = setMovedOutput(node, std::move(shape));
  if (!node.hasFailed())
    reshapeContents(result, node.getInput(0));
}

/// A 0 in the target of `Reshape` copies the input's extent, even if that 0 is
/// computed from sizes.
static void copyZeros(Node &node, MutableArrayRef<Dim> target) {
  const Shape &input = node.getShape(0);
  for (auto [axis, size] : llvm::enumerate(target)) {
    bool hasSource = axis < input.size();
    if (hasSource && size.is(input[axis]))
      continue;
    Predicate copies = size == 0;
    if (copies.isFalse())
      continue;
    if (!input.hasRank())
      size = Dim::unknown();
    else if (!hasSource)
      node.require(!copies,
                   "the shape has a 0 on axis {0}, which the input lacks",
                   axis);
    else if (size.is(0) || !(copies && input[axis] != 0).isFalse())
      size = select(copies, input[axis], size);
  }
}

/// Handles a target extent that is a formula and may be -1. `rules::reshape`
/// only handles a constant -1.
static void solveComputedMinusOne(MutableArrayRef<Dim> target, Dim count) {
  if (llvm::any_of(target, [](Dim size) { return size.is(-1); }))
    return;
  SmallVector<Dim, 6> given(target);
  for (auto [axis, size] : llvm::enumerate(target)) {
    if (!size.isSymbolic() || size.getBounds().lower >= 0)
      continue;
    Dim others = 1;
    for (auto [other, extent] : llvm::enumerate(given))
      others *= other == axis ? 1 : max(extent, 0);
    size = select(size == -1 && others >= 1, floorDiv(count, max(others, 1)),
                  size);
  }
}

/// An extent that `copyZeros` may copy is a `select`, and a division can't
/// cancel against that. So solve for the -1 in each of its two cases.
static void shortenInferred(Shape &result, ArrayRef<Dim> target, Dim count) {
  const Dim *inferred =
      llvm::find_if(target, [](Dim size) { return size.is(-1); });
  const Dim *choice = llvm::find_if(
      target, [](Dim size) { return size.getKind() == DimKind::Select; });
  if (inferred == target.end() || choice == target.end())
    return;
  Dim others = 1;
  for (const Dim &size : target)
    others *= &size == inferred || &size == choice ? 1 : size;
  Dim &extent = result[inferred - target.begin()];
  Dim shorter = select(choice->getCondition(),
                       floorDiv(count, others * choice->getOperands()[0]),
                       floorDiv(count, others * choice->getOperands()[1]));
  if (shorter.isSymbolic() && shorter.getTreeSize() <= extent.getTreeSize())
    extent = shorter;
}

static void reshape(Node &node) {
  requireList(node, 1);
  std::optional<SmallVector<Dim, 4>> target = node.getSizes(1, "shape");
  if (!target) {
    node.getInput(1);
    setMovedOutput(node, Shape::unranked());
    return;
  }
  const Shape &input = node.getShape(0);
  node.hasRank(0);
  if (!node.getInt("allowzero", 0))
    copyZeros(node, *target);
  if (!llvm::all_of(*target,
                    [](Dim size) { return size.getBounds().lower >= 0; }))
    solveComputedMinusOne(*target, input.getElementCount());
  Shape result = rules::reshape(node, input, *target);
  if (!node.hasFailed())
    shortenInferred(result, *target, input.getElementCount());
  setReshaped(node, std::move(result));
}

static void flatten(Node &node) {
  ArrayRef<Dim> input = node.getShape(0);
  int64_t axis = node.getInt("axis", 1);
  std::optional<size_t> cut;
  if (node.hasRank(0))
    cut = axis == int64_t(input.size()) ? axis
                                        : node.resolveAxis(axis, input.size());
  setReshaped(node, cut ? Shape{product(input.take_front(*cut)),
                                product(input.drop_front(*cut))}
                        : Shape::filled(2, Dim::unknown()));
}

/// Drops each axis of extent 1, from `axis` on. The rank then depends on the
/// sizes, so the result has a case for each extent that may be 1.
static Facts squeezeAll(const Facts &input, Shape kept, size_t axis) {
  for (; axis < input.shape.size(); ++axis) {
    Predicate isUnit = input.shape[axis] == 1;
    if (isUnit.isTrue())
      continue;
    Shape without = kept;
    kept.push_back(input.shape[axis]);
    if (!isUnit.isFalse()) {
      Facts chosen = Facts::choose(isUnit, squeezeAll(input, without, axis + 1),
                                   squeezeAll(input, kept, axis + 1));
      chosen.origin = std::max(input.origin, Origin::Sizes);
      return chosen;
    }
  }
  Facts result(std::move(kept), input.type, input.origin);
  reshapeContents(result, input);
  return result;
}

static void squeeze(Node &node) {
  requireList(node, 1);
  const Facts &input = node.getInput(0);
  std::optional<SmallVector<int64_t>> axes = node.getConstants(1, "axes");
  if (node.has(1) && !axes)
    return setReshaped(node, Shape::unranked());
  if (axes && !axes->empty()) {
    // ONNX Runtime accepts a repeated axis.
    for (int64_t &axis : *axes)
      if (axis < 0 && axis >= -int64_t(input.shape.size()))
        axis += int64_t(input.shape.size());
    llvm::sort(*axes);
    axes->erase(llvm::unique(*axes), axes->end());
    return setReshaped(node, rules::squeeze(node, input.shape, *axes));
  }
  constexpr int maxOpenAxes = 3;
  auto isOpen = [](Dim extent) {
    return !extent.isConstant() && !(extent == 1).isFalse();
  };
  if (!input.shape.hasRank() ||
      llvm::count_if(input.shape, isOpen) > maxOpenAxes)
    return setReshaped(node, Shape::unranked());
  node.setOutput(0, squeezeAll(input, {}, 0));
  if (axes)
    for (auto [axis, extent] : llvm::enumerate(input.shape))
      node.requirePortable(extent != 1,
                           "an empty list of axes drops axis {0}, which the "
                           "specification keeps",
                           axis);
}

static void unsqueeze(Node &node) {
  if (node.has(1))
    node.require(node.getShape(1).size() <= 1, Label::MaxRank, "'axes'", 1,
                 node.getShape(1).size());
  std::optional<SmallVector<int64_t>> axes = node.getConstants(1, "axes");
  node.require(axes || node.has(1), Label::ClauseMissing, "'axes'");
  setReshaped(node, axes ? rules::unsqueeze(node, node.getShape(0), *axes)
                         : Shape::unranked());
}

static void transpose(Node &node) {
  const Facts &input = node.getInput(0);
  Position order;
  if (std::optional<ArrayRef<int64_t>> given = node.getInts("perm"))
    order.assign(given->begin(), given->end());
  else if (input.shape.hasRank())
    llvm::append_range(order,
                       llvm::reverse(llvm::seq<int64_t>(input.shape.size())));
  else
    return setReshaped(node, Shape::unranked(input.shape.getRank()));
  for (int64_t axis : order)
    node.require(axis >= 0, Label::AxisRange, axis, order.size());
  Facts &result =
      setMovedOutput(node, rules::transpose(node, input.shape, order));
  if (!hasContents(input) || !input.shape.hasRank() || node.hasFailed())
    return;
  SmallVector<size_t, 6> targets(order.size());
  for (auto [target, source] : llvm::enumerate(order))
    targets[source] = target;
  if (!computeElements(result, [&](const Position &position) {
        Position source;
        for (size_t target : targets)
          source.push_back(position[target]);
        return getElement(input, source);
      }))
    moveRanges(result, input, targets);
}

/// Sets the output to repetitions of input 0, aligned at the trailing axes.
static void setRepeated(Node &node, Shape shape) {
  const Facts &input = node.getInput(0);
  Facts &result = setMovedOutput(node, std::move(shape));
  if (!hasContents(input) || !input.shape.hasRank() ||
      !result.shape.hasRank() || node.hasFailed())
    return;
  size_t rank = result.shape.size(), added = rank - input.shape.size();
  if (!input.elements.empty() &&
      computeElements(result, [&](Position position) {
        for (auto [axis, extent] : llvm::enumerate(input.shape))
          position[added + axis] %= extent.getConstant();
        return getElement(input, position);
      }))
    return;
  moveRanges(result, input, llvm::to_vector(llvm::seq(added, rank)));
}

/// Unlike our `broadcast` op, `Expand` broadcasts both ways.
static void expand(Node &node) {
  node.getInput(1);
  std::optional<SmallVector<Dim, 4>> target = node.getSizes(1);
  if (!target)
    return setRepeated(node, Shape::unranked());
  for (auto [axis, size] : llvm::enumerate(*target))
    node.require(size >= 0, Label::EntryNonNegative, "shape", axis, size);
  setRepeated(node, rules::elementwise(
                        node, {node.getShape(0), ArrayRef<Dim>(*target)}));
}

static void tile(Node &node) {
  node.getShape(1, 1);
  std::optional<SmallVector<Dim, 4>> repeats = node.getSizes(1);
  setRepeated(node, repeats ? rules::tile(node, node.getShape(0), *repeats)
                            : Shape::unranked());
}

/// In opset 1, `Tile` repeats one axis, and takes its count and axis as floats.
static void tileOneAxis(Node &node) {
  auto getWhole = [&](size_t input) {
    requireScalars(node, input);
    const std::vector<Number> &elements = node.getInput(input).elements;
    return elements.empty()
               ? Dim::unknown()
               : elements[0].convert(node, ElementType::I64).getInteger();
  };
  Dim count = getWhole(1), axis = getWhole(2);
  if (!axis.isConstant())
    return node.giveUp("its axis is not constant");
  if (!node.hasRank(0))
    return;
  Shape repeats = Shape::filled(node.getShape(0).size(), 1);
  if (auto tiled = node.resolveAxis(axis.getConstant(), repeats.size()))
    repeats[*tiled] = count;
  setRepeated(node, rules::tile(node, node.getShape(0), repeats));
}

namespace mlir::shapecalc::onnx {
void addReshapingRules(RuleTable &table) {
  table.add("Shape", 1, shapeOf);
  table.add("Size", 1, sizeOf);
  table.add("Reshape", 1, reshape);
  table.add("Flatten", 1, flatten);
  table.add("Squeeze", 1, squeeze);
  table.add("Unsqueeze", 1, unsqueeze);
  table.add("Transpose", 1, transpose);
  table.add("Expand", 8, expand);
  table.add("Tile", 1, tileOneAxis);
  table.add("Tile", 6, tile);
}
} // namespace mlir::shapecalc::onnx
