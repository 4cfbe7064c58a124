//===- MappedPages.h - Reading a mapped file in little memory -------------===//

#ifndef SHAPECALC_LIB_EXPORT_ONNX_MAPPEDPAGES_H
#define SHAPECALC_LIB_EXPORT_ONNX_MAPPEDPAGES_H

#include "shapecalc/Support/Files.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shapecalc::onnx {
/// The pages of a mapped file count towards resident memory once they are read,
/// and reading one byte may map the 2 MiB around it. This releases them
/// periodically.
class MappedPages {
public:
  static constexpr size_t windowBytes = 2 << 20;

  explicit MappedPages(llvm::MemoryBuffer &file) : file(file) {}

  /// Notes that the ends of `bytes` have been read, or are about to be.
  void touch(StringRef bytes) {
    if (file.getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap ||
        bytes.begin() < file.getBufferStart() ||
        bytes.end() > file.getBufferEnd())
      return;
    for (const char *end : {bytes.begin(), bytes.end()})
      windows.insert(reinterpret_cast<uintptr_t>(end) / windowBytes);
    if (windows.size() < maxWindows)
      return;
    releasePages(file);
    windows.clear();
  }

private:
  static constexpr unsigned maxWindows = 8;

  llvm::MemoryBuffer &file;
  llvm::SmallSet<uintptr_t, maxWindows + 1> windows;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_EXPORT_ONNX_MAPPEDPAGES_H
