//===- Graph.cpp - Importing the nodes of a graph -------------------------===//

#include "Graph.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/ScopeExit.h"

#include <onnx/onnx_pb.h>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

TensorType importer::getDeclaredType(const onnx::ValueInfoProto &info,
                                     MLIRContext *context) {
  const auto &type = info.type().tensor_type();
  Type elements = convertElementType(type.elem_type(), context);
  if (!type.has_shape())
    return UnrankedTensorType::get(elements);
  SmallVector<int64_t> shape;
  for (const auto &dim : type.shape().dim())
    shape.push_back(dim.has_dim_value() && dim.dim_value() >= 0
                        ? dim.dim_value()
                        : ShapedType::kDynamic);
  return RankedTensorType::get(shape, elements);
}

static Location locateName(MLIRContext *context, const Twine &name) {
  return NameLoc::get(StringAttr::get(context, name));
}

static bool isInDefaultDomain(const onnx::NodeProto &proto) {
  return proto.domain().empty() || proto.domain() == "ai.onnx";
}

static std::string describe(const onnx::NodeProto &proto) {
  std::string text = "the " + quote(proto.op_type()) + " node";
  if (!proto.name().empty())
    return text + " " + quote(proto.name());
  return proto.output().empty() ? text : text + " of " + quote(proto.output(0));
}

GraphImporter::Scope::Scope(GraphImporter &importer, Block &block,
                            const Scope *parent)
    : parent(parent),
      block(importer.file.getContext(), &block, importer.symbols) {}

const Tensor *GraphImporter::Scope::find(StringRef name) const {
  if (auto found = values.find(name); found != values.end())
    return &found->second;
  return parent ? parent->find(name) : nullptr;
}

LogicalResult GraphImporter::define(StringRef name, Tensor tensor,
                                    Scope &scope) {
  if (const auto *info = scope.declarations.lookup(name)) {
    TensorType declared = getDeclaredType(*info, file.getContext());
    if (failed(verifyCompatibleShape(declared, tensor.getType())))
      emitWarning(file) << "the file gives " << quote(name) << " the shape "
                        << getTypeShape(declared).str() << ", but it is "
                        << getTypeShape(tensor.getType()).str();
  }
  if (!scope.values.try_emplace(name, std::move(tensor)).second)
    return emitError(file) << quote(name) << " is defined twice";
  return success();
}

LogicalResult GraphImporter::importInitializer(const onnx::TensorProto &proto,
                                               StringRef name, Scope &scope) {
  llvm::Expected<Tensor> tensor = importTensor(
      proto, scope.block.builder, locateName(file.getContext(), name));
  if (!tensor)
    return emitError(file) << "the initializer " << quote(name) << " "
                           << llvm::toString(tensor.takeError());
  return define(name, std::move(*tensor), scope);
}

const OpTable::Row *GraphImporter::findRow(const onnx::NodeProto &proto) const {
  return isInDefaultDomain(proto) ? table.find(proto.op_type()) : nullptr;
}

void GraphImporter::applyTable(const onnx::NodeProto &proto, Node &node) {
  const OpTable::Row *row = findRow(proto);
  if (!row)
    return node.giveUp("it is not supported");
  if (node.getNumOutputs() == 0)
    return node.fail("has no outputs");
  for (unsigned index = 0; index < row->requiredInputs; ++index)
    if (!node.has(index))
      return node.fail("needs input " + Twine(index));
  row->import(node);
}

void GraphImporter::setUnknownResults(const onnx::NodeProto &proto, Node &node,
                                      const Scope &scope) {
  std::string warning = "the results of " + quote(node.getOpName()) +
                        " are unknown: " + node.getProblem().str();
  // After the first unknown result, others mostly follow from it.
  if ((warnings.empty() || !findRow(proto)) && warnings.insert(warning).second)
    emitWarning(file) << warning;

  OpBuilder &builder = node.getBuilder();
  SmallVector<Value> inputs = node.getInputs();
  SmallVector<Type> types;
  for (const std::string &name : proto.output()) {
    Type elements = inputs.empty() ? builder.getF32Type()
                                   : getElementTypeOrSelf(inputs.front());
    if (const auto *info = scope.declarations.lookup(name))
      elements = getDeclaredType(*info, node.getContext()).getElementType();
    types.push_back(UnrankedTensorType::get(elements));
  }
  node.setResults(CustomOp::create(
                      builder, node.getLocation(), types, inputs,
                      node.getClauses().setText(Clause::Name, node.getOpName()))
                      .getResults());
  for (Tensor &result : node.getResults())
    result.origin = Provenance::Data;
}

