//===- Slicing.cpp - Ops that cut and join tensors ------------------------===//

#include "Contents.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

//===----------------------------------------------------------------------===//
// Concat
//===----------------------------------------------------------------------===//

void onnx::excuseEmptyOperands(Node &node, MutableArrayRef<Shape> shapes,
                               size_t joined) {
  Shape common = shapes.front();
  SmallVector<size_t, 6> differing;
  for (size_t axis = 0; axis < common.size(); ++axis)
    if (axis != joined && llvm::any_of(shapes, [&](const Shape &shape) {
          return !shape[axis].is(common[axis]);
        }))
      differing.push_back(axis);
  if (differing.empty())
    return;

  SmallVector<Predicate, 4> excuses;
  for (const Shape &shape : shapes) {
    Shape own;
    for (auto [axis, extent] : llvm::enumerate(shape))
      if (axis == joined || extent.is(0) || llvm::is_contained(differing, axis))
        own.push_back(extent);
    excuses.push_back(isEmpty(own));
  }
  if (llvm::all_of(excuses, std::mem_fn(&Predicate::isFalse)))
    return;

  Predicate allEmpty = excuses.front();
  for (auto [shape, excuse] : llvm::drop_begin(llvm::zip(shapes, excuses))) {
    for (size_t axis : differing) {
      Dim &extent = common[axis];
      Predicate matches = extent == shape[axis];
      node.require(matches || allEmpty || excuse, Label::ExtentsMatch, axis,
                   extent, shape[axis]);
      node.requirePortable(matches,
                           "extents do not match on axis {0}: {1} and {2}, "
                           "but one of the tensors is empty",
                           axis, extent, shape[axis]);
      extent = select(allEmpty && !excuse, shape[axis], extent);
    }
    allEmpty = allEmpty && excuse;
  }
  for (Shape &shape : shapes)
    for (size_t axis : differing)
      shape[axis] = common[axis];
}

/// The range of two parts together, either of which may be empty.
static ElementRange joinRanges(const ElementRange &lhs, Predicate lhsIsEmpty,
                               const ElementRange &rhs, Predicate rhsIsEmpty) {
  if (lhsIsEmpty.isTrue() || rhsIsEmpty.isTrue())
    return lhsIsEmpty.isTrue() ? rhs : lhs;
  ElementRange both = ElementRange::unite(lhs, rhs);
  if (lhsIsEmpty.isFalse() && rhsIsEmpty.isFalse())
    return both;
  if (!lhs.reachesLeast || !lhs.reachesGreatest || !rhs.reachesLeast ||
      !rhs.reachesGreatest || lhsIsEmpty.isOpaque() || rhsIsEmpty.isOpaque())
    return ElementRange::within(both.least, both.greatest);
  for (Number ElementRange::*bound :
       {&ElementRange::least, &ElementRange::greatest})
    both.*bound =
        Number::choose(lhsIsEmpty, rhs.*bound,
                       Number::choose(rhsIsEmpty, lhs.*bound, both.*bound));
  return both;
}

static void concatRanges(Facts &result, ArrayRef<const Facts *> parts,
                         size_t joined) {
  auto getOwnRange = [](const Facts &part, size_t axis, size_t index) {
    ElementRange range =
        part.shape[axis].is(1) ? part.getRange() : part.getRange(axis, index);
    range.isFromInput |= part.origin == Origin::Input;
    return range;
  };
  std::vector<ElementRange> ranges;
  if ((result.shape[joined] <= maxColumns).isTrue() &&
      llvm::all_of(parts, [&](const Facts *part) {
        return part->shape[joined].isConstant() &&
               (part->ranges.size() <= 1 || part->rangeAxis == joined);
      })) {
    for (const Facts *part : parts)
      for (int64_t index = 0; index < part->shape[joined].getConstant();
           ++index)
        ranges.push_back(getOwnRange(*part, joined, index));
    return setRanges(result, std::move(ranges), joined);
  }

  // Concatenating lists of coordinates keeps a range for each column.
  size_t axis = parts.front()->rangeAxis;
  bool hasColumns = parts.front()->ranges.size() > 1 && axis != joined;
  for (size_t column = 0;
       column < (hasColumns ? parts.front()->ranges.size() : 1); ++column) {
    ElementRange &range = ranges.emplace_back();
    Predicate allEmpty = true;
    for (const Facts *part : parts) {
      Predicate partIsEmpty = part->shape[joined] <= 0;
      range = joinRanges(range, allEmpty,
                         hasColumns ? part->getRange(axis, column)
                                    : part->getRange(),
                         partIsEmpty);
      allEmpty = allEmpty && partIsEmpty;
    }
  }
  setRanges(result, std::move(ranges), axis);
}

