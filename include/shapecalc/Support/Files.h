//===- Files.h - Reading and writing the programs' files ------------------===//

#ifndef SHAPECALC_SUPPORT_FILES_H
#define SHAPECALC_SUPPORT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::shapecalc {
/// The deepest that brackets may nest in IR, and regions in bytecode. MLIR
/// recurses on them, and overflows its stack at a few thousand.
inline constexpr size_t maxBracketNesting = 1024;

/// The position of the first bracket that is past that limit, or `npos`.
size_t findDeepNesting(StringRef text);

/// Fails if this bytecode is not sound and safe to read. It forks, so call it
/// before threads start.
llvm::Error checkBytecode(llvm::MemoryBufferRef bytecode,
                          const DialectRegistry &registry);

/// Reads IR, as text or bytecode, from a file or from stdin for `-`. The result
/// is safe to give to MLIR's parser. An error is a whole line, with the path.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readIRFile(StringRef path, const DialectRegistry &registry);

/// If this fails, it has said why, and a regular file stays as it was.
using FileWriter = function_ref<LogicalResult(raw_ostream &)>;

/// Replaces a file at once, or else leaves it as it was. `-` is stdout.
llvm::Error writeFile(StringRef path, FileWriter write);
llvm::Error writeFile(StringRef path, StringRef contents);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_FILES_H
