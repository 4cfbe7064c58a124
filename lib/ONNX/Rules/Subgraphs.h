//===- Subgraphs.h - What the rules of control flow share -----------------===//

#ifndef SHAPECALC_LIB_ONNX_RULES_SUBGRAPHS_H
#define SHAPECALC_LIB_ONNX_RULES_SUBGRAPHS_H

#include "shapecalc/ONNX/Rules/Node.h"

namespace mlir::shapecalc::onnx {
/// An input that is required to be a sequence.
Facts getSequence(Node &node, size_t input);

/// The truth value of a tensor that is required to have one element.
Predicate readTruth(Node &node, size_t input);
/// The same without a condition, for the output of a graph.
Predicate getTruth(const Facts &facts);

/// Sets every output to unknown, for a node that always fails.
void setUnknownOutputs(Node &node);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_ONNX_RULES_SUBGRAPHS_H
