//===- Messages.h - ONNX's messages, without copies -----------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_MESSAGES_H
#define SHAPECALC_LIB_IMPORT_ONNX_MESSAGES_H

#include "shapecalc/Import/ONNX/Wire.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace mlir::shapecalc::onnx {
/// The bytes of a message that has not been read yet.
using Bytes = StringRef;
/// The version of each domain. The default domain is "".
using Opsets = llvm::StringMap<int64_t>;

struct GraphMessage {
  std::vector<Bytes> nodes, initializers, sparseInitializers;
  std::vector<Bytes> inputs, outputs, valueInfos;
};

struct ModelMessage {
  int64_t irVersion = 0;
  Opsets opsets;
  std::optional<GraphMessage> graph;
  std::vector<Bytes> functions;
};

struct FunctionMessage {
  StringRef name, domain, overload;
  SmallVector<StringRef> inputs, outputs;
  SmallVector<Bytes> defaultAttributes;
  Opsets opsets;
  /// Has only nodes and the stored types of values.
  GraphMessage body;
};

struct NodeMessage {
  /// An output that is left out is named after the node.
  std::string nameOutput(size_t index) const;

  StringRef name, opType, domain, overload;
  SmallVector<StringRef, 8> inputs;
  SmallVector<StringRef, 4> outputs;
  SmallVector<Bytes, 8> attributes;
};

struct AttributeMessage {
  StringRef name;
  /// Names an attribute of the function that the node is in.
  StringRef reference;
  /// The number of the field that holds the value, or 0 if none does.
  uint32_t kind = 0;
  /// All of the message.
  Bytes bytes;
  /// The last field of that number.
  wire::Field value = {};
};

struct ValueInfoMessage {
  StringRef name;
  Bytes type;
};

/// Reads messages. One that is malformed reads as if it ended there, so callers
/// need to ask `isMalformed` only before they trust the result.
class MessageReader {
public:
  void forEachField(Bytes message,
                    function_ref<void(const wire::Field &)> visit) {
    isMalformed |= !wire::forEachField(message, visit);
  }
  void forEachInteger(const wire::Field &field,
                      function_ref<void(int64_t)> visit) {
    isMalformed |= !wire::forEachInteger(field, visit);
  }
  /// The last field of this number, or an empty one.
  wire::Field findField(Bytes message, uint32_t number);

  ModelMessage readModel(Bytes message);
  /// Adds to `graph`, as protobuf merges a message that occurs twice.
  void readGraph(Bytes message, GraphMessage &graph);
  FunctionMessage readFunction(Bytes message);
  NodeMessage readNode(Bytes message);
  AttributeMessage readAttribute(Bytes message);
  ValueInfoMessage readValueInfo(Bytes message);

  bool isMalformed = false;

private:
  void readOpset(Bytes message, Opsets &opsets);
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_IMPORT_ONNX_MESSAGES_H
