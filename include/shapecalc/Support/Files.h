//===- Files.h - Reading files, and writing one whole ---------------------===//

#ifndef SHAPECALC_SUPPORT_FILES_H
#define SHAPECALC_SUPPORT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shapecalc {
/// The text of a file without its byte order mark. Fails for UTF-16.
llvm::Expected<StringRef> decodeText(StringRef contents);

/// If `file` is mapped, gives back the memory of the pages that have been read.
/// They can be read again.
void releasePages(const llvm::MemoryBuffer &file);

/// Reports its own errors.
using FileWriter = function_ref<LogicalResult(raw_ostream &)>;

/// Writes to `path`, or to stdout for `-`. As with a shell's `>`, an existing
/// file keeps its mode, owner and links. Unlike with `>`, a regular file is
/// left unchanged if `write` fails or the disk fills.
llvm::Error writeFile(StringRef path, FileWriter write);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_FILES_H
