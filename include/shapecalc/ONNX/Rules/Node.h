//===- Node.h - What an ONNX rule reads and writes ------------------------===//
//
// A rule is a function of a `Node`, and knows no IR:
//
//   static void det(Node &node) {
//     Shape input = node.getShape(0);
//     if (!node.hasRankAtLeast(0, 2))
//       return;
//     Dim columns = input.pop_back_val(), rows = input.pop_back_val();
//     node.require(rows == columns, "a matrix is {0} by {1}", rows, columns);
//     node.setOutput(0, input);
//   }
//
// A rule states what ONNX Runtime does on a CPU, and what the specification
// says where that has no kernel. After a failure getters give harmless values,
// so a rule need not check after each step. It may return at any point where it
// has failed or given up, and its outputs are then unknown.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_ONNX_RULES_NODE_H
#define SHAPECALC_ONNX_RULES_NODE_H

#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Rules/Findings.h"

namespace mlir::shapecalc::onnx {
class Node {
public:
  virtual ~Node() = default;

  /// A node can be passed to the functions of `rules`, and to `Number`.
  operator Findings &() const { return findings; }
  Findings &getFindings() const { return findings; }

  StringRef getOpType() const { return opType; }
  /// The version at which the model imports the node's domain.
  int64_t getOpset() const { return opset; }

  //===--------------------------------------------------------------------===//
  // Inputs
  //===--------------------------------------------------------------------===//

  /// With those that are left out.
  size_t getNumInputs() const { return inputs.size(); }
  bool has(size_t input) const {
    return input < inputs.size() && inputs[input];
  }
  /// Fails, and gives an unknown tensor, if the input is left out.
  const Facts &getInput(size_t input) {
    return has(input) ? *inputs[input] : failForMissing(input);
  }
  const Shape &getShape(size_t input) { return getInput(input).shape; }
  ElementType getType(size_t input) { return getInput(input).type; }

  /// Gives up, and returns false, if the input's rank is not known.
  bool hasRank(size_t input);
  /// The same, and fails if the rank is lower.
  bool hasRankAtLeast(size_t input, size_t rank);
  /// Requires a rank, and returns a shape that has it whatever happens.
  Shape getShape(size_t input, size_t rank);

  /// The elements of an integer input, or else the attribute `name` that older
  /// opsets have in its place. An element that is not known becomes a new size.
  /// Nothing if there is neither, or, having given up, if the length is
  /// unknown.
  std::optional<SmallVector<Dim, 4>> getSizes(size_t input,
                                              StringRef name = "");
  /// The same for a list that has to be constant, such as axes.
  std::optional<SmallVector<int64_t>> getConstants(size_t input,
                                                   StringRef name = "");
  /// The one element of an integer input, which is required to have just one.
  Dim getSize(size_t input);
  /// The elements of an input of any type, which may be unknown. Nothing,
  /// having given up, if their number is not known.
  std::optional<std::vector<Number>> getNumbers(size_t input);

  //===--------------------------------------------------------------------===//
  // Attributes. One of another kind than is asked for is a failure.
  //===--------------------------------------------------------------------===//

  virtual bool hasAttribute(StringRef name) const = 0;
  virtual std::optional<int64_t> getInt(StringRef name) = 0;
  virtual std::optional<double> getFloat(StringRef name) = 0;
  virtual std::optional<StringRef> getString(StringRef name) = 0;
  virtual std::optional<ArrayRef<int64_t>> getInts(StringRef name) = 0;
  /// Of a list of more than `maxFollowedElements` floats or strings only the
  /// length is kept, and these two give up.
  virtual std::optional<ArrayRef<float>> getFloats(StringRef name) = 0;
  virtual std::optional<SmallVector<StringRef>> getStrings(StringRef name) = 0;
  /// The length of a list of any kind, and 0 if there is none.
  virtual int64_t getListLength(StringRef name) = 0;
  /// A dense or a sparse tensor, or what a type says.
  virtual std::optional<Facts> getTensor(StringRef name) = 0;

  int64_t getInt(StringRef name, int64_t fallback) {
    return getInt(name).value_or(fallback);
  }
  StringRef getString(StringRef name, StringRef fallback) {
    return getString(name).value_or(fallback);
  }
  /// Fails, and returns 1, if there is none.
  int64_t getRequiredInt(StringRef name);
  /// For an attribute such as `dtype`, where 0 stands for none.
  ElementType getElementType(StringRef name, ElementType fallback);