void GraphImporter::nameResults(const onnx::NodeProto &proto, Node &node) {
  auto isFolded = [](const Tensor &result) {
    return result.elements &&
           llvm::all_of(*result.elements, std::mem_fn(&Numeral::isKnown));
  };
  if (llvm::all_of(node.getResults(), isFolded))
    foldedOps.insert_range(node.getPlainOps());

  // An op with several results has a fused location, with a part for each.
  Operation *own = nullptr;
  SmallVector<Location> parts;
  for (auto [name, result] : llvm::zip(proto.output(), node.getResults())) {
    if (name.empty())
      continue;
    Location location = locateName(node.getContext(), name);
    Operation *op = result.value.getDefiningOp();
    if (op && op->getLoc() == node.getLocation()) {
      own = op;
      while (parts.size() < op->getNumResults())
        parts.push_back(
            locateName(node.getContext(),
                       cast<NameLoc>(op->getLoc()).getName().getValue() + "#" +
                           Twine(parts.size())));
      parts[cast<OpResult>(result.value).getResultNumber()] = location;
      continue;
    }
    // The value has another name already.
    result.value =
        ElementwiseOp::create(node.getBuilder(), location, result.getType(),
                              result.value, node.getClauses(Kind::Cast));
    if (isFolded(result))
      foldedOps.insert(result.value.getDefiningOp());
  }
  if (own)
    own->setLoc(FusedLoc::get(node.getContext(), parts));
}

LogicalResult GraphImporter::importNode(const onnx::NodeProto &proto,
                                        Scope &scope) {
  SmallVector<const Tensor *> inputs;
  for (const std::string &name : proto.input()) {
    inputs.push_back(name.empty() ? nullptr : scope.find(name));
    if (!name.empty() && !inputs.back())
      return emitError(file) << describe(proto) << " uses " << quote(name)
                             << ", which is not defined";
  }
  Node node(proto, opset, std::move(inputs), scope.block);
  if (proto.op_type() != "If" || !isInDefaultDomain(proto))
    applyTable(proto, node);
  else if (failed(importIf(node, scope)))
    return failure();

  for (size_t index = node.getResults().size(); index < node.getNumOutputs();
       ++index)
    if (node.hasOutput(index))
      node.fail("has no output " + Twine(index));
  if (node.getStatus() == Node::Status::Invalid) {
    scope.whyInvalid = describe(proto) + ": " + node.getProblem().str();
    return success();
  }
  if (node.getStatus() == Node::Status::Unknown)
    setUnknownResults(proto, node, scope);
  for (Tensor &result : node.getResults())
    if (result.elements && (elementBudget -= result.elements->size()) < 0)
      result.elements.reset();
  nameResults(proto, node);
  for (auto [name, result] : llvm::zip(proto.output(), node.getResults()))
    if (!name.empty() && failed(define(name, std::move(result), scope)))
      return failure();
  return success();
}

LogicalResult GraphImporter::importGraph(const onnx::GraphProto &graph,
                                         Scope &scope) {
  for (const auto *infos : {&graph.value_info(), &graph.output()})
    for (const onnx::ValueInfoProto &info : *infos)
      if (info.type().has_tensor_type())
        scope.declarations[info.name()] = &info;
  for (const onnx::TensorProto &tensor : graph.initializer())
    if (failed(importInitializer(tensor, tensor.name(), scope)))
      return failure();
  for (const onnx::SparseTensorProto &sparse : graph.sparse_initializer())
    if (failed(importInitializer(getDenseOutline(sparse),
                                 sparse.values().name(), scope)))
      return failure();

  auto nodes = sortNodes(graph);
  if (!nodes)
    return emitError(file) << llvm::toString(nodes.takeError());
  for (const onnx::NodeProto *node : *nodes) {
    if (failed(importNode(*node, scope)))
      return failure();
    if (scope.whyInvalid)
      return success();
  }
  for (const onnx::ValueInfoProto &output : graph.output()) {
    const Tensor *tensor = scope.find(output.name());
    if (!tensor)
      return emitError(file)
             << "the output " << quote(output.name()) << " is not defined";
    scope.outputs.push_back(*tensor);
  }
  return success();
}

/// The most precise type that covers both, with the elements of the first.
static TensorType joinTypes(TensorType lhs, TensorType rhs) {
  if (!lhs.hasRank() || !rhs.hasRank() || lhs.getRank() != rhs.getRank())
    return UnrankedTensorType::get(lhs.getElementType());
  SmallVector<int64_t> shape;
  for (auto [left, right] : llvm::zip_equal(lhs.getShape(), rhs.getShape()))
    shape.push_back(left == right ? left : ShapedType::kDynamic);
  return lhs.clone(shape);
}

static bool holdsSizes(const Tensor &tensor) {
  return tensor.elements && llvm::none_of(*tensor.elements, [](Numeral number) {
           return number.getInteger().isUnknown();
         });
}

