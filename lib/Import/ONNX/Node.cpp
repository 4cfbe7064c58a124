//===- Node.cpp - One node, as its importer sees it -----------------------===//

#include "Node.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

#include <onnx/onnx_pb.h>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;
using onnx::AttributeProto;

/// The number of elements, if they are few enough to be followed.
static std::optional<int64_t> countIfSmall(Value tensor) {
  Shape shape = getTypeShape(tensor.getType());
  Dim count = shape.getElementCount();
  if (!shape.isStatic() || !(count <= maxElements).isTrue())
    return std::nullopt;
  return count.getConstant();
}

llvm::Expected<Tensor> importer::importTensor(const onnx::TensorProto &proto,
                                              OpBuilder &builder,
                                              Location location) {
  ArrayRef<int64_t> shape(proto.dims().data(), proto.dims_size());
  if (shape.size() > maxRank)
    return llvm::createStringError("has more than " + Twine(maxRank) + " axes");
  if (llvm::any_of(shape, [](int64_t extent) { return extent < 0; }))
    return llvm::createStringError("has a negative extent");
  Type type = convertElementType(proto.data_type(), builder.getContext());
  return Tensor{tensor::EmptyOp::create(builder, location, shape, type),
                Provenance::File, readElements(proto, type)};
}

/// As in `y:Gemm`. The op that gives the output is renamed to just `y`.
static Location locate(const onnx::NodeProto &proto, MLIRContext *context) {
  const auto output = llvm::find_if(
      proto.output(), [](const std::string &name) { return !name.empty(); });
  StringRef name = output == proto.output().end() ? proto.name() : *output;
  return NameLoc::get(StringAttr::get(context, name + ":" + proto.op_type()));
}

Node::Node(const onnx::NodeProto &proto, int64_t opset,
           SmallVector<const Tensor *> inputs, BlockBuilder &block)
    : proto(proto), opset(opset), inputs(std::move(inputs)), block(block),
      location(locate(proto, block.builder.getContext())) {}

std::string Node::getOpName() const {
  return (proto.domain().empty() ? "onnx" : proto.domain()) + "." +
         proto.op_type();
}

void Node::stop(Status newStatus, const Twine &reason) {
  if (isStopped())
    return;
  status = newStatus;
  problem = reason.str();
}

void Node::require(Predicate condition, const Twine &message) {
  if (condition.isTrue() || isStopped())
    return;
  if (condition.isFalse())
    return fail(message);
  if (condition.isUnknown())
    return markInexact();
  cf::AssertOp::create(getBuilder(), location, block.sizes.emitTruth(condition),
                       message.str());
}

void Node::markInexact() {
  if (!isStopped())
    CustomOp::create(getBuilder(), location, TypeRange(), getInputs(),
                     getClauses().setText(Clause::Name, getOpName()));
}

SmallVector<Value> Node::getInputs() const {
  SmallVector<Value> values;
  for (const Tensor *input : inputs)
    if (input)
      values.push_back(input->value);
  return values;
}

Dim Node::getExtent(Value tensor, size_t axis) const {
  Shape shape = getShape(tensor);
  return shape.hasRank() ? shape[axis] : block.symbols.getExtent(tensor, axis);
}

Dim Node::getUnknownSize() {
  Type type =
      RankedTensorType::get(ShapedType::kDynamic, getBuilder().getI1Type());
  auto unknown =
      CustomOp::create(getBuilder(), location, type, getInputs(),
                       getClauses().setText(Clause::Name, getOpName()));
  return getExtent(unknown.getResult(0), 0);
}

std::optional<Shape> Node::getRankedShape(Value tensor) {
  Shape shape = getShape(tensor);
  if (!shape.hasRank())
    giveUp("the rank of an input is not known");
  return isStopped() ? std::nullopt : std::optional(shape);
}

size_t Node::resolveAxis(int64_t axis, size_t rank) {
  if (axis >= -int64_t(rank) && axis < int64_t(rank))
    return axis < 0 ? axis + rank : axis;
  fail("axis " + Twine(axis) + " is out of range for rank " + Twine(rank));
  return 0;
}

const AttributeProto *Node::findAttribute(StringRef name) const {
  for (const AttributeProto &attribute : proto.attribute())
    if (!name.empty() && attribute.name() == name)
      return &attribute;
  return nullptr;
}

const AttributeProto *Node::findAttribute(StringRef name, int type,
                                          StringRef expected) {
  const AttributeProto *attribute = findAttribute(name);
  if (!attribute || !attribute->has_type() || attribute->type() == type)
    return attribute;
  fail("the attribute '" + name + "' must be " + expected);
  return nullptr;
}

