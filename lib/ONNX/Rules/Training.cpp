//===- Training.cpp - Losses, gradients and optimizers --------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// The scores have an axis of classes after the batch, which the targets lack.
static void loss(Node &node) {
  if (!node.hasRankAtLeast(0, 2))
    return;
  Shape samples = node.getShape(0);
  // ONNX Runtime reshapes the scores to `[batch, classes, -1]` and back, and
  // a 0 in a reshape's target copies an extent.
  if (node.getOpType() == "SoftmaxCrossEntropyLoss")
    for (size_t axis = 0; axis < samples.size(); ++axis)
      if (axis != 2)
        requireNotEmpty(node, samples, axis);
  Dim classes = samples[1];
  samples.erase(samples.begin() + 1);
  // ONNX Runtime gathers a score for each target, and ignores the others.
  Shape targets = readShape(node, 1, "the target", samples.size());
  for (auto [axis, given, most] : llvm::enumerate(targets, samples)) {
    node.require(given <= most, Label::ExtentExpected, "the target", axis,
                 given, most);
    node.requirePortable(given == most, "there are {0} targets for {1} samples",
                         given, most);
  }
  if (node.has(2)) {
    Dim weights = readShape(node, 2, "the weight", 1)[0];
    node.requirePortable(weights == classes,
                         "there are {0} weights for {1} classes", weights,
                         classes);
    classes = min(classes, weights);
  }

  const Facts &target = node.getInput(1);
  if (!node.hasAttribute("ignore_index") || target.origin == Origin::Input)
    requireIndicesBelow(node, 1, classes, 1, -classes);
  else
    node.giveUp("its targets are computed, and some may be ignored");

  bool reduces = node.getString("reduction", "mean") != "none";
  node.setOutput(0, reduces ? Shape() : targets);
  node.setOutput(1, node.getShape(0));
}

/// The inputs are the rate and the step, and then all tensors, their gradients,
/// and `states` more lists of that kind. All but the gradients are updated.
template <size_t states> static void optimize(Node &node) {
  size_t tensors = node.getNumOutputs() / (states + 1);
  if (!node.require(node.getNumOutputs() == tensors * (states + 1) &&
                        node.getNumInputs() == 2 + tensors * (states + 2),
                    "needs {0} inputs and {1} outputs for each tensor",
                    states + 2, states + 1))
    return;
  requireScalars(node, {0, 1});
  for (size_t tensor = 0; tensor < tensors; ++tensor) {
    if (!node.hasRank(2 + tensor))
      continue;
    const Facts &weight = node.getInput(2 + tensor);
    for (size_t list = 0; list <= states; ++list) {
      requireShape(node, 2 + (list + 1) * tensors + tensor,
                   list ? "a state" : "a gradient", weight.shape);
      node.setOutput(list * tensors + tensor, weight.shape, weight.type);
    }
  }
}

static void gradient(Node &node) {
  node.giveUp("it runs a part of the graph again, on other inputs");
  node.setMultiplyAdds(Dim::unknown());
  for (size_t output = 0; output < node.getNumOutputs(); ++output)
    node.setOutput(output, node.getShape(output), node.getType(output));
}

namespace mlir::shapecalc::onnx {
void addTrainingRules(RuleTable &table) {
  table.add("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", 12, loss);
  table.add("Adagrad Momentum", 1, optimize<1>, trainingDomain);
  table.add("Adam", 1, optimize<2>, trainingDomain);
  table.add("Gradient", 1, gradient, trainingDomain);
}
} // namespace mlir::shapecalc::onnx
