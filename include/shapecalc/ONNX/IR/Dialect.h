//===- Dialect.h - ONNX graphs as IR --------------------------------------===//

#ifndef SHAPECALC_ONNX_IR_DIALECT_H
#define SHAPECALC_ONNX_IR_DIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Rules/ElementType.h"

namespace mlir::shapecalc::onnx {
/// The names of an op's results. Like the locations that they stand in for,
/// they don't make two ops different.
struct ResultNames : SmallVector<std::string, 1> {
  using SmallVector::SmallVector;
  bool operator==(const ResultNames &) const { return true; }
};
} // namespace mlir::shapecalc::onnx

#include "shapecalc/ONNX/IR/Dialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "shapecalc/ONNX/IR/Types.h.inc"

#define GET_ATTRDEF_CLASSES
#include "shapecalc/ONNX/IR/Attributes.h.inc"

#define GET_OP_CLASSES
#include "shapecalc/ONNX/IR/Ops.h.inc"

namespace mlir::shapecalc::onnx {
/// The builtin type, or else one of this dialect.
Type getElementType(ElementType type, MLIRContext *context);

/// The names of the node's graphs, in the order of its regions.
SmallVector<StringRef, 2> getGraphNames(OperatorAttr action);

/// The importer gives every result the type `tensor<*x!shapecalc_onnx.any>`,
/// since the analysis needs no more. This fills in element types, and the types
/// of sequences and optionals, for IR that people will read. Emits an error and
/// fails if a node can't run at any size.
LogicalResult inferElementTypes(ModuleOp module);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_IR_DIALECT_H