static void concatContents(Node &node, Facts &result, size_t joined) {
  SmallVector<const Facts *, 8> parts;
  for (size_t input = 0; input < node.getNumInputs(); ++input)
    if (!node.getShape(input)[joined].is(0))
      parts.push_back(&node.getInput(input));
  auto isKnown = [](const Facts *part) { return hasContents(*part); };
  if (llvm::all_of(
          parts,
          [](const Facts *part) { return part->origin == Origin::Input; }) &&
      !parts.empty())
    result.origin = Origin::Input;
  // Partly known floats are only worth tracking as columns, since one may hold
  // the batch indices of boxes.
  if (llvm::none_of(parts, isKnown) ||
      (isFloat(result.type) && !llvm::all_of(parts, isKnown) &&
       !(result.shape[joined] <= maxColumns).isTrue()))
    return;
  // An empty part with other extents leaves a gap of undefined elements.
  for (const Facts *part : parts)
    for (auto [axis, extent] : llvm::enumerate(part->shape))
      if (axis != joined && !extent.is(result.shape[axis]) &&
          !(extent == result.shape[axis]).isTrue() &&
          !isEmpty(part->shape).isFalse())
        return;

  if (!llvm::all_of(
          parts, [&](const Facts *part) { return part->shape.isStatic(); }) ||
      !computeElements(result, [&](Position position) {
        const Facts *const *part = parts.begin();
        for (; position[joined] >= (*part)->shape[joined].getConstant(); ++part)
          position[joined] -= (*part)->shape[joined].getConstant();
        return getElement(**part, position);
      }))
    concatRanges(result, parts, joined);
}

/// Simplifies a sum of the extents of slices, such as the two parts of a roll.
static Dim shortenSum(Dim sum) {
  constexpr unsigned maxTreeSize = 64;
  if (sum.getKind() != DimKind::Sum || sum.getTreeSize() > maxTreeSize)
    return sum;
  for (auto [coefficient, atom] : sum.getTerms()) {
    if (atom.getKind() != DimKind::Select && atom.getKind() != DimKind::Max)
      continue;
    Dim rest = sum - atom * coefficient, other;
    Dim first = atom.getOperands()[0], second = atom.getOperands()[1];
    if (atom.getKind() == DimKind::Select) {
      // `a + select(c, H - a, 0)` is `select(c, H, a)`.
      other = select(atom.getCondition(), rest + first * coefficient,
                     rest + second * coefficient);
    } else {
      // `max(H - 3, 0)` is `H - min(H, 3)`, which cancels against the other
      // part.
      Dim shift = first.getOffset(), bare = first - shift;
      other = rest + (bare + second - min(bare, second - shift)) * coefficient;
    }
    if (other.isSymbolic() && other.getTreeSize() < sum.getTreeSize())
      return shortenSum(other);
  }
  return sum;
}

