//===- Messages.cpp - ONNX's messages, without copies ---------------------===//

#include "Messages.h"
#include "llvm/ADT/Twine.h"

using namespace mlir;
using namespace mlir::shapecalc::onnx;
using wire::Field;

static StringRef normalizeDomain(StringRef domain) {
  return domain == "ai.onnx" ? "" : domain;
}

std::string NodeMessage::nameOutput(size_t index) const {
  if (index < outputs.size() && !outputs[index].empty())
    return outputs[index].str();
  return ((name.empty() ? opType : name) + "#" + Twine(index)).str();
}

Field MessageReader::findField(Bytes message, uint32_t number) {
  Field found = {};
  forEachField(message, [&](const Field &field) {
    if (field.number == number)
      found = field;
  });
  return found;
}

/// Of a domain that is imported twice, the highest version counts.
void MessageReader::readOpset(Bytes message, Opsets &opsets) {
  int64_t &version =
      opsets[normalizeDomain(findField(message, wire::opset::Domain).bytes)];
  version = std::max(version, findField(message, wire::opset::Version).integer);
}

ModelMessage MessageReader::readModel(Bytes message) {
  ModelMessage model;
  forEachField(message, [&](const Field &field) {
    if (field.number == wire::model::IRVersion)
      model.irVersion = field.integer;
    else if (field.number == wire::model::OpsetImport)
      readOpset(field.bytes, model.opsets);
    else if (field.number == wire::model::Functions)
      model.functions.push_back(field.bytes);
    else if (field.number == wire::model::Graph && field.hasLength)
      readGraph(field.bytes,
                model.graph ? *model.graph : model.graph.emplace());
  });
  return model;
}

// clang-format off
void MessageReader::readGraph(Bytes message, GraphMessage &graph) {
  forEachField(message, [&](const Field &field) {
    using namespace wire::graph;
    switch (field.number) {
    case Node: graph.nodes.push_back(field.bytes); break;
    case Initializer: graph.initializers.push_back(field.bytes); break;
    case SparseInitializer: graph.sparseInitializers.push_back(field.bytes); break;
    case Input: graph.inputs.push_back(field.bytes); break;
    case Output: graph.outputs.push_back(field.bytes); break;
    case ValueInfo: graph.valueInfos.push_back(field.bytes); break;
    default: break;
    }
  });
}

FunctionMessage MessageReader::readFunction(Bytes message) {
  FunctionMessage function;
  forEachField(message, [&](const Field &field) {
    using namespace wire::function;
    switch (field.number) {
    case Name: function.name = field.bytes; break;
    case Domain: function.domain = normalizeDomain(field.bytes); break;
    case Overload: function.overload = field.bytes; break;
    case Input: function.inputs.push_back(field.bytes); break;
    case Output: function.outputs.push_back(field.bytes); break;
    case AttributeProto: function.defaultAttributes.push_back(field.bytes); break;
    case OpsetImport: readOpset(field.bytes, function.opsets); break;
    case Node: function.body.nodes.push_back(field.bytes); break;
    case ValueInfo: function.body.valueInfos.push_back(field.bytes); break;
    default: break;
    }
  });
  return function;
}

NodeMessage MessageReader::readNode(Bytes message) {
  NodeMessage node;
  forEachField(message, [&](const Field &field) {
    using namespace wire::node;
    switch (field.number) {
    case Input: node.inputs.push_back(field.bytes); break;
    case Output: node.outputs.push_back(field.bytes); break;
    case Name: node.name = field.bytes; break;
    case OpType: node.opType = field.bytes; break;
    case wire::node::Attribute: node.attributes.push_back(field.bytes); break;
    case Domain: node.domain = normalizeDomain(field.bytes); break;
    case Overload: node.overload = field.bytes; break;
    default: break;
    }
  });
  return node;
}
// clang-format on

AttributeMessage MessageReader::readAttribute(Bytes message) {
  using namespace wire::attribute;
  // For each `AttributeType`, the field that holds such a value.
  static constexpr uint8_t fieldsOfTypes[] = {
      0,    Float,   Int, String, Tensor,       Graph, Floats,
      Ints, Strings, 0,   0,      SparseTensor, 0,     TypeProto};
  AttributeMessage attribute;
  attribute.bytes = message;
  uint64_t type = 0;
  forEachField(message, [&](const Field &field) {
    if (field.number == Name)
      attribute.name = field.bytes;
    else if (field.number == RefAttrName)
      attribute.reference = field.bytes;
    else if (field.number == wire::attribute::Type)
      type = field.integer;
    else if (llvm::is_contained(fieldsOfTypes, field.number))
      attribute.value = field;
  });
  // Old files state no type, and a writer may leave out a value of 0.
  attribute.kind = type == 0                         ? attribute.value.number
                   : type < std::size(fieldsOfTypes) ? fieldsOfTypes[type]
                                                     : 0;
  if (attribute.value.number != attribute.kind)
    attribute.value = findField(message, attribute.kind);
  return attribute;
}

ValueInfoMessage MessageReader::readValueInfo(Bytes message) {
  ValueInfoMessage info;
  forEachField(message, [&](const Field &field) {
    if (field.number == wire::value_info::Name)
      info.name = field.bytes;
    else if (field.number == wire::value_info::Type)
      info.type = field.bytes;
  });
  return info;
}
