//===- StackGuard.h - An error in place of a stack overflow ---------------===//

#ifndef SHAPECALC_TOOLS_COMMON_STACKGUARD_H
#define SHAPECALC_TOOLS_COMMON_STACKGUARD_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::shapecalc {
/// From now on, a stack overflow in this thread ends the program with status 1
/// and an error about the file `path`. Call it after `InitLLVM`, whose handler
/// still gets every other crash.
void exitOnStackOverflow(StringRef path);

/// Gives a context that uses threads a pool whose threads do the same.
void guardThreads(MLIRContext &context);

/// The message of that error.
std::string describeStackOverflow();
} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_COMMON_STACKGUARD_H
