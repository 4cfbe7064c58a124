//===- Graphs.cpp - Nodes, and the names of values ------------------------===//

#include "Importer.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static std::string describe(const NodeMessage &node) {
  std::string text = "the " + quote(node.opType) + " node";
  if (!node.name.empty())
    return text + " " + quote(node.name);
  return node.outputs.empty() ? text : text + " of " + quote(node.outputs[0]);
}

Value Importer::Scope::find(StringRef name) const {
  llvm::CachedHashStringRef key(name);
  for (const Scope *scope = this; scope; scope = scope->parent)
    if (Value value = scope->values.lookup(key))
      return value;
  return nullptr;
}

LogicalResult Importer::define(StringRef name, Value value, Scope &scope) {
  if (name.empty() ||
      scope.values.try_emplace(llvm::CachedHashStringRef(name), value).second)
    return success();
  return refuse(quote(name) + " is defined twice");
}

LogicalResult Importer::defineInitializer(const StoredTensor &tensor,
                                          bool isReplaceable, Scope &scope) {
  InitializerOp::Properties properties;
  properties.value = tensor.value;
  properties.replaceable = isReplaceable ? builder.getUnitAttr() : nullptr;
  Operation *op = Operation::create(
      options.namesInOps ? unknownLocation : locate(tensor.name),
      initializerName, tensor.type, {}, noAttributes, &properties, {}, 0);
  if (options.namesInOps)
    cast<InitializerOp>(op).getProperties().names.emplace_back(tensor.name);
  scope.block.push_back(op);
  return define(tensor.name, op->getResult(0), scope);
}

/// An empty name stands for an input that is left out.
FailureOr<Value> Importer::use(StringRef name, Scope &scope) {
  if (name.empty()) {
    if (!scope.absent) {
      scope.absent = AbsentOp::create(builder, unknownLocation);
      scope.block.push_back(scope.absent.getDefiningOp());
    }
    return scope.absent;
  }
  if (Value value = scope.find(name))
    return value;
  missingName = name;
  return failure();
}

LogicalResult Importer::useOutputs(ArrayRef<StringRef> names, Scope &scope,
                                   SmallVectorImpl<Value> &values) {
  for (StringRef name : names) {
    FailureOr<Value> value = use(name, scope);
    if (failed(value))
      return refuse("the output " + quote(name) + " is not defined");
    values.push_back(*value);
  }
  return success();
}

/// An op with several results has a fused location, with a name for each.
Location Importer::locateOutputs(const NodeMessage &node, size_t count) {
  SmallVector<Location> names;
  for (size_t index = 0; index < std::max<size_t>(count, 1); ++index)
    names.push_back(locate(node.nameOutput(index)));
  return names.size() == 1 ? names.front() : builder.getFusedLoc(names);
}

/// Returns the types that the graph declares, or null after an error.
FunctionType Importer::importSubgraph(Bytes message, Region &region,
                                      Scope &parent) {
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > maxNesting) {
    (void)refuse("subgraphs nest deeper than the limit of " +
                 Twine(maxNesting));
    return nullptr;
  }
  GraphMessage graph;
  reader.readGraph(message, graph);
  Scope scope(graph, parent.environment, region.emplaceBlock(), &parent);
  for (const StoredTensor &tensor : readInitializers(graph))
    if (failed(defineInitializer(tensor, /*isReplaceable=*/false, scope)))
      return nullptr;

  SmallVector<Type> inputTypes, outputTypes;
  auto declare = [&](Bytes info, SmallVectorImpl<Type> &types) {
    auto [name, type] = reader.readValueInfo(info);
    types.push_back(readType(type).type);
    if (auto tensor = dyn_cast<RankedTensorType>(types.back());
        tensor && areStoredExtentsStale)
      types.back() = tensor.clone(
          SmallVector<int64_t>(tensor.getRank(), ShapedType::kDynamic));
    return name;
  };
  for (Bytes info : graph.inputs) {
    StringRef name = declare(info, inputTypes);
    // Old files list each initializer among the inputs too.
    if (Value known = scope.values.lookup(llvm::CachedHashStringRef(name));
        known && known.getDefiningOp())
      inputTypes.pop_back();
    else if (failed(define(name,
                           scope.block.addArgument(unknownType, locate(name)),
                           scope)))
      return nullptr;
  }
  auto names = llvm::map_to_vector(
      graph.outputs, [&](Bytes info) { return declare(info, outputTypes); });
  SmallVector<Value> outputs;
  if (failed(importNodes(scope)) || failed(useOutputs(names, scope, outputs)))
    return nullptr;
  scope.block.push_back(YieldOp::create(builder, unknownLocation, outputs));
  return builder.getFunctionType(inputTypes, outputTypes);
}

