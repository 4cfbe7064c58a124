//===- Importer.h - Copies an ONNX model into IR --------------------------===//
//
// Each node becomes one op. Nothing is inferred here, and nothing is verified
// but the structure of the graph: the rules check the rest.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_IMPORTER_H
#define SHAPECALC_LIB_IMPORT_ONNX_IMPORTER_H

#include "Messages.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "shapecalc/Import/ONNX/Import.h"
#include "shapecalc/ONNX/IR/Dialect.h"
#include "shapecalc/Support/Assignments.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace mlir::shapecalc::onnx {
/// `text` in quotes, with what can't be printed escaped.
std::string quote(StringRef text);

class Importer {
public:
  /// The deepest that subgraphs and calls may nest, and types.
  static constexpr unsigned maxNesting = 100;
  /// Functions are copied for each list of attributes, up to this many nodes.
  static constexpr size_t maxCopiedNodes = size_t(1) << 22;

  /// Diagnostics are at `file`.
  Importer(Location file, const ONNXImportOptions &options);

  OwningOpRef<ModuleOp> import(Bytes bytes);

private:
  /// What a `TypeProto` says.
  struct DeclaredType {
    Type type;
    /// The `dim_param` of each axis of a tensor, or empty.
    SmallVector<StringRef> names;
  };
  /// An initializer, or the value of an attribute.
  struct StoredTensor {
    StringRef name;
    RankedTensorType type;
    /// Elements, bounds or null.
    Attribute value;
  };
  /// An input of the model that becomes an argument.
  struct Input {
    StringRef name;
    DeclaredType declared;
    std::optional<int64_t> defaultValue;
  };
  /// What the nodes of a function, and of the graphs inside it, refer to.
  struct Environment {
    const Opsets &opsets;
    /// The attributes of the call.
    llvm::StringMap<AttributeMessage> attributes;
  };
  /// The values of one graph.
  struct Scope {
    Scope(const GraphMessage &graph, const Environment &environment,
          Block &block, const Scope *parent = nullptr)
        : graph(graph), environment(environment), block(block), parent(parent) {
    }
    Value find(StringRef name) const;

    const GraphMessage &graph;
    const Environment &environment;
    Block &block;
    const Scope *parent;
    DenseMap<llvm::CachedHashStringRef, Value> values;
    Value absent;
    /// The types that the file stores, once a node without a rule asks.
    std::optional<llvm::StringMap<Bytes>> storedTypes;
  };
  struct Function {
    FunctionMessage message;
    /// A copy for each list of attributes and operand types.
    llvm::StringMap<func::FuncOp> copies = {};
    bool isActive = false;
  };
  struct Signature {
    StringRef text;
    bool isUsed = false;
  };

  // Import.cpp
  /// The first error is the one that is reported.
  LogicalResult refuse(const Twine &message);
  void warnOnce(const Twine &message);
  LogicalResult readSignatures();
  LogicalResult importMain(const GraphMessage &graph, int64_t irVersion);
  Location locate(StringRef name) {
    return NameLoc::get(builder.getStringAttr(name), unknownLocation);
  }

  // Inputs.cpp
  DeclaredType readType(Bytes message, unsigned depth = 0);
  SmallVector<Input> readInputs(const GraphMessage &graph, int64_t irVersion,
                                std::vector<StoredTensor> &initializers,
                                llvm::StringSet<> &replaceable);
  LogicalResult freeSize(const Assignment &entry,
                         MutableArrayRef<Input> inputs);
  func::FuncOp createMain(ArrayRef<Input> inputs);

  // Tensors.cpp
  StoredTensor readTensor(Bytes message);
  StoredTensor readSparseTensor(Bytes message);
  RankedTensorType getTensorType(StringRef name, ArrayRef<int64_t> dims,
                                 ElementType elements);
  std::string readExternalData(Bytes message, size_t size);
  std::vector<StoredTensor> readInitializers(const GraphMessage &graph);

  // Attributes.cpp
  SmallVector<AttributeMessage> readAttributes(const NodeMessage &node,
                                               const Scope &scope);
  Attribute convertAttribute(const AttributeMessage &attribute);
  Attribute convertList(const AttributeMessage &attribute);
  void useStoredTypes(const NodeMessage &node, Scope &scope, bool keepsShapes,
                      MutableArrayRef<Type> types, NamedAttrList &attributes);

  // Graphs.cpp
  LogicalResult define(StringRef name, Value value, Scope &scope);
  LogicalResult defineInitializer(const StoredTensor &tensor,
                                  bool isReplaceable, Scope &scope);
  FailureOr<Value> use(StringRef name, Scope &scope);
  LogicalResult useOutputs(ArrayRef<StringRef> names, Scope &scope,
                           SmallVectorImpl<Value> &values);
  LogicalResult importNodes(Scope &scope);
  LogicalResult importNode(Bytes message, Scope &scope);
  Operation *createNode(const NodeMessage &node, ArrayRef<Value> inputs,
                        Scope &scope);
  Location locateOutputs(const NodeMessage &node, size_t count);
  FunctionType importSubgraph(Bytes message, Region &region, Scope &parent);

  // Sorting.cpp
  void forEachUse(Bytes node, unsigned depth,
                  function_ref<void(StringRef)> visit);
  std::optional<std::vector<Bytes>> sortNodes(ArrayRef<Bytes> nodes);

  // Functions.cpp
  Operation *createCall(const NodeMessage &node, Function &function,
                        ArrayRef<Value> inputs, Scope &scope);
  func::FuncOp copyFunction(Function &function, const Environment &environment,
                            TypeRange types);

  Location file;
  const ONNXImportOptions &options;
  MessageReader reader;
  /// Has no insertion point: ops are appended to their scope's block.
  OpBuilder builder;
  Location unknownLocation;
  /// The type of every node's results, until it is inferred.
  Type unknownType;
  DictionaryAttr noAttributes;
  OperationName nodeName, initializerName;
  OwningOpRef<ModuleOp> module;

  Opsets opsets;
  /// By domain, name and overload.
  std::map<std::array<StringRef, 3>, Function> functions;
  llvm::StringSet<> functionNames;
  llvm::StringMap<Signature> signatures;
  /// A cache, keyed by the encoded bytes, since most nodes repeat earlier ones.
  llvm::StringMap<OperatorAttr> operators;
  /// Whether `--free` has made the extents that the file stores out of date.
  bool areStoredExtentsStale = false;
  unsigned nesting = 0;
  size_t copiedNodes = 0;

  std::string error;
  /// The undefined name, if that is what `error` is about.
  StringRef missingName;
  llvm::StringSet<> warnings;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_IMPORT_ONNX_IMPORTER_H
