//===- MaskedRange.h - Bounds on the elements that a mask picks -----------===//

#ifndef SHAPECALC_LIB_ONNX_IR_MASKEDRANGE_H
#define SHAPECALC_LIB_ONNX_IR_MASKEDRANGE_H

#include "shapecalc/Interfaces/RuleContext.h"

namespace mlir::shapecalc::onnx {
/// Implements `Node::getRangeWhere`.
ElementRange getMaskedRange(RuleContext &context, Value tensor, Value mask,
                            bool truth);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_ONNX_IR_MASKEDRANGE_H
