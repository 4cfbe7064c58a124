//===- Transposes.td - A rewrite in DRR -----------------------------------===//

include "mlir/IR/PatternBase.td"
include "shapecalc/Dialect/IR/Ops.td"

defvar swap = ConstantAttr<DenseI64ArrayAttr, "{1, 0}">;

// transpose(a) * transpose(b) is transpose(b * a).
def TransposeOnce : Pat<
  (Shapecalc_MatmulOp (Shapecalc_TransposeOp $a, swap),
                      (Shapecalc_TransposeOp $b, swap), $out_dtype),
  (Shapecalc_TransposeOp (Shapecalc_MatmulOp $b, $a, $out_dtype), swap)>;
