//===- Input.h - Reading the programs' files ------------------------------===//

#ifndef SHAPECALC_TOOLS_COMMON_INPUT_H
#define SHAPECALC_TOOLS_COMMON_INPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

// An error from these functions is a complete line to print, with the path.
namespace mlir::shapecalc {
/// Reads a file, or stdin for `-`. A large file is only mapped, so the buffer
/// need not end in a null character.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef path);

/// Reads IR, as text or bytecode, that is safe to give to MLIR's parser.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readIRFile(StringRef path, const DialectRegistry &registry);

/// Fails if `file` is bytecode that is not safe to read. It forks, so call it
/// while no other thread is at work.
llvm::Error checkBytecode(llvm::MemoryBufferRef file,
                          const DialectRegistry &registry);

/// The folder of the file that `path` names or would name. Empty for a stream.
StringRef getFolder(StringRef path);

/// Fails if writing to `outputPath` would destroy the file at `inputPath`.
llvm::Error checkKeepsInput(StringRef outputPath, StringRef inputPath);
} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_COMMON_INPUT_H
