//===- MovementOps.cpp - Importing ops that make and move elements --------===//

#include "OpTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

/// For a result whose elements are some of input 0's. `findSource` turns a
/// position in the result into one in that input.
static void
moveElements(Node &node,
             function_ref<void(SmallVectorImpl<int64_t> &)> findSource,
             size_t result = 0) {
  const Tensor &input = node.getTensor(0);
  if (node.isStopped())
    return;
  node.getResults()[result].origin = input.origin;
  if (input.elements)
    node.computeElements(
        [&](ArrayRef<int64_t> position) {
          auto source = llvm::to_vector(position);
          findSource(source);
          return getElementAt(input, source);
        },
        result);
}

/// Sets the result to `Op` of input 0, which keeps the order of elements.
template <typename Op>
static void rearrange(Node &node, const Clauses &clauses) {
  node.setResult(node.create<Op>(node.getInput(), clauses));
  node.keepContents();
}

static void importReshape(Node &node) {
  SmallVector<Dim> given = node.getRequiredSizes(1, "shape");
  if (given.size() > maxRank)
    return node.fail("the shape has more than " + Twine(maxRank) + " axes");
  Shape input = node.getShape(node.getInput());
  // The dialect has no 0 that copies an extent, and only a literal -1.
  if (!node.getInt("allowzero", 0))
    for (auto [axis, size] : llvm::enumerate(given)) {
      if (!input.hasRank() || axis < input.size())
        size = select(size == 0, node.getExtent(node.getInput(), axis), size);
      else
        node.require(size != 0, "a 0 has no axis of the input to copy");
    }
  SmallVector<Dim> sizes = given;
  if (llvm::none_of(given, [](Dim size) { return size.is(-1); }))
    for (auto [axis, size] : llvm::enumerate(sizes)) {
      if ((size != -1).isTrue())
        continue;
      Dim others = 1;
      for (auto [other, extent] : llvm::enumerate(given))
        others *= other == axis ? 1 : max(extent, 0);
      size = select(size == -1 && others >= 1,
                    floorDiv(input.getElementCount(), max(others, 1)), size);
    }
  rearrange<ReshapeOp>(
      node, node.getClauses().setSizes(Clause::To, node.emit(sizes)));
}

static void importFlatten(Node &node) {
  std::optional<Shape> shape = node.getRankedShape(node.getInput());
  if (!shape)
    return;
  int64_t rank = shape->size(), axis = node.getInt("axis", 1);
  if (axis != rank)
    axis = node.resolveAxis(axis, rank);
  // Merges `count` axes from `first` on, where no axes give an extent of 1.
  auto merge = [&](Value value, int64_t first, int64_t count) {
    Clauses clauses = node.getClauses();
    if (count == 0)
      return node.create<UnsqueezeOp>(value,
                                      clauses.setIntegers(Clause::Axes, first));
    clauses.setInteger(Clause::From, first)
        .setInteger(Clause::ToAxis, first + count - 1);
    return count == 1 ? value : node.create<FlattenOp>(value, clauses);
  };
  node.setResult(merge(merge(node.getInput(), axis, rank - axis), 0, axis));
  node.keepContents();
}

static void importSqueeze(Node &node) {
  Clauses clauses = node.getClauses();
  if (auto axes = node.getAxes(1); axes && !axes->empty())
    clauses.setIntegers(Clause::Axes, *axes);
  rearrange<SqueezeOp>(node, clauses);
}

static void importUnsqueeze(Node &node) {
  std::optional<SmallVector<int64_t>> axes = node.getAxes(1);
  if (!axes)
    return node.fail("needs axes");
  rearrange<UnsqueezeOp>(node,
                         node.getClauses().setIntegers(Clause::Axes, *axes));
}

