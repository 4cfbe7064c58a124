//===- Node.h - What an ONNX rule reads and writes ------------------------===//
//
// An ONNX rule is a function of a `Node`, and uses no IR:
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
// A rule describes ONNX Runtime's CPU kernel, or the specification if there is
// no such kernel.
//
// To "fail" is to state a condition that is false, and to "give up" is to
// report one that can't be expressed. A rule may return after either, and its
// outputs are then unknown. It need not: getters return harmless values after a
// failure.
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

  /// Includes omitted optional inputs.
  size_t getNumInputs() const { return inputs.size(); }
  bool has(size_t input) const {
    return input < inputs.size() && inputs[input];
  }
  /// Fails, and returns an unknown tensor, if the input is omitted.
  const Facts &getInput(size_t input) {
    return has(input) ? *inputs[input] : failForMissing(input);
  }
  const Shape &getShape(size_t input) { return getInput(input).shape; }
  ElementType getType(size_t input) { return getInput(input).type; }

  /// Bounds on just those elements of an input at which the input `mask` is
  /// `truth`. They are known if the mask compares a tensor from which the input
  /// is computed element by element, as in `Where(x < 8, x, Log(x))`.
  virtual ElementRange getRangeWhere(size_t input, size_t mask, bool truth) {
    return {};
  }

  /// Gives up, and returns false, if the input's rank is not known.
  bool hasRank(size_t input);
  /// The same, and fails if the rank is lower.
  bool hasRankAtLeast(size_t input, size_t rank);
  /// Requires the input to have `rank`. The result has that rank even if the
  /// requirement fails.
  Shape getShape(size_t input, size_t rank);

  /// The elements of an integer input or, in older opsets, of the attribute
  /// `name`. An unknown element becomes a new symbol. Returns nothing if both
  /// are absent. Gives up and returns nothing if the length is unknown.
  std::optional<SmallVector<Dim, 4>> getSizes(size_t input,
                                              StringRef name = "");
  /// The same for a list that has to be constant, such as axes.
  std::optional<SmallVector<int64_t>> getConstants(size_t input,
                                                   StringRef name = "");
  /// The one element of an integer input, which is required to have just one.
  Dim getSize(size_t input);
  /// The elements of an input of any type, some of which may be unknown. Gives
  /// up and returns nothing if their number is unknown.
  std::optional<std::vector<Number>> getNumbers(size_t input);

  //===--------------------------------------------------------------------===//
  // Attributes. Each getter fails if the attribute is of another kind.
  //===--------------------------------------------------------------------===//

  virtual bool hasAttribute(StringRef name) const = 0;
  virtual std::optional<int64_t> getInt(StringRef name) = 0;
  virtual std::optional<double> getFloat(StringRef name) = 0;
  virtual std::optional<StringRef> getString(StringRef name) = 0;
  virtual std::optional<ArrayRef<int64_t>> getInts(StringRef name) = 0;
  /// The importer keeps only the length of a list of more than
  /// `maxFollowedElements` floats or strings. These two then give up.
  virtual std::optional<ArrayRef<float>> getFloats(StringRef name) = 0;
  virtual std::optional<SmallVector<StringRef>> getStrings(StringRef name) = 0;
  /// The length of a list of any kind, and 0 if there is none.
  virtual int64_t getListLength(StringRef name) = 0;
  /// The facts of a dense tensor, a sparse tensor or a type attribute.
  virtual std::optional<Facts> getTensor(StringRef name) = 0;

  int64_t getInt(StringRef name, int64_t fallback) {
    return getInt(name).value_or(fallback);
  }
  StringRef getString(StringRef name, StringRef fallback) {
    return getString(name).value_or(fallback);
  }
  /// Fails, and returns 1, if the attribute is absent.
  int64_t getRequiredInt(StringRef name);
  /// For an attribute such as `dtype`. Returns `fallback` if it is absent or 0.
  ElementType getElementType(StringRef name, ElementType fallback);

  //===--------------------------------------------------------------------===//
  // Subgraphs, by the names of their attributes
  //===--------------------------------------------------------------------===//

  /// Fails unless there is such a graph, with so many inputs and outputs.
  virtual bool requireGraph(StringRef name, size_t inputs, size_t outputs) = 0;
  /// What the file declares of the graph's inputs, and then of its outputs.
  virtual std::vector<Facts> getDeclarations(StringRef name) = 0;
  /// Analyses the graph and returns its outputs, or nothing if it always fails.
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
  /// Requires two sizes to be equal, and returns the more precise of them. The
  /// message gets `details`, and then the two sizes.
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

  /// Counts `axis` from the front. Fails and returns nothing if it is out of
  /// range.
  std::optional<size_t> resolveAxis(int64_t axis, size_t rank);

  /// Records why the node has a condition that can't be expressed.
  void giveUp(const Twine &reason, const Twine &remedy = "") {
    findings.giveUp(reason, remedy);
  }
  bool hasFailed() const { return findings.getFailure(); }

  //===--------------------------------------------------------------------===//
  // Outputs
  //===--------------------------------------------------------------------===//

  /// Includes omitted optional outputs.
  size_t getNumOutputs() const { return outputs.size(); }
  virtual bool hasOutput(size_t output) const = 0;

  /// The type defaults to that of input 0, and the origin follows from the
  /// inputs. Setting an output that the node lacks is allowed, and ignored.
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

  /// Whether multiply-adds are being counted. A rule that calls a function of
  /// `rules` need not call `setMultiplyAdds`, since those count their own.
  bool countsMultiplyAdds() const { return findings.getResolution(); }
  void setMultiplyAdds(Dim count);

protected:
  Node(Findings &findings, StringRef opType, int64_t opset)
      : findings(findings), opType(opType), opset(opset) {}

  /// Records the symbol created for an unknown element of an input, so that the
  /// input's other users get the same symbol.
  virtual void nameElement(size_t input, size_t position, Dim symbol) {}

  /// Null for an omitted input.
  SmallVector<const Facts *, 6> inputs;
  SmallVector<std::optional<Facts>, 2> outputs;

private:
  const Facts &failForMissing(size_t input);
  Dim createSize(size_t input, size_t position);
  void requirePortable(Condition condition);

  Findings &findings;
  StringRef opType;
  int64_t opset;
  /// Where `setOutput` stores an output that the node lacks.
  std::optional<Facts> spare;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_NODE_H
