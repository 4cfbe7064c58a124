//===- Node.h - One node, as its importer sees it -------------------------===//
//
// Every node becomes ops of the dialect, whose rules give its shapes. Where its
// inputs are small and hold sizes, it also computes its elements, as
// expressions of extents. These become `index` arithmetic once an op takes them
// as sizes, and the ops of such a node are erased if nothing else uses them.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_NODE_H
#define SHAPECALC_LIB_IMPORT_ONNX_NODE_H

#include "Protos.h"
#include "Tensor.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

namespace mlir::shapecalc::importer {
/// After `fail` or `giveUp` nothing more is built, and getters give harmless
/// values, so an importer need not check after each step.
class Node {
public:
  enum class Status : uint8_t { Fine, Unknown, Invalid };

  /// An input that is left out is null.
  Node(const onnx::NodeProto &proto, int64_t opset,
       SmallVector<const Tensor *> inputs, BlockBuilder &block);

  MLIRContext *getContext() const { return location.getContext(); }
  Location getLocation() const { return location; }
  OpBuilder &getBuilder() const { return block.builder; }
  int64_t getOpset() const { return opset; }
  /// The name of the op type, such as `onnx.Softmax`.
  std::string getOpName() const;

  /// Notes that the node can never run.
  void fail(const Twine &reason) { stop(Status::Invalid, reason); }
  /// Notes that the shapes of the outputs can't be told.
  void giveUp(const Twine &reason) { stop(Status::Unknown, reason); }
  bool isStopped() const { return status != Status::Fine; }
  Status getStatus() const { return status; }
  StringRef getProblem() const { return problem; }
  /// States a condition that no op of the node has.
  void require(Predicate condition, const Twine &message);
  /// Notes that there is a condition which can't be stated.
  void markInexact();

  size_t getNumInputs() const { return inputs.size(); }
  bool has(size_t index) const {
    return index < inputs.size() && inputs[index];
  }
  const Tensor &getTensor(size_t index) const { return *inputs[index]; }
  Value getInput(size_t index = 0) const { return inputs[index]->value; }
  SmallVector<Value> getInputs() const;
  Shape getShape(Value tensor) const { return block.symbols.getShape(tensor); }
  /// Unlike `getShape`, this serves a tensor without a rank too.
  Dim getExtent(Value tensor, size_t axis) const;
  /// An extent of which nothing is known until the model runs.
  Dim getUnknownSize();
  /// Gives up, and returns nothing, if there is no rank.
  std::optional<Shape> getRankedShape(Value tensor);
  /// Counts from the front. Fails, and returns 0, if it is out of range.
  size_t resolveAxis(int64_t axis, size_t rank);

  const onnx::AttributeProto *findAttribute(StringRef name) const;
  int64_t getInt(StringRef name, int64_t fallback);
  int64_t getRequiredInt(StringRef name);
  StringRef getString(StringRef name, StringRef fallback = "");
  std::optional<SmallVector<int64_t>> getInts(StringRef name);
  std::optional<SmallVector<double>> getFloats(StringRef name);
  std::optional<Tensor> getTensorAttribute(StringRef name);
  /// For an attribute that is a `TensorProto::DataType`.
  Type getElementType(StringRef name, Type fallback);

  /// The elements of an input, which may be unknown. Nothing unless it is
  /// small and static.
  std::optional<std::vector<Numeral>> getElements(size_t index) const;
  /// A list that older opsets have as the attribute `name`, and newer ones as
  /// an input. Entries that are not known are read at run time.
  std::optional<SmallVector<Dim>> getSizes(size_t index, StringRef name = "");
  SmallVector<Dim> getRequiredSizes(size_t index, StringRef name = "");
  /// The same for a list that has to be constant.
  std::optional<SmallVector<int64_t>> getAxes(size_t index,
                                              StringRef name = "axes");
  /// The one element of an input.
  Dim getSize(size_t index, StringRef name = "");

  Clauses getClauses(Kind kind = Kind::None) const {
    return Clauses(getContext(), kind);
  }
  SmallVector<OpFoldResult> emit(ArrayRef<Dim> sizes);

  /// Builds an op with the types that its rule gives.
  template <typename Op>
  SmallVector<Value> createAll(ValueRange tensors, const Clauses &clauses,
                               size_t resultCount) {
    SmallVector<Type> types(resultCount, getUnrankedType(tensors.front()));
    if (!isStopped())
      if (Operation *op =
              Op::create(getBuilder(), location, types, tensors, clauses);
          inferTypes(op))
        return op->getResults();
    return SmallVector<Value>(resultCount, tensors.front());
  }
  template <typename Op>
  Value create(ValueRange tensors, const Clauses &clauses) {
    return createAll<Op>(tensors, clauses, 1).front();
  }
  /// Returns nothing once the node is stopped.
  SmallVector<Value> createCustom(ValueRange tensors, const Twine &signature,
                                  ArrayRef<Type> elementTypes,
                                  ArrayRef<Dim> sizes = {},
                                  const Twine &where = "");
  /// A tensor of which only the shape matters.
  Value createEmpty(ArrayRef<int64_t> shape, Type elementType);
  /// Adds a cast unless `tensor` has such elements.
  Value convert(Value tensor, Type elementType);
  /// Where the last `slice` begins, once it is clamped.
  ArrayRef<SliceAxis> getResolvedSlices() const { return resolution.slices; }

  size_t getNumOutputs() const;
  bool hasOutput(size_t index) const;
  void setResult(Value result) { setResults(result); }
  void setResults(ValueRange values);
  void setTensors(ArrayRef<Tensor> tensors) { results.assign(tensors); }
  /// For a result that has the elements of an input, in their order.
  void keepContents(size_t index = 0);
  /// Calls `compute` for each position of a small, static result.
  void computeElements(function_ref<Numeral(ArrayRef<int64_t>)> compute,
                       size_t result = 0);
  MutableArrayRef<Tensor> getResults() { return results; }
  /// The ops that have been built, and that depend on no dynamic size.
  ArrayRef<Operation *> getPlainOps() const { return plainOps; }

private:
  void stop(Status newStatus, const Twine &reason);
  bool inferTypes(Operation *op);
  static Type getUnrankedType(Value tensor);
  const onnx::AttributeProto *findAttribute(StringRef name, int type,
                                            StringRef expected);

  const onnx::NodeProto &proto;
  int64_t opset;
  SmallVector<const Tensor *> inputs;
  BlockBuilder &block;
  Location location;
  Status status = Status::Fine;
  std::string problem;
  Resolution resolution;
  SmallVector<Tensor, 1> results;
  SmallVector<Operation *> plainOps;
};

/// A tensor of the file, without its elements unless they may be sizes.
llvm::Expected<Tensor> importTensor(const onnx::TensorProto &proto,
                                    OpBuilder &builder, Location location);
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_NODE_H
