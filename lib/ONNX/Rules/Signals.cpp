//===- Signals.cpp - Fourier transforms, and their windows ----------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

// The multiply-adds of a Fourier transform depend on the algorithm, so these
// rules leave them uncounted.

/// The number of frequencies in a one-sided spectrum.
static Dim countOneSide(Dim length) { return floorDiv(length, 2) + 1; }

/// The last axis holds the parts of a real or a complex number.
static void requireParts(Node &node, Dim parts) {
  node.require(parts == 1 || parts == 2,
               "a number must have 1 or 2 parts, but has {0}", parts);
}

static Dim readLength(Node &node, size_t input, const char *name,
                      int64_t least) {
  Dim length = node.getSize(input);
  node.require(length >= least, "'{0}' must be at least {1}, but is {2}", name,
               least, length);
  return length;
}

static void dft(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  if (!node.hasRankAtLeast(0, 2))
    return;
  Shape result = node.getShape(0);
  requireParts(node, result.back());
  int64_t named = node.getOpset() < 20 ? node.getInt("axis", 1) : -2;
  if (node.has(2)) {
    requireScalars(node, {2});
    std::optional<SmallVector<int64_t>> given = node.getConstants(2);
    if (!given || given->size() != 1)
      return (void)node.setOutput(0,
                                  Shape::filled(result.size(), Dim::unknown()));
    named = given->front();
  }
  std::optional<size_t> axis = node.resolveAxis(named, result.size());
  if (!axis || !node.require(*axis + 1 < result.size(),
                             "cannot transform the axis of a number's parts"))
    return;

  bool isOneSided = node.getInt("onesided", 0);
  bool restoresReal = isOneSided && node.getInt("inverse", 0);
  Dim &length = result[*axis];
  requireNotEmpty(node, result, *axis);
  if (node.has(1))
    length = readLength(node, 1, "dft_length", 1);
  else if (restoresReal)
    length = (length - 1) * 2;
  if (restoresReal) {
    requireImplemented(node, false, "the inverse of a one-sided transform");
    node.require(length >= 0, Label::ExtentNonNegative, "the result", *axis,
                 length);
  } else if (isOneSided) {
    length = countOneSide(length);
    node.requirePortable(result.back() == 1,
                         "a one-sided transform should have a real input");
  }
  result.back() = restoresReal ? 1 : 2;
  node.setOutput(0, std::move(result));
}

static void stft(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  if (!hasRankBetween(node, 0, 2, 3))
    return;
  const Shape &signal = node.getShape(0);
  node.requirePortable(signal.size() == 3,
                       "the signal should have an axis for a number's parts");
  if (signal.size() == 3)
    requireParts(node, signal[2]);
  Dim step = readLength(node, 1, "frame_step", 1);
  Dim frame = node.has(3) || !node.has(2)
                  ? node.getSize(3)
                  : readShape(node, 2, "the window", 1)[0];
  requireShape(node, 2, "the window", frame);
  node.require(frame >= 1, Label::CountPositive, "frame_length", frame);
  node.require(frame <= signal[1], Label::WindowFits, 1, frame, signal[1]);
  node.setOutput(0,
                 {signal[0], floorDiv(signal[1] - frame, step) + 1,
                  node.getInt("onesided", 1) ? countOneSide(frame) : frame, 2});
}

static ElementType getOutputType(Node &node) {
  return node.getElementType("output_datatype", ElementType::F32);
}

static void window(Node &node) {
  node.setOutput(0, {readLength(node, 0, "size", 0)}, getOutputType(node));
}

static void melWeightMatrix(Node &node) {
  Dim bands = readLength(node, 0, "num_mel_bins", 0);
  Dim length = readLength(node, 1, "dft_length", 0), rate = node.getSize(2);
  requireScalars(node, {3, 4});
  node.setOutput(0, {countOneSide(length), bands}, getOutputType(node));

  // Both edges must be among the frequencies, which are worked out in `f32`.
  constexpr ElementType f32 = ElementType::F32;
  for (size_t edge : {3, 4}) {
    const std::vector<Number> &hertz = node.getInput(edge).elements;
    Number place = Number(length + 1).convert(node, f32);
    place = Number::apply(node, Number::Op::Mul, place,
                          hertz.empty() ? Number() : hertz[0], f32);
    place = Number::apply(node, Number::Op::Div, place,
                          Number(rate).convert(node, f32), f32);
    Dim index = Number::apply(node, Number::Op::Floor, place, f32)
                    .convert(node, ElementType::I64)
                    .getInteger();
    if (index.isUnknown())
      node.giveUp("the frequencies of its edges are not known");
    else
      node.require(index >= 0 && index < countOneSide(length),
                   "an edge is at frequency {0}, but there are only {1}", index,
                   countOneSide(length));
  }
}

static void realTransform(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  if (!node.hasRankAtLeast(0, 1))
    return;
  Shape result = node.getShape(0);
  if (node.getInt("onesided", 1))
    result.back() = countOneSide(result.back());
  result.push_back(2);
  node.setOutput(0, std::move(result));
}

static void inverseRealTransform(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  if (!node.hasRankAtLeast(0, 2))
    return;
  Shape result = node.getShape(0);
  node.same(result.back(), 2, Label::ExtentExpected, "the input",
            result.size() - 1);
  result.pop_back();
  requireNotEmpty(node, result, result.size() - 1);
  if (node.getInt("onesided", 1))
    result.back() = (result.back() - 1) * 2;
  node.setOutput(0, std::move(result));
}

static void complexProduct(Node &node) {
  for (size_t input : {0, 1}) {
    if (!node.hasRankAtLeast(input, 1))
      return;
    requireShape(node, input, "an operand", withLast(node.getShape(input), 2));
  }
  node.setOutput(
      0, rules::elementwise(node, {node.getShape(0), node.getShape(1)}));
}

namespace mlir::shapecalc::onnx {
void addSignalRules(RuleTable &table) {
  table.add("DFT", 17, dft);
  table.add("STFT", 17, stft);
  table.add("BlackmanWindow HammingWindow HannWindow", 17, window);
  table.add("MelWeightMatrix", 17, melWeightMatrix);
  table.add("Rfft", 1, realTransform, microsoftDomain);
  table.add("Irfft", 1, inverseRealTransform, microsoftDomain);
  table.add("ComplexMul ComplexMulConj", 1, complexProduct, microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
