//===- AlgebraOps.cpp - Importing arithmetic on tensors -------------------===//

#include "OpTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Rules/Algebra.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

Value importer::broadcastLike(Node &node, Value operand, Value target) {
  Shape from = node.getShape(operand), to = node.getShape(target);
  if (from.hasRank() && from.empty())
    return operand;
  if (!to.hasRank()) {
    node.markInexact();
    return operand;
  }
  if (from.hasRank() && from.size() <= to.size() &&
      llvm::all_of(llvm::zip(llvm::reverse(from), llvm::reverse(to)),
                   [](auto extents) {
                     auto [narrow, wide] = extents;
                     return narrow.is(1) || narrow.is(wide);
                   }))
    return operand;
  return node.create<BroadcastOp>(
      operand, node.getClauses().setSizes(Clause::To, node.emit(to)));
}

static std::optional<std::pair<Dim, Dim>> getExtremes(const Tensor &tensor) {
  if (!tensor.elements || tensor.elements->empty())
    return tensor.extremes;
  Dim least = tensor.elements->front().getInteger(), most = least;
  for (const Numeral &element : *tensor.elements) {
    least = min(least, element.getInteger());
    most = max(most, element.getInteger());
  }
  return std::pair(least, most);
}

/// Extremes add up where each element of one operand meets each of the other.
static std::optional<std::pair<Dim, Dim>> addExtremes(const Tensor &lhs,
                                                      const Tensor &rhs) {
  if ((!lhs.extremes && !rhs.extremes) || !lhs.getType().hasRank() ||
      !rhs.getType().hasRank())
    return std::nullopt;
  for (auto [left, right] : llvm::zip(llvm::reverse(lhs.getType().getShape()),
                                      llvm::reverse(rhs.getType().getShape())))
    if (left != 1 && right != 1)
      return std::nullopt;
  auto left = getExtremes(lhs), right = getExtremes(rhs);
  if (!left || !right)
    return std::nullopt;
  return std::pair(left->first + right->first, left->second + right->second);
}

/// Sets the result of the node to one `elementwise`.
static void applyElementwise(Node &node, Kind kind, ArrayRef<Tensor> operands) {
  // The exponent of `Pow` has its own type, and after an unsupported op a type
  // may be a guess.
  size_t firstData = kind == Kind::Select;
  Type type = operands[firstData].getElementType();
  SmallVector<Value> values;
  for (auto [index, operand] : llvm::enumerate(operands))
    values.push_back(index < firstData ? operand.value
                                       : node.convert(operand.value, type));
  node.setResult(node.create<ElementwiseOp>(values, node.getClauses(kind)));

  bool divides = kind == Kind::Div || kind == Kind::Mod || kind == Kind::Rem;
  if (divides && type.isInteger() && operands[1].elements)
    for (const Numeral &divisor : *operands[1].elements)
      if (divisor.isKnown())
        node.require(divisor.getInteger() != 0, "divides by 0");
  if (node.isStopped())
    return;
  if (kind == Kind::Add)
    node.getResults()[0].extremes = addExtremes(operands[0], operands[1]);
  if (llvm::none_of(operands, [](const Tensor &t) { return bool(t.elements); }))
    return;
  Type resultType = node.getResults()[0].getElementType();
  node.computeElements([&](ArrayRef<int64_t> position) {
    auto numbers = llvm::map_to_vector<3>(operands, [&](const Tensor &operand) {
      return getElementAt(operand, position);
    });
    return Numeral::apply(kind, numbers, resultType);
  });
}

static void importElementwise(Node &node, Kind kind, size_t count) {
  if (node.getInt("broadcast", 0))
    return node.giveUp("it broadcasts as before opset 7");
  SmallVector<Tensor, 3> operands;
  for (size_t index = 0; index < count; ++index)
    operands.push_back(node.getTensor(index));
  applyElementwise(node, kind, operands);
}

/// Combines the result so far with `next`.
static void accumulate(Node &node, Kind kind, const Tensor &next) {
  applyElementwise(node, kind, {node.getResults()[0], next});
}

static void importIdentity(Node &node) {
  node.setResult(node.getInput());
  node.keepContents();
}

