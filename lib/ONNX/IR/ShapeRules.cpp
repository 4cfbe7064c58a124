//===- ShapeRules.cpp - Applies the rules of ONNX to ops ------------------===//

#include "MaskedRange.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/ONNX/IR/Dialect.h"
#include "shapecalc/ONNX/Rules/Node.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Signature.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static Facts getBoundsFacts(BoundsAttr attribute) {
  Facts facts = getTypeFacts(attribute.getTensorType());
  ArrayRef<int64_t> bounds = attribute.getBounds();
  for (; !bounds.empty(); bounds = bounds.drop_front(2))
    facts.ranges.push_back(
        bounds[0] == bounds[1]
            ? ElementRange::filledWith(Dim(bounds[0]))
            : ElementRange::reaching(Dim(bounds[0]), Dim(bounds[1])));
  size_t rank = facts.shape.size();
  if (facts.ranges.size() > 1) {
    facts.rangeAxis = rank - 1;
  } else if (attribute.getStep() && !facts.ranges.empty() && rank < 64) {
    facts.ranges[0].varyingAxes = uint64_t(1)
                                  << (rank - 1 - attribute.getAxis());
    facts.ranges[0].step = attribute.getStep();
  }
  return facts;
}

/// Nothing unless `attribute` is a stored tensor or a type.
static std::optional<Facts> getStoredFacts(Attribute attribute) {
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute))
    return getConstantFacts(dense);
  std::optional<Facts> facts;
  if (auto bounds = dyn_cast<BoundsAttr>(attribute))
    facts = getBoundsFacts(bounds);
  else if (auto type = dyn_cast<TypeAttr>(attribute))
    facts = getTypeFacts(type.getValue());
  if (facts)
    facts->origin = Origin::Constants;
  return facts;
}

namespace {
/// A `NodeOp` as a rule sees it.
class OpNode final : public Node {
public:
  OpNode(NodeOp op, RuleContext &context)
      : Node(context, op.getAction().getOpType(), op.getAction().getOpset()),
        op(op), context(context), attributes(op.getAction().getAttributes()) {
    for (Value input : op.getInputs())
      inputs.push_back(
          isa<NoneType>(input.getType()) ? nullptr : &context.getFacts(input));
    outputs.resize(op.getNumResults());
  }

  void applySignature(StringRef text);
  void useStoredShapes();
  /// Hands the outputs to the context.
  void finish();

  bool hasOutput(size_t output) const override {
    return output < outputs.size() &&
           !isa<NoneType>(NodeOp(op).getResult(output).getType());
  }
  bool hasAttribute(StringRef name) const override {
    return attributes.contains(name);
  }
  using Node::getInt;
  std::optional<int64_t> getInt(StringRef name) override {
    auto integer = find<IntegerAttr>(name, "an integer");
    return integer ? integer.getValue().trySExtValue() : std::nullopt;
  }
  std::optional<double> getFloat(StringRef name) override {
    auto real = find<FloatAttr>(name, "a float");
    return real ? std::optional(real.getValueAsDouble()) : std::nullopt;
  }
  using Node::getString;
  std::optional<StringRef> getString(StringRef name) override {
    auto text = find<StringAttr>(name, "a string");
    return text ? std::optional(text.getValue()) : std::nullopt;
  }
  std::optional<ArrayRef<int64_t>> getInts(StringRef name) override {
    auto list = find<DenseI64ArrayAttr>(name, "a list of integers");
    return list ? std::optional(list.asArrayRef()) : std::nullopt;
  }
  std::optional<ArrayRef<float>> getFloats(StringRef name) override {
    auto list = findKept<DenseF32ArrayAttr>(name, "a list of floats");
    return list ? std::optional(list.asArrayRef()) : std::nullopt;
  }
  std::optional<SmallVector<StringRef>> getStrings(StringRef name) override;
  int64_t getListLength(StringRef name) override;
  std::optional<Facts> getTensor(StringRef name) override;

  const Facts *findTwinOutput() override;
  ElementRange getRangeWhere(size_t input, size_t mask, bool truth) override {
    return getMaskedRange(context, op.getInputs()[input], op.getInputs()[mask],
                          truth);
  }

