//===- Families.h - Registers the ops of each file ------------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_FAMILIES_H
#define SHAPECALC_LIB_DIALECT_IR_FAMILIES_H

namespace mlir {
class Dialect;
} // namespace mlir

namespace mlir::shapecalc {
void registerAlgebraOps(Dialect &dialect);
void registerConvolutionOps(Dialect &dialect);
void registerImageOps(Dialect &dialect);
void registerIndexingOps(Dialect &dialect);
void registerReshapingOps(Dialect &dialect);
void registerSignatureOps(Dialect &dialect);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_FAMILIES_H
