//===- Buffers.cpp - Whether a buffer keeps its elements ------------------===//

#include "shapecalc/Interfaces/Buffers.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

/// An op that writes memory and has no read effect on this buffer may be
/// storing the buffer itself, which lets it escape.
static bool mayWrite(OpOperand &use) {
  auto op = dyn_cast<MemoryEffectOpInterface>(use.getOwner());
  if (!op || op->hasTrait<OpTrait::IsTerminator>())
    return true;
  return op.getEffectOnValue<MemoryEffects::Write>(use.get()) ||
         (op.hasEffect<MemoryEffects::Write>() &&
          !op.getEffectOnValue<MemoryEffects::Read>(use.get()));
}

bool shapecalc::mayWriteThrough(OpOperand &use) {
  llvm::SmallSetVector<OpOperand *, 8> uses;
  uses.insert(&use);
  for (size_t next = 0; next < uses.size(); ++next) {
    if (mayWrite(*uses[next]))
      return true;
    // The result of `memref.reshape` is no view of its shape operand.
    Operation *user = uses[next]->getOwner();
    if (auto view = dyn_cast<ViewLikeOpInterface>(user);
        view && view.getViewSource() != uses[next]->get())
      continue;
    for (Value result : user->getResults())
      if (isa<BaseMemRefType>(result.getType()))
        uses.insert_range(llvm::make_pointer_range(result.getUses()));
  }
  return false;
}

bool shapecalc::mayBeWritten(Value buffer) {
  return llvm::any_of(buffer.getUses(), mayWriteThrough);
}