static void importTranspose(Node &node) {
  std::optional<SmallVector<int64_t>> order = node.getInts("perm");
  if (!order) {
    std::optional<Shape> shape = node.getRankedShape(node.getInput());
    if (!shape)
      return;
    order = llvm::to_vector(llvm::reverse(llvm::seq<int64_t>(shape->size())));
  }
  node.setResult(node.create<TransposeOp>(
      node.getInput(),
      node.getClauses().setIntegers(Clause::Permutation, *order)));
  node.getResults()[0].extremes = node.getTensor(0).extremes;
  moveElements(node, [&](SmallVectorImpl<int64_t> &position) {
    for (auto [axis, index] : llvm::zip(*order, llvm::to_vector(position)))
      position[node.resolveAxis(axis, position.size())] = index;
  });
}

static void importConcat(Node &node) {
  int64_t axis = node.getRequiredInt("axis");
  SmallVector<const Tensor *> parts;
  SmallVector<Value> values;
  for (size_t index = 0; index < node.getNumInputs(); ++index) {
    if (!node.has(index))
      return node.fail("needs input " + Twine(index));
    parts.push_back(&node.getTensor(index));
    values.push_back(
        node.convert(parts.back()->value, parts.front()->getElementType()));
  }
  node.setResult(node.create<ConcatOp>(
      values, node.getClauses().setInteger(Clause::Axis, axis)));
  if (llvm::none_of(parts, [](auto *part) { return bool(part->elements); }))
    return;
  node.computeElements([&](ArrayRef<int64_t> position) -> Numeral {
    auto source = llvm::to_vector(position);
    size_t joined = node.resolveAxis(axis, source.size());
    for (const Tensor *part : parts) {
      int64_t length = part->getType().getDimSize(joined);
      if (source[joined] < length)
        return getElementAt(*part, source);
      source[joined] -= length;
    }
    llvm_unreachable("the parts add up to the result");
  });
}

static void importSplit(Node &node) {
  int64_t axis = node.getInt("axis", 0), count = node.getNumOutputs();
  std::optional<SmallVector<Dim>> sizes = node.getSizes(1, "split");
  if (sizes && sizes->empty())
    sizes.reset();
  if (count == 0 || node.getInt("num_outputs", count) != count)
    return node.fail("has the wrong number of outputs");
  if (!sizes && node.getOpset() >= 18) {
    // The last piece is now what the others leave.
    std::optional<Shape> shape = node.getRankedShape(node.getInput());
    size_t cut = node.resolveAxis(axis, shape ? shape->size() : 0);
    if (node.isStopped())
      return;
    sizes.emplace(count, ceilDiv((*shape)[cut], count));
    sizes->back() = (*shape)[cut] - sizes->front() * (count - 1);
  }
  Clauses clauses = node.getClauses();
  clauses.setInteger(Clause::Axis, axis);
  if (sizes)
    clauses.setSizes(Clause::Sizes, node.emit(*sizes));
  else
    clauses.setInteger(Clause::Parts, count);
  node.setResults(node.createAll<SplitOp>(node.getInput(), clauses, count));

  if (node.isStopped() || !node.getTensor(0).elements)
    return;
  size_t cut = node.resolveAxis(axis, node.getTensor(0).getType().getRank());
  int64_t offset = 0;
  for (auto [index, piece] : llvm::enumerate(node.getResults())) {
    if (!piece.getType().hasStaticShape())
      return;
    moveElements(
        node, [&](SmallVectorImpl<int64_t> &at) { at[cut] += offset; }, index);
    offset += piece.getType().getDimSize(cut);
  }
}

static void importSlice(Node &node) {
  Clauses clauses = node.getClauses();
  clauses.setSizes(Clause::Starts,
                   node.emit(node.getRequiredSizes(1, "starts")));
  clauses.setSizes(Clause::Ends, node.emit(node.getRequiredSizes(2, "ends")));
  if (std::optional<SmallVector<int64_t>> axes = node.getAxes(3))
    clauses.setIntegers(Clause::Axes, *axes);
  if (std::optional<SmallVector<Dim>> steps = node.getSizes(4))
    clauses.setSizes(Clause::Steps, node.emit(*steps));
  node.setResult(node.create<SliceOp>(node.getInput(), clauses));

  ArrayRef<SliceAxis> slices = node.getResolvedSlices();
  node.getResults()[0].origin = node.getTensor(0).origin;
  if (llvm::all_of(slices, [](const SliceAxis &slice) {
        return slice.start.isConstant() && slice.step.isConstant();
      }))
    moveElements(node, [&](SmallVectorImpl<int64_t> &position) {
      for (auto [axis, start, step] : slices)
        position[axis] = (start + step * position[axis]).getConstant();
    });
}

