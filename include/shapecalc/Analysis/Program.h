//===- Program.h - The functions of a module, and their inputs ------------===//

#ifndef SHAPECALC_ANALYSIS_PROGRAM_H
#define SHAPECALC_ANALYSIS_PROGRAM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::shapecalc {
/// The functions with a body in a module, including those in nested modules.
class Program {
public:
  struct Function {
    bool isEntry() const { return isChosen || !isCalled || !isPrivate; }

    FunctionOpInterface op;
    /// The argument types that `bind` and `args` give. Empty if there are none,
    /// and null for an unchanged argument.
    SmallVector<Type> argumentTypes;
    bool isPrivate = false;
    /// The values that `bind` gives to scalars, and to sizes that no tensor
    /// type can hold. If there are any, `argumentTypes` is not empty.
    llvm::StringMap<int64_t> values = {};
    /// Whether the option `entry` names it.
    bool isChosen = false;
    bool isCalled = false;
    bool hasCalls = false;
    /// Whether something other than a call refers to it, so that its type must
    /// not change.
    bool isPinned = false;
  };

  explicit Program(ModuleOp module);

  /// False for a declaration, for a transform-dialect sequence, and for a
  /// function whose `FunctionType` does not list its block arguments, such as
  /// `llvm.func` or a `gpu.func` with workgroup buffers.
  static bool isAnalysed(FunctionOpInterface function);

  /// Applies the options `bind`, `args` and `entry`. `bindsValues` also lets
  /// `bind` name scalars and memref extents. It is for reports, since inference
  /// has no type to write such a value into.
  LogicalResult bindInputs(StringRef bind, StringRef args, StringRef entry,
                           bool bindsValues = false);

  Function *find(Operation *op) {
    auto found = positions.find(op);
    return found == positions.end() ? nullptr : &functions[found->second];
  }

  ModuleOp module;
  std::vector<Function> functions;
  SymbolTableCollection symbols;

private:
  void collect(Operation *container);
  void findReferences(Operation *container, Function *caller);
  LogicalResult applyArgs(StringRef args, Function &function);
  LogicalResult applyBind(StringRef bind, ArrayRef<Function *> entries,
                          bool bindsValues);

  DenseMap<Operation *, size_t> positions;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_PROGRAM_H
