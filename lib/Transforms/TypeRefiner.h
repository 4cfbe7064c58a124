//===- TypeRefiner.h - Writing inferred shapes into a function ------------===//

#ifndef SHAPECALC_LIB_TRANSFORMS_TYPEREFINER_H
#define SHAPECALC_LIB_TRANSFORMS_TYPEREFINER_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "shapecalc/Analysis/CheckedShapes.h"

namespace mlir::shapecalc {
/// Gives a function the types that its analysis found. The signature comes
/// first and on its own, because a recursive call needs it.
class TypeRefiner {
public:
  TypeRefiner(FunctionOpInterface function, CheckedShapes &shapes)
      : function(function), shapes(shapes) {}

  void refineSignature(ArrayRef<Type> argumentTypes, bool keepsResults);
  /// The types that calls in the body are to have, by default their old ones.
  void setCallType(Operation *call, FunctionType type) {
    callTypes[call] = type;
  }
  void refineBody();

private:
  Type getRefinedType(Value value);
  void foldOutputShape(tensor::ExpandShapeOp op);
  bool neverRuns(Operation *op);
  bool isReturn(Operation *op);
  void setType(Value value, Type type);
  void convert(OpOperand &operand, Type type);
  void restore(MutableArrayRef<OpOperand> operands);

  void visitRegion(Region &region);
  void dropDefaults(Operation *op);
  /// Whether `op` is a layer that is valid with any refinement of its types.
  bool isPlain(Operation *op);
  bool visitPlainOp(Operation *op);
  void visit(Operation *op, bool mayRefine);
  void refineRegionBranch(Operation *op, bool mayRefine);
  void passInitialValues(LoopLikeOpInterface loop);
  void refineIfValid(Operation *op, bool mayRefine);
  void refineRegionArguments(Operation *op);
  bool isValid(Operation *op);
  bool isValidWith(Operation *op, ArrayRef<OpOperand *> operands,
                   ArrayRef<Type> types);
  bool tryOperandTypes(Operation *op, function_ref<Type(Value)> getType);

  FunctionOpInterface function;
  CheckedShapes &shapes;
  DenseMap<Value, Type> oldTypes;
  bool hasFoundRanks = false;
  llvm::SmallDenseMap<OperationName, bool, 16> acceptsAnyTypes;
  DenseMap<std::pair<Type, const Shape *>, Type> refinedTypes;
  DenseMap<Operation *, FunctionType> callTypes;
  /// The value that control flow passes an operand on as.
  DenseMap<OpOperand *, Value> targets;
  /// The names and types with which ops have failed to verify.
  DenseSet<std::pair<OperationName, Type>> refused;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_TRANSFORMS_TYPEREFINER_H
