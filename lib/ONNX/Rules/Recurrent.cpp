//===- Recurrent.cpp - RNN, GRU and LSTM ----------------------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Each weight has `gates` blocks of rows. ONNX Runtime's quantized LSTM stores
/// its weights transposed.
static void runCells(Node &node, int64_t gates, bool isTransposed = false) {
  StringRef direction = node.getString("direction", "forward");
  Dim ways = direction == "bidirectional" ? 2 : 1;
  node.require(ways.is(2) || direction == "forward" || direction == "reverse",
               "has the unknown direction '{0}'", direction);
  bool isBatchFirst = node.getInt("layout", 0);
  requireImplemented(node, !isBatchFirst, "a layout with the batch first");
  bool hasSize = node.hasAttribute("hidden_size");
  requireImplemented(node, hasSize, "this op without 'hidden_size'");
  Dim hidden = hasSize ? readCount(node, "hidden_size")
                       : readShape(node, 2, "the recurrent weight", 3)[2];

  Shape input = readShape(node, 0, "the input", 3);
  Dim steps = input[isBatchFirst], batch = input[!isBatchFirst];
  // Which empty axes crash ONNX Runtime depends on the kernel.
  if (gates > 1)
    requireNotEmpty(node, input, !isBatchFirst);
  if (gates == 1 || (gates == 3 && !node.has(4)))
    requireNotEmpty(node, input, isBatchFirst);
  if (gates == 3)
    requireNotEmpty(node, input, 2);

  Dim rows = hidden * gates;
  auto getWeight = [&](Dim columns) {
    return isTransposed ? Shape{ways, columns, rows}
                        : Shape{ways, rows, columns};
  };
  Shape state =
      isBatchFirst ? Shape{batch, ways, hidden} : Shape{ways, batch, hidden};
  requireShape(node, 1, "the weight", getWeight(input[2]));
  requireShape(node, 2, "the recurrent weight", getWeight(hidden));
  requireShape(node, 3, "the bias", {ways, rows * 2});
  requireShape(node, 4, "the list of lengths", batch);
  requireIndicesBelow(node, 4, steps + 1, isBatchFirst);
  requireShape(node, 5, "the initial state", state);
  requireShape(node, 6, "the initial cell", state);
  requireShape(node, 7, "the peephole weight", {ways, hidden * 3});
  if (isTransposed)
    for (size_t parameter : {8, 9, 10, 11})
      requireAnyShape(node, parameter, "a scale or zero point",
                      {{ways}, {ways, rows}});

  node.setOutput(0, isBatchFirst ? Shape{batch, steps, ways, hidden}
                                 : Shape{steps, ways, batch, hidden});
  for (size_t output : {1, 2})
    node.setOutput(output, state);
  if (node.countsMultiplyAdds())
    node.setMultiplyAdds(steps * batch * ways * rows * (input[2] + hidden));
}

namespace mlir::shapecalc::onnx {
void addRecurrentRules(RuleTable &table) {
  table.add("RNN", 1, [](Node &node) { runCells(node, 1); });
  table.add("GRU", 1, [](Node &node) { runCells(node, 3); });
  table.add("LSTM", 1, [](Node &node) { runCells(node, 4); });
  table.add(
      "DynamicQuantizeLSTM", 1, [](Node &node) { runCells(node, 4, true); },
      microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
