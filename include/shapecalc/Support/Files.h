//===- Files.h - Text files, and writing a file whole ---------------------===//

#ifndef SHAPECALC_SUPPORT_FILES_H
#define SHAPECALC_SUPPORT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
/// The text of a file without its byte order mark. Fails for UTF-16.
llvm::Expected<StringRef> decodeText(StringRef contents);

/// If this fails, it has said why.
using FileWriter = function_ref<LogicalResult(raw_ostream &)>;

/// Writes to `path` as a shell's `>` does, with `-` for stdout: a file keeps
/// its mode, its owner and its links. But if `write` fails or the disk fills, a
/// regular file stays as it was.
llvm::Error writeFile(StringRef path, FileWriter write);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_FILES_H