static void importVariadic(Node &node, Kind kind) {
  importIdentity(node);
  for (size_t index = 1; index < node.getNumInputs(); ++index)
    if (node.has(index))
      accumulate(node, kind, node.getTensor(index));
}

static void importMean(Node &node) {
  importVariadic(node, Kind::Add);
  node.setResult(node.getResults()[0].value);
}

static void importClip(Node &node) {
  importIdentity(node);
  for (auto [index, name, kind] :
       {std::tuple(1, "min", Kind::Max), std::tuple(2, "max", Kind::Min)}) {
    Type type = node.getTensor(0).getElementType();
    if (node.has(index))
      accumulate(node, kind, node.getTensor(index));
    else if (auto bound = node.getFloats(name); bound && bound->size() == 1)
      accumulate(node, kind,
                 {node.createEmpty({}, type), Provenance::File,
                  std::vector{Numeral::fromFloat(bound->front(), type)}});
  }
}

static void importCast(Node &node, Type type) {
  const Tensor &input = node.getTensor(0);
  node.setResult(node.convert(input.value, type));
  if (input.elements)
    node.computeElements([&](ArrayRef<int64_t> position) {
      return Numeral::apply(Kind::Cast, getElementAt(input, position), type);
    });
  if (type.isSignlessInteger(32) || type.isSignlessInteger(64))
    node.getResults()[0].extremes = input.extremes;
}

static void importPRelu(Node &node) {
  Value input = node.getInput();
  Value slope = node.convert(broadcastLike(node, node.getInput(1), input),
                             getElementTypeOrSelf(input));
  node.setResult(
      node.create<ElementwiseOp>({input, slope}, node.getClauses(Kind::Prelu)));
}

/// `combine` is how two elements are reduced, if that is ever done to sizes.
static void importReduce(Node &node, Kind kind, Kind combine) {
  std::optional<SmallVector<int64_t>> axes = node.getAxes(1);
  bool hasAxes = axes && !axes->empty();
  Clauses clauses = node.getClauses(kind);
  if (hasAxes)
    clauses.setIntegers(Clause::Axes, *axes);
  else if (node.getInt("noop_with_empty_axes", 0))
    return node.setResult(node.getInput());
  if (node.getInt("keepdims", 1))
    clauses.setFlag(Clause::KeepDims);
  node.setResult(node.create<ReduceOp>(node.getInput(), clauses));

  const Tensor &input = node.getTensor(0);
  if (node.isStopped() || combine == Kind::None || !input.elements ||
      input.elements->empty() || !input.getElementType().isInteger() ||
      node.getResults()[0].getType().getNumElements() != 1)
    return;
  node.computeElements([&](ArrayRef<int64_t>) {
    Numeral total = input.elements->front();
    for (const Numeral &next : llvm::drop_begin(*input.elements))
      total = Numeral::apply(combine, {total, next}, input.getElementType());
    return total;
  });
}

static void importArgReduce(Node &node, Kind kind) {
  int64_t axis = node.getInt("axis", 0);
  Clauses clauses = node.getClauses(kind);
  clauses.setIntegers(Clause::Axes, axis);
  if (node.getInt("keepdims", 1))
    clauses.setFlag(Clause::KeepDims);
  node.setResult(node.convert(node.create<ReduceOp>(node.getInput(), clauses),
                              node.getBuilder().getI64Type()));
  Shape shape = node.getShape(node.getInput());
  if (!node.isStopped())
    node.require(shape.hasRank()
                     ? shape[node.resolveAxis(axis, shape.size())] >= 1
                     : Predicate::unknown(),
                 "the axis must not be empty");
}

/// The product of input 0 and input `rhs`, with elements of `type`.
static void importMatMul(Node &node, size_t rhs, Type type) {
  Type operandType = node.getTensor(0).getElementType();
  Clauses clauses = node.getClauses();
  if (type && type != operandType)
    clauses.setType(Clause::OutDtype, type);
  node.setResult(node.create<MatmulOp>(
      {node.getInput(), node.convert(node.getInput(rhs), operandType)},
      clauses));
}

