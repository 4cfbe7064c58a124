//===- Program.h - The functions of a module, and their inputs ------------===//

#ifndef SHAPECALC_ANALYSIS_PROGRAM_H
#define SHAPECALC_ANALYSIS_PROGRAM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::shapecalc {
/// The functions that have a body, in the module and in those within it.
class Program {
public:
  struct Function {
    bool isEntry() const { return isChosen || !isCalled || !isPrivate; }

    FunctionOpInterface op;
    /// Empty unless options refine them. Null for an argument that stays.
    SmallVector<Type> argumentTypes;
    bool isPrivate = false;
    /// What `bind` gives to scalars, and to sizes that are no extents. If there
    /// are any, `argumentTypes` is not empty.
    llvm::StringMap<int64_t> values = {};
    /// By the option `entry`.
    bool isChosen = false;
    bool isCalled = false;
    bool hasCalls = false;
    /// Something other than a call refers to it, so its type must stay.
    bool isPinned = false;
  };

  explicit Program(ModuleOp module);

  /// False for a function without a body, for a schedule of the transform
  /// dialect, and for one whose type does not list its arguments in the usual
  /// way, as with `llvm.func`, or a `gpu.func` that has buffers of its own.
  static bool isAnalysed(FunctionOpInterface function);

  /// Applies the options of these names to the entry functions. No type can
  /// state the value of a scalar, so only an analysis asks for `bindsValues`.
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