void importer::requireIndices(Node &node, int64_t axis) {
  const Tensor &indices = node.getTensor(1);
  Shape shape = node.getShape(node.getInput());
  if (node.isStopped() || indices.origin == Provenance::Data)
    return;
  Dim extent = shape.hasRank() ? shape[node.resolveAxis(axis, shape.size())]
                               : Dim::unknown();
  auto isInside = [&](Dim index) { return index >= -extent && index < extent; };
  Predicate holds = true;
  if (indices.elements)
    for (const Numeral &index : *indices.elements)
      holds = holds && isInside(index.getInteger());
  else if (indices.extremes)
    holds = node.getShape(indices.value).getElementCount() == 0 ||
            (indices.extremes->first >= -extent &&
             indices.extremes->second < extent);
  else if (indices.origin == Provenance::Sizes || !extent.isConstant())
    holds = Predicate::unknown();
  node.require(holds, "an index is out of range for axis " + Twine(axis));
}

template <typename Op> static int64_t createGather(Node &node) {
  int64_t axis = node.getInt("axis", 0);
  Value indices = node.getInput(1);
  if (!node.getTensor(1).getElementType().isInteger())
    indices = node.convert(indices, node.getBuilder().getI64Type());
  node.setResult(
      node.create<Op>({node.getInput(), indices},
                      node.getClauses().setInteger(Clause::Axis, axis)));
  requireIndices(node, axis);
  return axis;
}

static void importGather(Node &node) {
  int64_t axis = createGather<GatherOp>(node);
  const Tensor &input = node.getTensor(0), &indices = node.getTensor(1);
  if (node.isStopped() || !input.elements || !indices.elements)
    return;
  size_t picked = node.resolveAxis(axis, input.getType().getRank());
  int64_t extent = input.getType().getDimSize(picked);
  size_t rank = indices.getType().getRank();
  node.computeElements([&](ArrayRef<int64_t> position) -> Numeral {
    Dim index =
        getElementAt(indices, position.slice(picked, rank)).getInteger();
    if (!index.isConstant())
      return {};
    auto source = llvm::to_vector(position.take_front(picked));
    source.push_back(node.resolveAxis(index.getConstant(), extent));
    llvm::append_range(source, position.drop_front(picked + rank));
    return node.isStopped() ? Numeral() : getElementAt(input, source);
  });
}

static Value createFilled(Node &node, Type type, ArrayRef<Dim> shape) {
  return node.create<BroadcastOp>(
      node.createEmpty({}, type),
      node.getClauses().setSizes(Clause::To, node.emit(shape)));
}

/// Unlike `broadcast`, this goes both ways, as a product with ones does.
static void importExpand(Node &node) {
  const Tensor &input = node.getTensor(0);
  Value ones =
      createFilled(node, input.getElementType(), node.getRequiredSizes(1));
  node.setResult(node.create<ElementwiseOp>({input.value, ones},
                                            node.getClauses(Kind::Mul)));
  node.getResults()[0].extremes = input.extremes;
  moveElements(node, [](SmallVectorImpl<int64_t> &) {});
}

static void importTile(Node &node) {
  node.setResult(node.create<TileOp>(
      node.getInput(),
      node.getClauses().setSizes(Clause::Repeats,
                                 node.emit(node.getRequiredSizes(1)))));
  moveElements(node, [&](SmallVectorImpl<int64_t> &position) {
    for (auto [index, extent] :
         llvm::zip_equal(position, node.getTensor(0).getType().getShape()))
      index %= extent;
  });
}

