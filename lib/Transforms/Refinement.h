//===- Refinement.h - Writing inferred shapes into a function -------------===//

#ifndef SHAPECALC_LIB_TRANSFORMS_REFINEMENT_H
#define SHAPECALC_LIB_TRANSFORMS_REFINEMENT_H

#include "mlir/Interfaces/CallInterfaces.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// The fast path: one sweep over a function that is straight-line code with
/// static shapes throughout. For any other function, or an invalid one, it
/// changes nothing and returns false.
bool refineByConstants(FunctionOpInterface function,
                       ArrayRef<Type> argumentTypes);

/// Gives a function the types that its analysis found. The signature comes
/// first and on its own, because a recursive call needs it.
class TypeRefiner {
public:
  explicit TypeRefiner(ShapeAnalysis &analysis) : analysis(analysis) {}

  void refineSignature(ArrayRef<Type> argumentTypes, bool keepsResults);
  /// The types that calls in the body are to have, by default their old ones.
  void setCallType(Operation *call, FunctionType type) {
    callTypes[call] = type;
  }
  void refineBody();

private:
  Type getRefinedType(Value value);
  void setType(Value value, Type type);
  void convert(OpOperand &operand, Type type);
  void restore(MutableArrayRef<OpOperand> operands);

  void visitRegion(Region &region);
  void visit(Operation *op, bool runs);
  void refineRegionBranch(Operation *op, bool runs);
  void refineIfValid(Operation *op, bool runs);
  bool isValid(Operation *op);
  bool isValidWithCasts(Operation *op);

  ShapeAnalysis &analysis;
  DenseMap<Value, Type> oldTypes;
  DenseMap<Operation *, FunctionType> callTypes;
  /// The value that control flow passes an operand on as.
  DenseMap<OpOperand *, Value> targets;
  /// The names and types with which ops have failed to verify.
  DenseSet<std::pair<OperationName, Type>> refused;
};

/// Asserts the accepted sizes at the function's start, in place of its ops' own
/// runtime checks. Leaves a remark if they are not exact.
void hoistChecks(ShapeAnalysis &analysis);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_TRANSFORMS_REFINEMENT_H