int64_t Node::getInt(StringRef name, int64_t fallback) {
  const auto *found = findAttribute(name, AttributeProto::INT, "an integer");
  return found ? found->i() : fallback;
}

int64_t Node::getRequiredInt(StringRef name) {
  if (!findAttribute(name))
    fail("needs the attribute '" + name + "'");
  return getInt(name, 1);
}

StringRef Node::getString(StringRef name, StringRef fallback) {
  const auto *found = findAttribute(name, AttributeProto::STRING, "a string");
  return found ? found->s() : fallback;
}

std::optional<SmallVector<int64_t>> Node::getInts(StringRef name) {
  if (const auto *found =
          findAttribute(name, AttributeProto::INTS, "a list of integers"))
    return SmallVector<int64_t>(found->ints().begin(), found->ints().end());
  return std::nullopt;
}

std::optional<SmallVector<double>> Node::getFloats(StringRef name) {
  const AttributeProto *found = findAttribute(name);
  if (!found)
    return std::nullopt;
  if (found->has_f() || found->type() == AttributeProto::FLOAT)
    return SmallVector<double>{found->f()};
  return SmallVector<double>(found->floats().begin(), found->floats().end());
}

std::optional<Tensor> Node::getTensorAttribute(StringRef name) {
  const AttributeProto *found = findAttribute(name);
  if (!found)
    return std::nullopt;
  llvm::Expected<Tensor> tensor =
      found->has_sparse_tensor()
          ? importTensor(getDenseOutline(found->sparse_tensor()), getBuilder(),
                         location)
          : importTensor(found->t(), getBuilder(), location);
  if (tensor)
    return std::move(*tensor);
  fail("the attribute '" + name + "' " + llvm::toString(tensor.takeError()));
  return std::nullopt;
}

Type Node::getElementType(StringRef name, Type fallback) {
  int64_t dataType = fallback ? getInt(name, 0) : getRequiredInt(name);
  return dataType || !fallback ? convertElementType(dataType, getContext())
                               : fallback;
}

std::optional<std::vector<Numeral>> Node::getElements(size_t index) const {
  if (inputs[index]->elements)
    return inputs[index]->elements;
  if (std::optional<int64_t> count = countIfSmall(getInput(index)))
    return std::vector<Numeral>(*count);
  return std::nullopt;
}

std::optional<SmallVector<Dim>> Node::getSizes(size_t index, StringRef name) {
  if (!has(index)) {
    if (std::optional<SmallVector<int64_t>> list = getInts(name))
      return SmallVector<Dim>(list->begin(), list->end());
    return std::nullopt;
  }
  std::optional<std::vector<Numeral>> elements = getElements(index);
  if (!elements) {
    giveUp("the length of input " + Twine(index) + " is not known");
    return std::nullopt;
  }
  SmallVector<Dim> sizes;
  Value list;
  for (const Numeral &element : *elements) {
    sizes.push_back(element.getInteger());
    if (!sizes.back().isUnknown())
      continue;
    OpBuilder &builder = getBuilder();
    if (!list)
      list = create<ReshapeOp>(convert(getInput(index), builder.getI64Type()),
                               getClauses().setIntegers(Clause::To, {-1}));
    if (isStopped())
      return std::nullopt;
    Value entry = tensor::ExtractOp::create(
        builder, location, list,
        block.sizes.emitValue(int64_t(sizes.size() - 1)));
    sizes.back() = block.symbols.getForValue(arith::IndexCastOp::create(
        builder, location, builder.getIndexType(), entry));
  }
  return sizes;
}

SmallVector<Dim> Node::getRequiredSizes(size_t index, StringRef name) {
  if (std::optional<SmallVector<Dim>> sizes = getSizes(index, name))
    return *sizes;
  fail("needs input " + Twine(index));
  return {};
}

std::optional<SmallVector<int64_t>> Node::getAxes(size_t index,
                                                  StringRef name) {
  if (!has(index))
    return getInts(name);
  const auto &elements = inputs[index]->elements;
  if (countIfSmall(getInput(index)) == 0)
    return SmallVector<int64_t>();
  if (!elements || llvm::any_of(*elements, [](const Numeral &axis) {
        return !axis.getInteger().isConstant();
      })) {
    giveUp("the axes are not constant");
    return std::nullopt;
  }
  return llvm::map_to_vector(*elements, [](const Numeral &axis) {
    return axis.getInteger().getConstant();
  });
}