static void importPad(Node &node) {
  SmallVector<Dim> pads = node.getRequiredSizes(1, "pads");
  size_t count = pads.size() / 2, rank = count;
  std::optional<SmallVector<int64_t>> axes = node.getAxes(3, "");
  if (axes)
    rank = node.getRankedShape(node.getInput()).value_or(Shape()).size();
  else
    axes = llvm::to_vector(llvm::seq<int64_t>(count));
  if (pads.size() != 2 * axes->size())
    return node.fail("needs two pads for each axis");
  SmallVector<Dim> padding(2 * rank);
  for (auto [entry, axis] : llvm::enumerate(*axes)) {
    size_t padded = node.resolveAxis(axis, rank);
    if (node.isStopped())
      return;
    padding[2 * padded] = pads[entry];
    padding[2 * padded + 1] = pads[count + entry];
  }

  Clauses clauses = node.getClauses();
  clauses.setSizes(Clause::Padding, node.emit(padding));
  // Like `edge`, `wrap` needs just one element to copy.
  StringRef mode = node.getString("mode", "constant");
  if (mode == "reflect")
    clauses.setWord(Clause::Mode, rules::PadMode::Reflect);
  else if (mode == "edge" || mode == "wrap")
    clauses.setWord(Clause::Mode, rules::PadMode::Edge);
  else if (mode != "constant")
    node.fail("has the unknown mode " + quote(mode));
  node.setResult(node.create<PadOp>(node.getInput(), clauses));
}

static void importConstant(Node &node) {
  Builder &builder = node.getBuilder();
  Type i64 = builder.getI64Type(), f32 = builder.getF32Type();
  auto setList = [&](auto values, Type type, bool isScalar) {
    auto length = int64_t(values.size());
    node.setResult(node.createEmpty(
        isScalar ? ArrayRef<int64_t>() : ArrayRef(length), type));
    node.computeElements([&](ArrayRef<int64_t> position) -> Numeral {
      auto value = values[isScalar ? 0 : position[0]];
      return type == i64 ? Dim(int64_t(value))
                         : Numeral::fromFloat(value, type);
    });
  };
  if (std::optional<Tensor> tensor = node.getTensorAttribute("value"))
    node.setTensors(*tensor);
  else if (std::optional<Tensor> sparse =
               node.getTensorAttribute("sparse_value"))
    node.setTensors(*sparse);
  else if (node.findAttribute("value_int"))
    setList(std::array{node.getRequiredInt("value_int")}, i64, true);
  else if (auto ints = node.getInts("value_ints"))
    setList(*ints, i64, false);
  else if (auto real = node.getFloats("value_float"); real && !real->empty())
    setList(*real, f32, true);
  else if (auto reals = node.getFloats("value_floats"))
    setList(*reals, f32, false);
  else
    node.giveUp("it has no value, or holds strings");
}

static void importConstantOfShape(Node &node) {
  std::optional<Tensor> value = node.getTensorAttribute("value");
  Type type = value ? value->getElementType() : node.getBuilder().getF32Type();
  node.setResult(createFilled(node, type, node.getRequiredSizes(0)));
  Numeral fill = Numeral::fromFloat(0, type);
  if (value)
    fill = value->elements && !value->elements->empty()
               ? value->elements->front()
               : Numeral();
  node.computeElements([&](ArrayRef<int64_t>) { return fill; });
}

void OpTable::addMovementOps() {
  add("Reshape", 1, importReshape);
  add("Flatten", 1, importFlatten);
  add("Squeeze", 1, importSqueeze);
  add("Unsqueeze", 1, importUnsqueeze);
  add("Transpose", 1, importTranspose);
  add("Concat", 1, importConcat);
  add("Split", 1, importSplit);
  add("Slice", 1, importSlice);
  add("Gather", 2, importGather);
  add("GatherElements", 2, createGather<GatherElementsOp>);
  add("Expand", 2, importExpand);
  add("Tile", 2, importTile);
  add("Pad", 1, importPad);
  add("Constant", 0, importConstant);
  add("ConstantOfShape", 1, importConstantOfShape);
}