  //===--------------------------------------------------------------------===//
  // Subgraphs, by the names of their attributes
  //===--------------------------------------------------------------------===//

  /// Fails unless there is such a graph, with so many inputs and outputs.
  virtual bool requireGraph(StringRef name, size_t inputs, size_t outputs) = 0;
  /// What the file declares of the graph's inputs, and then of its outputs.
  virtual std::vector<Facts> getDeclarations(StringRef name) = 0;
  /// The graph's outputs. Nothing if it fails whenever it runs.
  virtual std::optional<std::vector<Facts>>
  runGraph(StringRef name, ArrayRef<Facts> inputs, const RegionRun &run) = 0;

  //===--------------------------------------------------------------------===//
  // Conditions
  //===--------------------------------------------------------------------===//

  /// States a condition with a label of `Labels.def`, or else with a message of
  /// its own, in which `{0}` to `{9}` are the details. Returns false if it is
  /// known to be false.
  template <typename... Details>
  bool require(Predicate predicate, Label label, const Details &...details) {
    return findings.require(predicate, label, details...);
  }
  template <typename... Details>
  bool require(Predicate predicate, const char *message,
               const Details &...details) {
    return predicate.isTrue() ||
           findings.require(
               {Label::Operands, predicate, {Detail(details)...}, message});
  }
  /// Requires two sizes to be equal, and returns the better known. The two
  /// follow `details` in the message.
  template <typename Message, typename... Details>
  Dim same(Dim lhs, Dim rhs, Message message, const Details &...details) {
    if (lhs.is(rhs))
      return lhs;
    require(lhs == rhs, message, details..., lhs, rhs);
    return Checks::getBetterKnown(lhs, rhs);
  }
  /// Notes that the node can never run.
  template <typename... Details>
  void fail(const char *message, const Details &...details) {
    require(false, message, details...);
  }

  /// Where `predicate` is false, ONNX Runtime runs the node, but the
  /// specification refuses it or gives another shape. Such sizes get a remark,
  /// and are refused if the answer is to be portable.
  template <typename... Details>
  void requirePortable(Predicate predicate, const char *message,
                       const Details &...details) {
    if (!predicate.isTrue())
      requirePortable(
          {Label::Portable, predicate, {Detail(details)...}, message});
  }

  /// Counts `axis` from the front. Nothing, having failed, if it is out of
  /// range.
  std::optional<size_t> resolveAxis(int64_t axis, size_t rank);

  /// Notes why the node has a condition that can't be stated.
  void giveUp(const Twine &reason, const Twine &remedy = "") {
    findings.giveUp(reason, remedy);
  }
  bool hasFailed() const { return findings.getFailure(); }

  //===--------------------------------------------------------------------===//
  // Outputs
  //===--------------------------------------------------------------------===//

  /// With those that are left out.
  size_t getNumOutputs() const { return outputs.size(); }
  virtual bool hasOutput(size_t output) const = 0;

  /// The type is that of input 0 unless it is given, and the origin follows
  /// from the inputs. An output that the node does not have may be set too.
  Facts &setOutput(size_t output, Shape shape,
                   std::optional<ElementType> type = std::nullopt);
  Facts &setOutput(size_t output, Facts facts);

  /// The first output of an earlier node that has the same op, attributes and
  /// inputs. Null if the graph has none.
  virtual const Facts *findTwinOutput() { return nullptr; }

  /// A new size that data decides. `most` may be unknown.
  Dim createDataSize(Dim least, Dim most) {
    return findings.createDataSize(least, most);
  }

  /// Whether anyone asks for `setMultiplyAdds`. The functions of `rules` count
  /// their own products.
  bool countsMultiplyAdds() const { return findings.getResolution(); }
  void setMultiplyAdds(Dim count);

protected:
  Node(Findings &findings, StringRef opType, int64_t opset)
      : findings(findings), opType(opType), opset(opset) {}

  /// Tells other users of an input which symbol stands for an element of it.
  virtual void nameElement(size_t input, size_t position, Dim symbol) {}

  /// Null for an input that is left out.
  SmallVector<const Facts *, 6> inputs;
  SmallVector<std::optional<Facts>, 2> outputs;

private:
  const Facts &failForMissing(size_t input);
  Dim createSize(size_t input, size_t position);
  void requirePortable(Condition condition);

  Findings &findings;
  StringRef opType;
  int64_t opset;
  /// Takes the outputs that the node does not have.
  std::optional<Facts> spare;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_NODE_H