static void concat(Node &node) {
  int64_t axis = node.getOpset() < 4 ? node.getInt("axis", 1)
                                     : node.getRequiredInt("axis");
  SmallVector<Shape, 4> shapes;
  size_t rank = node.getShape(0).size();
  bool haveOneRank = true;
  for (size_t input = 0; input < node.getNumInputs(); ++input) {
    requireSameType(node, 0, input);
    shapes.push_back(node.getShape(input));
    haveOneRank &= node.hasRank(input) && shapes.back().size() == rank;
  }
  std::optional<size_t> joined =
      haveOneRank ? node.resolveAxis(axis, rank) : std::nullopt;
  if (joined)
    excuseEmptyOperands(node, shapes, *joined);
  Facts &result = node.setOutput(0, rules::concat(node, shapes, axis));
  if (!joined || node.hasFailed())
    return;
  result.shape[*joined] = shortenSum(result.shape[*joined]);
  concatContents(node, result, *joined);
}

//===----------------------------------------------------------------------===//
// Split and Slice
//===----------------------------------------------------------------------===//

static void split(Node &node) {
  const Facts &input = node.getInput(0);
  auto count = int64_t(node.getNumOutputs());
  int64_t axis = node.getInt("axis", 0);
  requireList(node, 1);
  std::optional<SmallVector<Dim, 4>> sizes = node.getSizes(1, "split");
  if (!node.require(count >= 1, "needs an output") || !node.hasRank(0) ||
      (node.has(1) && !sizes))
    return;
  std::optional<size_t> cut = node.resolveAxis(axis, input.shape.size());
  if (!cut)
    return;
  if (sizes && sizes->empty())
    sizes.reset();

  if (std::optional<int64_t> parts = node.getInt("num_outputs")) {
    node.require(!sizes, Label::ClauseConflict, "split", "num_outputs");
    node.require(*parts == count, "'num_outputs' is {0}, but there are {1}",
                 *parts, count);
    // The last piece is what the others leave.
    Dim extent = input.shape[*cut];
    sizes.emplace(count, ceilDiv(extent, count));
    sizes->back() = extent - sizes->front() * (count - 1);
    node.require(sizes->back() >= 1,
                 "an extent of {0} leaves nothing for the last of {1} pieces",
                 extent, count);
  }
  if (sizes &&
      !node.require(int64_t(sizes->size()) == count,
                    "has {0} sizes for {1} outputs", sizes->size(), count))
    return;
  std::vector<Shape> pieces =
      sizes ? rules::split(node, input.shape, axis, *sizes)
            : rules::splitEvenly(node, input.shape, axis, count);
  if (node.hasFailed())
    return;
  Dim start = 0;
  for (auto [output, shape] : llvm::enumerate(pieces)) {
    Facts &piece = setMovedOutput(node, std::move(shape), output);
    if (!hasContents(input))
      continue;
    // The sizes may be symbols whose sum is only required to fit.
    if (!(start + piece.shape[*cut] <= input.shape[*cut]).isFalse())
      sliceContents(piece, input, SliceAxis{*cut, start, 1});
    start += piece.shape[*cut];
  }
}

/// The starts or the ends of a slice. An unbounded data-dependent entry stays
/// unknown, since it is more useful to name the slice's extent than that entry.
static std::optional<SmallVector<Dim, 4>>
getSliceBounds(Node &node, size_t input, StringRef name) {
  if (node.getOpset() < 10 && !node.has(input)) {
    node.require(node.hasAttribute(name), "needs the attribute '{0}'", name);
    return node.getSizes(input, name);
  }
  node.getShape(input, 1);
  const Facts &bounds = node.getInput(input);
  if (std::optional<SmallVector<Dim, 4>> sizes = bounds.getIntegers();
      sizes && (llvm::none_of(*sizes, std::mem_fn(&Dim::isUnknown)) ||
                !bounds.getRange().greatest.isKnown() ||
                !bounds.getRange().least.isKnown()))
    return sizes;
  return node.getSizes(input);
}

