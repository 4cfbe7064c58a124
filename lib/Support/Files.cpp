//===- Files.cpp - Reading files, and writing one whole -------------------===//
//
// `llvm::writeToOutput` renames a new file over the old one, which breaks the
// old one's links and loses its mode and owner. Here the output goes to a
// temporary file, the "draft", which is copied into the old file once complete.
//
//===----------------------------------------------------------------------===//

#include "shapecalc/Support/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace mlir;
using llvm::Error;
using llvm::errorCodeToError;
using shapecalc::FileWriter;
namespace fs = llvm::sys::fs;

static constexpr size_t bufferBytes = 1 << 16;

llvm::Expected<StringRef> shapecalc::decodeText(StringRef contents) {
  if (llvm::hasUTF16ByteOrderMark({contents.data(), contents.size()}))
    return llvm::createStringError("the file is UTF-16; save it as UTF-8");
  contents.consume_front("\xEF\xBB\xBF");
  return contents;
}

void shapecalc::releasePages(const llvm::MemoryBuffer &file) {
  if (file.getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return;
  // `dontNeedIfMmap` calls `posix_madvise`, which glibc ignores.
  size_t offset = reinterpret_cast<uintptr_t>(file.getBufferStart()) %
                  llvm::sys::Process::getPageSizeEstimate();
  madvise(const_cast<char *>(file.getBufferStart() - offset),
          offset + file.getBufferSize(), MADV_DONTNEED);
}

static Error takeError(llvm::raw_fd_ostream &os) {
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return errorCodeToError(code);
}

/// Opens a file that has no name, beside `path` if that folder can be written.
static std::error_code openDraft(StringRef path, int &draft) {
  SmallString<128> name = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(name, ".shapecalc-XXXXXX");
  // `createUniqueFile` would take each `%` in the folder's name as a pattern.
  name.c_str();
  draft = mkstemp(name.data());
  if (draft < 0)
    if (std::error_code code =
            fs::createTemporaryFile("shapecalc", "", draft, name))
      return code;
  return fs::remove(name);
}

static Error copyRange(int draft, uint64_t start, uint64_t end,
                       llvm::raw_fd_ostream &os) {
  std::vector<char> buffer(bufferBytes);
  os.seek(start);
  while (start < end && !os.has_error()) {
    llvm::Expected<size_t> count = fs::readNativeFileSlice(
        draft, MutableArrayRef(buffer).take_front(end - start), start);
    if (!count)
      return count.takeError();
    os.write(buffer.data(), *count);
    start += *count;
  }
  return takeError(os);
}

static Error replaceContents(StringRef path, int file, uint64_t oldSize,
                             llvm::raw_fd_ostream &os, FileWriter write) {
  int draft;
  if (std::error_code code = openDraft(path, draft))
    return errorCodeToError(code);
  llvm::raw_fd_ostream draftStream(draft, /*shouldClose=*/true);
  draftStream.SetBufferSize(bufferBytes);
  LogicalResult result = write(draftStream);
  if (Error error = takeError(draftStream); error || failed(result))
    return error;

  // Write the part that extends the file first. Only that can run out of space,
  // and it can be undone by truncating.
  uint64_t newSize = draftStream.tell();
  if (Error error = copyRange(draft, oldSize, newSize, os))
    return llvm::joinErrors(std::move(error),
                            errorCodeToError(fs::resize_file(file, oldSize)));
  if (Error error = copyRange(draft, 0, std::min(oldSize, newSize), os))
    return error;
  return errorCodeToError(fs::resize_file(file, newSize));
}

static Error fillNewFile(StringRef path, llvm::raw_fd_ostream &os,
                         FileWriter write) {
  // `path` may be a symbolic link. On failure, remove its target and not the
  // link.
  SmallString<128> created;
  if (std::error_code code = fs::real_path(path, created))
    return errorCodeToError(code);
  llvm::sys::RemoveFileOnSignal(created);
  llvm::scope_exit keep([&] { llvm::sys::DontRemoveFileOnSignal(created); });
  LogicalResult result = write(os);
  Error error = takeError(os);
  if (!error && succeeded(result))
    return error;
  return llvm::joinErrors(std::move(error),
                          errorCodeToError(fs::remove(created)));
}

static Error redirect(StringRef path, FileWriter write) {
  fs::file_status old, standardOutput;
  bool exists = path != "-" && !fs::status(path, old);
  // Opening `/dev/stdout` anew would overwrite what is already in its file.
  if (path == "-" || (exists && !fs::status(STDOUT_FILENO, standardOutput) &&
                      fs::equivalent(old, standardOutput))) {
    (void)write(llvm::outs());
    return takeError(llvm::outs());
  }
  int file;
  if (std::error_code code =
          fs::openFileForWrite(path, file, fs::CD_OpenAlways))
    return errorCodeToError(code);
  llvm::raw_fd_ostream os(file, /*shouldClose=*/true);
  os.SetBufferSize(bufferBytes);
  if (!exists)
    return fillNewFile(path, os, write);
  if (fs::is_regular_file(old))
    return replaceContents(path, file, old.getSize(), os, write);
  (void)write(os);
  return takeError(os);
}

Error shapecalc::writeFile(StringRef path, FileWriter write) {
  if (Error error = redirect(path, write))
    return llvm::createStringError("cannot write '" + path +
                                   "': " + llvm::toString(std::move(error)));
  return Error::success();
}