static void importGemm(Node &node) {
  Type type = node.getTensor(0).getElementType();
  auto getMatrix = [&](size_t index, StringRef flag) {
    Value matrix = node.convert(node.getInput(index), type);
    if (node.getInt(flag, 0))
      return node.create<TransposeOp>(
          matrix, node.getClauses().setIntegers(Clause::Permutation, {1, 0}));
    if (node.getShape(matrix).size() == 2)
      return matrix;
    return node.create<AssumeOp>(
        matrix, node.getClauses().setText(Clause::Shape, "(_, _)"));
  };
  Value lhs = getMatrix(0, "transA"), rhs = getMatrix(1, "transB");
  Value result = node.create<MatmulOp>({lhs, rhs}, node.getClauses());
  if (node.has(2)) {
    Value bias =
        broadcastLike(node, node.convert(node.getInput(2), type), result);
    result =
        node.create<ElementwiseOp>({result, bias}, node.getClauses(Kind::Add));
  }
  node.setResult(result);
}

/// A label for each axis of a term: a letter, or for the axes of an ellipsis
/// a negative number that counts from its end. Nothing if it is malformed.
static std::optional<SmallVector<int>> readLabels(StringRef term,
                                                  int64_t ellipsisRank) {
  auto [before, after] = term.split("...");
  if (ellipsisRank < 0 || !llvm::all_of(before, llvm::isAlpha) ||
      !llvm::all_of(after, llvm::isAlpha))
    return std::nullopt;
  SmallVector<int> labels(before.begin(), before.end());
  if (term.contains("..."))
    llvm::append_range(labels, llvm::seq<int>(-ellipsisRank, 0));
  llvm::append_range(labels, after);
  return labels;
}

static void importEinsum(Node &node) {
  std::string equation = node.getString("equation").str();
  llvm::erase(equation, ' ');
  auto refuse = [&] {
    node.fail("the equation " + quote(equation) + " does not suit the inputs");
  };
  auto [left, right] = StringRef(equation).split("->");
  SmallVector<StringRef> terms(llvm::split(left, ','));
  SmallVector<Value> inputs = node.getInputs();
  if (terms.size() != inputs.size())
    return refuse();

  Checks checks;
  DenseMap<int, Dim> extents;
  int64_t ellipsisRank = 0;
  for (auto [term, input] : llvm::zip_equal(terms, inputs)) {
    std::optional<Shape> shape = node.getRankedShape(input);
    if (!shape)
      return;
    int64_t spare = shape->size() - llvm::count_if(term, llvm::isAlpha);
    std::optional<SmallVector<int>> labels = readLabels(term, spare);
    if (!labels || labels->size() != shape->size())
      return refuse();
    ellipsisRank = std::max(ellipsisRank, spare);
    // A label broadcasts between inputs, but not within one.
    DenseMap<int, Dim> own;
    for (auto [axis, label, extent] : llvm::enumerate(*labels, *shape)) {
      node.require(own.try_emplace(label, extent).first->second == extent,
                   "the axes of a diagonal must be equal");
      Dim &merged = extents.try_emplace(label, extent).first->second;
      if (!merged.is(extent))
        merged = rules::broadcastExtents(checks, merged, extent, axis);
    }
  }
  if (const Condition *failure = checks.getFailure())
    return node.fail(failure->str());
  for (const Condition &condition : checks.getOpenConditions())
    node.require(condition.predicate, "the axes of a label must broadcast");

  std::string output = right.str();
  if (!StringRef(equation).contains("->")) {
    output = "...";
    for (char letter = 'A'; letter <= 'z'; ++letter)
      if (left.count(letter) == 1)
        output += letter;
  }
  std::optional<SmallVector<int>> labels = readLabels(output, ellipsisRank);
  if (!labels)
    return refuse();
  SmallVector<Dim> sizes;
  SmallVector<std::string> names;
  for (int label : *labels) {
    if (!extents.contains(label))
      return refuse();
    sizes.push_back(extents[label]);
    extents.erase(label);
    names.push_back(label < 0 ? "b" + llvm::itostr(-label)
                              : std::string(1, label));
  }
  std::string list = llvm::join(names, ", ");
  node.setResults(node.createCustom(
      inputs,
      "[" + list + "] " +
          llvm::join(SmallVector<StringRef>(inputs.size(), "*"), ", ") +
          " -> (" + list + ")",
      getElementTypeOrSelf(inputs.front()), sizes));
}