/// Returns null after an error.
Operation *Importer::createNode(const NodeMessage &node, ArrayRef<Value> inputs,
                                Scope &scope) {
  // Don't cache longer attributes. They hold weights, and won't repeat.
  constexpr size_t maxKeySize = 1024;
  int64_t opset = scope.environment.opsets.lookup(node.domain);
  if (!opset)
    opset = opsets.lookup(node.domain);
  if (!opset)
    opset = getNewestOpset(node.domain).value_or(1);

  SmallString<256> key;
  auto addToKey = [&](StringRef part) {
    size_t size = part.size();
    key += StringRef(reinterpret_cast<const char *>(&size), sizeof(size));
    key += part.take_front(maxKeySize);
  };
  addToKey({reinterpret_cast<const char *>(&opset), sizeof(opset)});
  llvm::for_each(std::array{node.opType, node.domain}, addToKey);
  llvm::for_each(node.attributes, addToKey);
  bool isShared = key.size() < maxKeySize;
  OperatorAttr action = isShared ? operators.lookup(key) : nullptr;

  SmallVector<Type, 4> types;
  for (StringRef name : node.outputs)
    types.push_back(name.empty() ? builder.getNoneType() : unknownType);
  SmallVector<std::unique_ptr<Region>, 2> regions;
  if (!action) {
    auto signature = signatures.find((node.domain + "." + node.opType).str());
    if (signature == signatures.end())
      signature = signatures.find(node.opType);
    bool hasSignature = signature != signatures.end();
    bool hasRule =
        !hasSignature && RuleTable::get().find(node.domain, node.opType, opset);
    auto function = functions.find({node.domain, node.opType, node.overload});
    if (!hasRule && !hasSignature && function != functions.end())
      return createCall(node, function->second, inputs, scope);

    NamedAttrList attributes;
    for (const AttributeMessage &attribute : readAttributes(node, scope)) {
      if (attribute.kind == wire::attribute::Graph) {
        FunctionType type = importSubgraph(
            attribute.value.bytes,
            *regions.emplace_back(std::make_unique<Region>()), scope);
        if (!type)
          return nullptr;
        attributes.append(attribute.name, TypeAttr::get(type));
      } else if (Attribute value = convertAttribute(attribute);
                 value && !attribute.name.starts_with("shapecalc.")) {
        attributes.append(attribute.name, value);
      }
    }
    if (!error.empty())
      return nullptr;
    if (!hasRule)
      useStoredTypes(node, scope, !hasSignature, types, attributes);
    if (hasSignature) {
      signature->second.isUsed = true;
      attributes.set(OperatorAttr::signatureName,
                     builder.getStringAttr(signature->second.text));
    } else if (!hasRule) {
      warnOnce(
          "no rule is known for " +
          quote((node.domain + (node.domain.empty() ? "" : ".") + node.opType)
                    .str()) +
          " at opset " + Twine(opset));
    } else if (int64_t newest = getNewestOpset(node.domain).value_or(opset);
               opset > newest) {
      warnOnce("the model has opset " + Twine(opset) +
               (node.domain.empty() ? "" : " of " + quote(node.domain)) +
               ", but the newest that is known is " + Twine(newest) +
               "; some ops may differ");
    }
    action =
        OperatorAttr::get(builder.getContext(), node.opType, node.domain, opset,
                          attributes.getDictionary(builder.getContext()));
    auto refers = [&](Bytes attribute) {
      return !reader.readAttribute(attribute).reference.empty();
    };
    if (isShared && hasRule && regions.empty() &&
        llvm::none_of(node.attributes, refers))
      operators[key] = action;
  }

  NodeOp::Properties properties;
  properties.action = action;
  bool storesNames = options.namesInOps && !types.empty();
  Operation *op = Operation::create(
      storesNames ? unknownLocation : locateOutputs(node, types.size()),
      nodeName, types, inputs, noAttributes, &properties, {}, regions.size());
  for (size_t index = 0; storesNames && index < types.size(); ++index)
    cast<NodeOp>(op).getProperties().names.push_back(node.nameOutput(index));
  for (auto [own, built] : llvm::zip_equal(op->getRegions(), regions))
    own.takeBody(*built);
  return op;
}

LogicalResult Importer::importNode(Bytes message, Scope &scope) {
  NodeMessage node = reader.readNode(message);
  SmallVector<Value, 8> inputs;
  for (StringRef name : node.inputs) {
    FailureOr<Value> input = use(name, scope);
    if (failed(input))
      return refuse(describe(node) + " uses " + quote(name) +
                    ", which is not defined");
    inputs.push_back(*input);
  }
  Operation *op = createNode(node, inputs, scope);
  if (!op)
    return failure();
  scope.block.push_back(op);
  if (node.outputs.size() > op->getNumResults())
    return refuse(describe(node) + " has more outputs than its function");
  for (auto [name, result] : llvm::zip(node.outputs, op->getResults()))
    if (failed(define(name, result, scope)))
      return failure();
  return success();
}

LogicalResult Importer::importNodes(Scope &scope) {
  std::optional<std::vector<Bytes>> sorted;
  for (ArrayRef<Bytes> rest = scope.graph.nodes; !rest.empty();) {
    if (succeeded(importNode(rest.front(), scope))) {
      rest = rest.drop_front();
      continue;
    }
    // Nodes are nearly always in topological order, so sort them only after a
    // use before its definition.
    if (sorted || missingName.empty() || llvm::none_of(rest, [&](Bytes node) {
          return llvm::is_contained(reader.readNode(node).outputs, missingName);
        }))
      return failure();
    error.clear();
    missingName = "";
    sorted = sortNodes(rest);
    if (!sorted)
      return failure();
    rest = *sorted;
  }
  return success();
}
