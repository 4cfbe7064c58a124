//===- Constants.cpp - Constants, and the sizes of tensors ----------------===//

#include "shapecalc/ONNX/Rules/Node.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static void size(Node &node) {
  node.getFindings().noteMeasured(node.getShape(0));
  node.setOutput(0, Facts::ofSize(node.getShape(0).getElementCount()));
}

namespace mlir::shapecalc::onnx {
void addConstantRules(RuleTable &table) { table.add("Size", 1, size); }
} // namespace mlir::shapecalc::onnx