void OpTable::addAlgebraOps() {
  using Named = std::pair<StringRef, Kind>;
  auto addElementwise = [&](unsigned count, ArrayRef<Named> ops) {
    for (Named op : ops)
      add(op.first, count,
          [=](Node &node) { importElementwise(node, op.second, count); });
  };
  // clang-format off
  addElementwise(1, {
      {"Abs", Kind::Abs}, {"Ceil", Kind::Ceil}, {"Erf", Kind::Erf},
      {"Exp", Kind::Exp}, {"Floor", Kind::Floor}, {"Log", Kind::Log},
      {"Neg", Kind::Neg}, {"Not", Kind::Not}, {"Relu", Kind::Relu},
      {"Sigmoid", Kind::Sigmoid}, {"Sqrt", Kind::Sqrt}, {"Tanh", Kind::Tanh}});
  addElementwise(2, {
      {"Add", Kind::Add}, {"Sub", Kind::Sub}, {"Mul", Kind::Mul},
      {"Div", Kind::Div}, {"Pow", Kind::Pow}, {"And", Kind::And},
      {"Or", Kind::Or}, {"Xor", Kind::Xor}, {"Equal", Kind::Eq},
      {"Less", Kind::Lt}, {"LessOrEqual", Kind::Le}, {"Greater", Kind::Gt},
      {"GreaterOrEqual", Kind::Ge}});
  // clang-format on
  addElementwise(3, {{"Where", Kind::Select}});
  add("Mod", 2, [](Node &node) {
    importElementwise(node, node.getInt("fmod", 0) ? Kind::Rem : Kind::Mod, 2);
  });
  // `Numeral` has no bitwise arithmetic, so these keep only their shape.
  add("BitShift BitwiseAnd BitwiseOr BitwiseXor", 2, [](Node &node) {
    importElementwise(node, Kind::Or, 2);
    if (!node.isStopped())
      node.setResult(node.getResults()[0].value);
  });
  add("Sum", 1, [](Node &node) { importVariadic(node, Kind::Add); });
  add("Max", 1, [](Node &node) { importVariadic(node, Kind::Max); });
  add("Min", 1, [](Node &node) { importVariadic(node, Kind::Min); });
  add("Mean", 1, importMean);
  add("Clip", 1, importClip);
  add("PRelu", 2, importPRelu);
  add("Identity", 1, importIdentity);
  add("Cast", 1,
      [](Node &node) { importCast(node, node.getElementType("to", {})); });
  add("CastLike", 2,
      [](Node &node) { importCast(node, node.getTensor(1).getElementType()); });

  auto addReduce = [&](StringRef opTypes, Kind kind, Kind combine) {
    add(opTypes, 1, [=](Node &node) { importReduce(node, kind, combine); });
  };
  addReduce("ReduceSum", Kind::Sum, Kind::Add);
  addReduce("ReduceProd", Kind::Prod, Kind::Mul);
  addReduce("ReduceMax", Kind::Max, Kind::Max);
  addReduce("ReduceMin", Kind::Min, Kind::Min);
  addReduce("ReduceMean", Kind::Mean, Kind::None);
  addReduce("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare",
            Kind::Sum, Kind::None);
  add("ArgMax", 1, [](Node &node) { importArgReduce(node, Kind::Max); });
  add("ArgMin", 1, [](Node &node) { importArgReduce(node, Kind::Min); });

  add("MatMul", 2, [](Node &node) { importMatMul(node, 1, {}); });
  add("MatMulInteger", 2, [](Node &node) {
    importMatMul(node, 1, node.getBuilder().getI32Type());
  });
  add("QLinearMatMul", 8, [](Node &node) {
    importMatMul(node, 3, node.getTensor(7).getElementType());
  });
  add("Gemm", 2, importGemm);
  add("Einsum", 1, importEinsum);
}
