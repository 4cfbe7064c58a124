//===- Graph.h - Importing the nodes of a graph ---------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_GRAPH_H
#define SHAPECALC_LIB_IMPORT_ONNX_GRAPH_H

#include "OpTable.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shapecalc::importer {
/// The type that a graph declares, which is unranked for all but a tensor.
TensorType getDeclaredType(const onnx::ValueInfoProto &info,
                           MLIRContext *context);

class GraphImporter {
public:
  /// Diagnostics are at `file`.
  GraphImporter(Location file, int64_t opset) : file(file), opset(opset) {}

  /// Fills `body`, whose arguments are for the inputs `names`, and ends it with
  /// a `return` of the outputs.
  LogicalResult import(const onnx::GraphProto &graph, Block &body,
                       ArrayRef<StringRef> names);

private:
  /// A graph, or a branch inside one.
  struct Scope {
    Scope(GraphImporter &importer, Block &block, const Scope *parent);
    const Tensor *find(StringRef name) const;

    const Scope *parent;
    BlockBuilder block;
    llvm::StringMap<Tensor> values;
    llvm::StringMap<const onnx::ValueInfoProto *> declarations;
    SmallVector<Tensor, 1> outputs;
    /// Why the graph can never run, which is no error in a branch.
    std::optional<std::string> whyInvalid;
  };

  // These fail, with a diagnostic, for a graph that is malformed.
  LogicalResult importGraph(const onnx::GraphProto &graph, Scope &scope);
  LogicalResult importInitializer(const onnx::TensorProto &proto,
                                  StringRef name, Scope &scope);
  LogicalResult importNode(const onnx::NodeProto &proto, Scope &scope);
  LogicalResult importIf(Node &node, Scope &scope);
  LogicalResult define(StringRef name, Tensor tensor, Scope &scope);

  const OpTable::Row *findRow(const onnx::NodeProto &proto) const;
  void applyTable(const onnx::NodeProto &proto, Node &node);
  void setUnknownResults(const onnx::NodeProto &proto, Node &node,
                         const Scope &scope);
  void nameResults(const onnx::NodeProto &proto, Node &node);
  void joinBranches(Node &node, Scope &scope, Predicate condition,
                    MutableArrayRef<Scope *> branches);
  void eraseUnusedOps(Block &block);

  Location file;
  int64_t opset;
  OpTable table;
  Symbols symbols;
  llvm::StringSet<> warnings;
  /// How many more elements nodes may compute. This bounds the memory.
  int64_t elementBudget = 1 << 20;
  /// The ops whose results are known without them, and that can't fail.
  DenseSet<Operation *> foldedOps;
};
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_GRAPH_H