/// ONNX Runtime takes the greatest `int32` and `int64` for "to the end", in the
/// direction of the step. The specification clamps them to the last index.
static void resolveOpenEnds(rules::SliceOptions &options) {
  for (auto [entry, end] : llvm::enumerate(options.ends)) {
    if (!end.is(std::numeric_limits<int32_t>::max()) &&
        !end.is(Interval::noUpper))
      continue;
    bool hasStep = options.steps && entry < options.steps->size();
    end = hasStep && ((*options.steps)[entry] < 0).isTrue() ? Interval::noLower
                                                            : Interval::noUpper;
  }
}

/// PyTorch exports `roll` with slices that end at the tensor's element count.
/// That is a multiple of the extent, so it means "to the end" unless it is 0.
/// Rewrites such ends as open, and returns when each entry takes any elements.
static SmallVector<Predicate, 4>
resolveMultiples(const Shape &input, rules::SliceOptions &options) {
  SmallVector<Predicate, 4> takesAny(options.ends.size(), true);
  auto rank = int64_t(input.size());
  for (auto [entry, end] : llvm::enumerate(options.ends)) {
    if (!end.isSymbolic() || (options.axes && entry >= options.axes->size()) ||
        (options.steps && (entry >= options.steps->size() ||
                           !((*options.steps)[entry] >= 1).isTrue())))
      continue;
    int64_t axis = options.axes ? (*options.axes)[entry] : int64_t(entry);
    if (axis < -rank || axis >= rank)
      continue;
    Dim extent = input[llvm::mod(axis, rank)];
    if (!extent.isSymbolic() || end.is(extent))
      continue;
    Dim factor = floorDiv(end, extent);
    if ((factor * extent).is(end) && (factor >= 0).isTrue()) {
      takesAny[entry] = factor >= 1;
      end = Interval::noUpper;
    }
  }
  return takesAny;
}

static void slice(Node &node) {
  const Facts &input = node.getInput(0);
  requireList(node, 3);
  requireList(node, 4);
  auto starts = getSliceBounds(node, 1, "starts"),
       ends = getSliceBounds(node, 2, "ends");
  rules::SliceOptions options = {
      {}, {}, node.getSizes(4), node.getConstants(3, "axes")};
  if (!node.hasRankAtLeast(0, 1)) {
    setMovedOutput(node, input.shape);
    return;
  }
  if (!starts || !ends || (node.has(3) && !options.axes) ||
      (node.has(4) && !options.steps)) {
    setMovedOutput(node, Shape::filled(input.shape.size(), Dim::unknown()));
    return;
  }
  options.starts = std::move(*starts);
  options.ends = *ends;
  resolveOpenEnds(options);
  SmallVector<Predicate, 4> takesAny = resolveMultiples(input.shape, options);

  // Use a separate resolution here. The node's own, if any, is for its costs.
  Findings &findings = node.getFindings();
  Resolution resolution, *costs = findings.getResolution();
  findings.resolveInto(&resolution);
  Facts &result =
      setMovedOutput(node, rules::slice(node, input.shape, options));
  findings.resolveInto(costs);
  if (node.hasFailed() || !result.shape.hasRank())
    return;

  bool dependsOnData =
      node.has(1) && std::max(node.getInput(1).origin,
                              node.getInput(2).origin) >= Origin::Input;
  for (auto [sliced, given, end, isTaken] :
       llvm::zip_equal(resolution.slices, *ends, options.ends, takesAny)) {
    Dim &extent = result.shape[sliced.axis];
    extent = select(isTaken, extent, 0);
    if (extent.isUnknown() && dependsOnData)
      extent = node.createDataSize(0, input.shape[sliced.axis]);
    if (end.is(Interval::noLower) && !given.is(end))
      node.requirePortable(extent == 0,
                           "a slice back to {0} has {1} elements on axis {2}, "
                           "where the specification gives none",
                           given, extent, sliced.axis);
  }
  sliceContents(result, input, resolution.slices);
}

namespace mlir::shapecalc::onnx {
void addSlicingRules(RuleTable &table) {
  table.add("Concat", 1, concat);
  table.add("Split", 1, split);
  table.add("Slice", 1, slice);
}
} // namespace mlir::shapecalc::onnx