  bool requireGraph(StringRef name, size_t inputs, size_t outputs) override;
  std::vector<Facts> getDeclarations(StringRef name) override;
  std::optional<std::vector<Facts>> runGraph(StringRef name,
                                             ArrayRef<Facts> inputs,
                                             const RegionRun &run) override;

private:
  void nameElement(size_t input, size_t position, Dim symbol) override {
    context.nameElement(op.getInputs()[input], position, symbol);
  }

  template <typename Attr> Attr find(StringRef name, const char *kind) {
    Attribute attribute = attributes.get(name);
    if (attribute && !isa<Attr>(attribute))
      fail("the attribute '{0}' must be {1}", name, kind);
    return dyn_cast_if_present<Attr>(attribute);
  }
  /// The same for a list of which only the length may have been kept.
  template <typename Attr> Attr findKept(StringRef name, const char *kind) {
    if (!attributes.getAs<TypeAttr>(name))
      return find<Attr>(name, kind);
    giveUp("its list '" + name + "' is too long to be followed");
    return nullptr;
  }
  FunctionType findGraphType(StringRef name) {
    auto type = attributes.getAs<TypeAttr>(name);
    return type ? dyn_cast<FunctionType>(type.getValue()) : nullptr;
  }

  NodeOp op;
  RuleContext &context;
  DictionaryAttr attributes;
};
} // namespace

std::optional<SmallVector<StringRef>> OpNode::getStrings(StringRef name) {
  auto list = findKept<ArrayAttr>(name, "a list of strings");
  if (!list || !require(llvm::all_of(list, llvm::IsaPred<StringAttr>),
                        "the attribute '{0}' must be a list of strings", name))
    return std::nullopt;
  return SmallVector<StringRef>(list.getAsValueRange<StringAttr>());
}

int64_t OpNode::getListLength(StringRef name) {
  Attribute attribute = attributes.get(name);
  if (auto numbers = dyn_cast_if_present<DenseArrayAttr>(attribute))
    return numbers.size();
  if (auto strings = dyn_cast_if_present<ArrayAttr>(attribute))
    return int64_t(strings.size());
  auto type = find<TypeAttr>(name, "a list");
  Shape shape = type ? getTypeShape(type.getValue()) : Shape();
  return shape.size() == 1 ? shape[0].asConstant().value_or(0) : 0;
}

std::optional<Facts> OpNode::getTensor(StringRef name) {
  Attribute attribute = attributes.get(name);
  if (!attribute)
    return std::nullopt;
  std::optional<Facts> facts = getStoredFacts(attribute);
  require(facts.has_value(), "the attribute '{0}' must be a tensor", name);
  return facts;
}

const Facts *OpNode::findTwinOutput() {
  if (op.getInputs().empty())
    return nullptr;
  for (Operation *user : op.getInputs().front().getUsers())
    if (auto twin = dyn_cast<NodeOp>(user);
        twin && twin.getAction() == op.getAction() &&
        twin->getBlock() == op->getBlock() && twin->isBeforeInBlock(op) &&
        twin.getInputs() == op.getInputs() && twin.getNumResults() >= 1)
      return &context.getFacts(twin.getResult(0));
  return nullptr;
}

bool OpNode::requireGraph(StringRef name, size_t inputs, size_t outputs) {
  FunctionType type = findGraphType(name);
  return require(bool(type), "needs the graph '{0}'", name) &&
         require(
             type.getNumInputs() == inputs && type.getNumResults() == outputs,
             "the graph '{0}' must have {1} inputs and {2} outputs, but "
             "has {3} and {4}",
             name, inputs, outputs, type.getNumInputs(), type.getNumResults());
}

std::vector<Facts> OpNode::getDeclarations(StringRef name) {
  std::vector<Facts> declared;
  if (FunctionType graph = findGraphType(name))
    for (Type type :
         llvm::concat<const Type>(graph.getInputs(), graph.getResults()))
      declared.push_back(getTypeFacts(type));
  return declared;
}

std::optional<std::vector<Facts>>
OpNode::runGraph(StringRef name, ArrayRef<Facts> inputs, const RegionRun &run) {
  SmallVector<StringRef, 2> names = getGraphNames(op.getAction());
  return context.runRegion(
      op.getGraphs()[llvm::find(names, name) - names.begin()], inputs, run);
}