void GraphImporter::joinBranches(Node &node, Scope &scope, Predicate condition,
                                 MutableArrayRef<Scope *> branches) {
  // The elements of an output that holds sizes follow it, as `index` results.
  Location location = node.getLocation();
  SmallVector<Value> yielded[2];
  SmallVector<Tensor> results;
  for (auto [first, second] :
       llvm::zip_equal(branches[0]->outputs, branches[1]->outputs)) {
    if (first.getElementType() != second.getElementType())
      return node.giveUp("its branches differ in an element type");
    TensorType type = joinTypes(first.getType(), second.getType());
    Tensor &result = results.emplace_back();
    result.origin =
        std::max({first.origin, second.origin, node.getTensor(0).origin});
    if (type.hasStaticShape() && holdsSizes(first) && holdsSizes(second))
      result.elements = first.elements;
    for (auto [side, output] : llvm::enumerate(std::array{&first, &second})) {
      BlockBuilder &block = branches[side]->block;
      yielded[side].push_back(block.builder.createOrFold<tensor::CastOp>(
          location, type, output->value));
      if (result.elements)
        for (const Numeral &element : *output->elements)
          yielded[side].push_back(block.sizes.emitValue(element.getInteger()));
    }
  }

  auto op = scf::IfOp::create(node.getBuilder(), location,
                              TypeRange(ValueRange(yielded[0])),
                              scope.block.sizes.emitTruth(condition),
                              /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (auto [region, branch, values] :
       llvm::zip_equal(op->getRegions(), branches, yielded)) {
    OpBuilder &builder = branch->block.builder;
    scf::YieldOp::create(builder, location, values);
    region.front().getOperations().splice(region.front().end(),
                                          builder.getBlock()->getOperations());
  }
  auto next = op->result_begin();
  for (Tensor &result : results) {
    result.value = *next++;
    if (result.elements)
      for (Numeral &element : *result.elements)
        element = symbols.getForValue(*next++);
  }
  node.setTensors(results);
}

LogicalResult GraphImporter::importIf(Node &node, Scope &scope) {
  const onnx::AttributeProto *graphs[] = {node.findAttribute("then_branch"),
                                          node.findAttribute("else_branch")};
  for (const onnx::AttributeProto *graph : graphs)
    if (!graph || size_t(graph->g().output_size()) != node.getNumOutputs())
      node.fail("needs two branches that have as many outputs as it has");
  Predicate condition = node.getSize(0) != 0;
  if (node.isStopped())
    return success();

  Block blocks[2];
  Scope thenScope(*this, blocks[0], &scope),
      elseScope(*this, blocks[1], &scope);
  llvm::scope_exit forgetUnusedOps([&] {
    for (Block &block : blocks)
      block.walk([&](Operation *op) { foldedOps.erase(op); });
  });
  SmallVector<Scope *, 2> branches;
  for (auto [graph, branch, isTaken] :
       {std::tuple(graphs[0], &thenScope, condition),
        std::tuple(graphs[1], &elseScope, !condition)}) {
    if (isTaken.isFalse())
      continue;
    if (failed(importGraph(graph->g(), *branch)))
      return failure();
    if (branch->whyInvalid)
      node.require(!isTaken, *branch->whyInvalid);
    else
      branches.push_back(branch);
  }

  if (branches.size() == 2) {
    joinBranches(node, scope, condition, branches);
  } else if (branches.empty()) {
    node.fail("neither branch can run");
  } else {
    Block *into = node.getBuilder().getBlock();
    into->getOperations().splice(
        into->end(), branches[0]->block.builder.getBlock()->getOperations());
    node.setTensors(branches[0]->outputs);
  }
  return success();
}

void GraphImporter::eraseUnusedOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    for (Region &region : op.getRegions())
      eraseUnusedOps(region.front());
    if (op.use_empty() && (isa<tensor::EmptyOp>(op) || foldedOps.contains(&op)))
      op.erase();
  }
}

LogicalResult GraphImporter::import(const onnx::GraphProto &graph, Block &body,
                                    ArrayRef<StringRef> names) {
  Scope scope(*this, body, /*parent=*/nullptr);
  for (auto [name, argument] : llvm::zip_equal(names, body.getArguments()))
    if (failed(define(name, {argument, Provenance::Data}, scope)))
      return failure();
  if (failed(importGraph(graph, scope)))
    return failure();
  if (scope.whyInvalid)
    return emitError(file) << *scope.whyInvalid;
  func::ReturnOp::create(
      scope.block.builder, file,
      llvm::map_to_vector(scope.outputs,
                          [](const Tensor &output) { return output.value; }));
  eraseUnusedOps(body);
  return success();
}
