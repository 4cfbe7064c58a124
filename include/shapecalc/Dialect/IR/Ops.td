//===- Ops.td - All ops of the dialect ------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPS_TD
#define SHAPECALC_DIALECT_IR_OPS_TD

include "shapecalc/Dialect/IR/AlgebraOps.td"
include "shapecalc/Dialect/IR/ConvolutionOps.td"
include "shapecalc/Dialect/IR/ImageOps.td"
include "shapecalc/Dialect/IR/IndexingOps.td"
include "shapecalc/Dialect/IR/ReshapingOps.td"
include "shapecalc/Dialect/IR/SignatureOps.td"

#endif // SHAPECALC_DIALECT_IR_OPS_TD