void OpNode::applySignature(StringRef text) {
  auto [signature, where] = text.split(" where ");
  rules::SignatureOptions options = {signature, where, {}};
  // The names in a signature's leading `[K, M]` are attributes of the node.
  if (StringRef names = signature.ltrim(); names.consume_front("["))
    for (StringRef name : llvm::split(names.split(']').first, ','))
      options.sizes.push_back(getRequiredInt(name.trim()));

  SmallVector<Shape> operands;
  for (const Facts *input : inputs)
    if (input)
      operands.push_back(input->shape);
  std::vector<Shape> shapes = rules::custom(context, operands, options);
  for (auto [output, shape] : llvm::enumerate(shapes))
    if (hasOutput(output))
      setOutput(
          output,
          Facts(shape, getTypeFacts(op.getResult(output).getType()).type));
}

/// The result types have the stored ranks and constants. This adds the extents
/// that are stored as formulas of the input sizes.
void OpNode::useStoredShapes() {
  auto stored = attributes.getAs<ArrayAttr>(OperatorAttr::storedSizesName);
  for (OpResult result : op.getResults()) {
    size_t output = result.getResultNumber();
    Facts &facts = setOutput(output, getTypeFacts(result.getType()));
    auto names = stored && output < stored.size()
                     ? dyn_cast<ArrayAttr>(stored[output])
                     : nullptr;
    if (!names)
      continue;
    auto findSize = [&](StringRef name) { return context.findInputSize(name); };
    for (auto [extent, entry] : llvm::zip(facts.shape, names)) {
      auto name = dyn_cast<StringAttr>(entry);
      if (!name || name.empty() || extent.isConstant())
        continue;
      std::optional<Dim> size = findSize(name);
      if (!size)
        size = llvm::expectedToOptional(parseDim(name, findSize));
      if (size && !(*size < 0).isTrue())
        extent = *size;
    }
  }
}

void OpNode::finish() {
  for (auto [index, output] : llvm::enumerate(outputs)) {
    if (!output && hasOutput(index) && context.isComplete())
      fail("has no output {0}", index);
    context.addFacts(output && hasOutput(index) ? std::move(*output) : Facts());
  }
}

void NodeOp::applyShapeRule(RuleContext &context) {
  OperatorAttr action = getAction();
  OpNode node(*this, context);
  if (auto signature = action.getAttributes().getAs<StringAttr>(
          OperatorAttr::signatureName)) {
    node.applySignature(signature);
    node.setMultiplyAdds(Dim::unknown());
  } else if (RuleTable::Rule rule = RuleTable::get().find(
                 action.getDomain(), action.getOpType(), action.getOpset())) {
    rule(node);
    if (int64_t newest =
            getNewestOpset(action.getDomain()).value_or(action.getOpset());
        action.getOpset() > newest)
      node.giveUp("its rule is for opset " + Twine(newest) +
                      ", and the model has opset " + Twine(action.getOpset()),
                  "convert the model to the older opset");
  } else {
    node.giveUp("no rule is known for this op type",
                "describe it with --signature");
    node.useStoredShapes();
    node.setMultiplyAdds(Dim::unknown());
  }
  node.finish();
}

/// Whether an initializer that the caller may override can affect shapes. Using
/// its value adds an assumption to the answer, and some exporters make every
/// weight overridable, so plain weights are left out.
static bool mayDecideSizes(InitializerOp op, const Facts &facts) {
  auto takesScales = [](Operation *user) {
    StringRef name = getDisplayName(user);
    return name == "Resize" || name == "Upsample";
  };
  if (!isFloat(facts.type))
    return getBitWidth(facts.type) != 8;
  return facts.elements.size() == 1 ||
         llvm::any_of(op->getUsers(), takesScales);
}

void InitializerOp::applyShapeRule(RuleContext &context) {
  Facts facts =
      getValue() ? *getStoredFacts(getValueAttr()) : getTypeFacts(getType());
  facts.origin = Origin::Constants;
  if (getReplaceable() && !facts.isPlain()) {
    if (context.mayAssumeDefaults() && mayDecideSizes(*this, facts))
      context.assume(Findings::Assumption::DefaultValue);
    else
      facts = Facts(facts.shape, facts.type, Origin::Constants);
  }
  context.addFacts(std::move(facts));
}