Dim Node::getSize(size_t index, StringRef name) {
  if (!has(index) && !name.empty())
    return getRequiredInt(name);
  SmallVector<Dim> sizes = getRequiredSizes(index);
  if (sizes.size() == 1)
    return sizes.front();
  fail("input " + Twine(index) + " must have one element");
  return 1;
}

SmallVector<OpFoldResult> Node::emit(ArrayRef<Dim> sizes) {
  if (!llvm::all_of(sizes, DimEmitter::canEmit))
    giveUp("a size can't be told, or is beyond 64 bits");
  return isStopped() ? SmallVector<OpFoldResult>() : block.sizes.emit(sizes);
}

Type Node::getUnrankedType(Value tensor) {
  return UnrankedTensorType::get(getElementTypeOrSelf(tensor));
}

bool Node::inferTypes(Operation *op) {
  RuleContext context;
  resolution = {};
  context.resolveInto(&resolution);
  auto rule = cast<ShapeRuleOpInterface>(op);
  if (!context.run([&] { rule.applyShapeRule(context); }, std::nullopt))
    fail(context.getFailure()->str());
  else if (context.getResults().size() != op->getNumResults())
    fail("has " + Twine(op->getNumResults()) + " outputs, but gives " +
         Twine(context.getResults().size()));
  if (isStopped()) {
    op->erase();
    return false;
  }
  for (auto [value, result] :
       llvm::zip_equal(op->getResults(), context.getResults()))
    value.setType(refineType(result.elementType
                                 ? UnrankedTensorType::get(result.elementType)
                                 : value.getType(),
                             result.shape));
  // `Shape` and `Size` take any shape, and no other `custom` is ever folded.
  if (llvm::all_of(op->getOperandTypes(), [&](Type type) {
        auto tensor = dyn_cast<TensorType>(type);
        return tensor && (tensor.hasStaticShape() || isa<CustomOp>(op));
      }))
    plainOps.push_back(op);
  return true;
}

SmallVector<Value> Node::createCustom(ValueRange tensors,
                                      const Twine &signature,
                                      ArrayRef<Type> elementTypes,
                                      ArrayRef<Dim> sizes, const Twine &where) {
  Clauses clauses = getClauses();
  clauses.setText(Clause::Name, getOpName())
      .setText(Clause::Signature, signature);
  if (!sizes.empty())
    clauses.setSizes(Clause::Sizes, emit(sizes));
  if (std::string condition = where.str(); !condition.empty())
    clauses.setText(Clause::Where, condition);
  if (isStopped())
    return {};
  auto types = llvm::map_to_vector(elementTypes, [](Type type) -> Type {
    return UnrankedTensorType::get(type);
  });
  Operation *op =
      CustomOp::create(getBuilder(), location, types, tensors, clauses);
  if (!inferTypes(op))
    return {};
  return op->getResults();
}

Value Node::createEmpty(ArrayRef<int64_t> shape, Type elementType) {
  return tensor::EmptyOp::create(getBuilder(), location, shape, elementType);
}

Value Node::convert(Value tensor, Type elementType) {
  if (getElementTypeOrSelf(tensor) == elementType)
    return tensor;
  return create<ElementwiseOp>(
      tensor, getClauses(Kind::Cast).setType(Clause::OutDtype, elementType));
}

size_t Node::getNumOutputs() const { return proto.output_size(); }

bool Node::hasOutput(size_t index) const {
  return index < getNumOutputs() && !proto.output(index).empty();
}

void Node::setResults(ValueRange values) {
  Provenance origin = Provenance::File;
  for (const Tensor *input : inputs)
    if (input)
      origin = std::max(origin, input->origin);
  results.clear();
  for (Value value : values)
    results.push_back({value, origin});
}

void Node::keepContents(size_t index) {
  if (isStopped())
    return;
  Tensor &result = results.front();
  result.origin = inputs[index]->origin;
  result.extremes = inputs[index]->extremes;
  const auto &elements = inputs[index]->elements;
  if (elements && countIfSmall(result.value) == int64_t(elements->size()))
    result.elements = elements;
}

void Node::computeElements(function_ref<Numeral(ArrayRef<int64_t>)> compute,
                           size_t result) {
  if (isStopped())
    return;
  std::optional<int64_t> count = countIfSmall(results[result].value);
  if (!count)
    return;
  ArrayRef<int64_t> shape = results[result].getType().getShape();
  SmallVector<int64_t> position(shape.size());
  std::vector<Numeral> elements;
  for (int64_t remaining = *count; remaining; --remaining) {
    elements.push_back(compute(position));
    for (size_t axis = shape.size(); axis-- && ++position[axis] == shape[axis];)
      position[axis] = 0;
  }
  results[result].elements = std::move(elements);
}
