//===- Output.cpp - Writing a file whole or not at all --------------------===//

#include "shapecalc/Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
namespace fs = llvm::sys::fs;

static llvm::Error takeError(llvm::raw_fd_ostream &os) {
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return llvm::errorCodeToError(code);
}

/// `llvm::writeToOutput` would replace links and devices, and keep the part
/// that fits on a full disk.
static llvm::Error replaceFile(StringRef path, shapecalc::FileWriter write) {
  if (path == "-") {
    (void)write(llvm::outs());
    return takeError(llvm::outs());
  }
  if (fs::file_status status;
      !fs::status(path, status) && fs::is_other(status)) {
    std::error_code code;
    llvm::raw_fd_ostream os(path, code);
    if (code)
      return llvm::errorCodeToError(code);
    (void)write(os);
    return takeError(os);
  }
  SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  llvm::Expected<fs::TempFile> file = fs::TempFile::create(target + ".%%%%%%");
  if (!file)
    return file.takeError();
  llvm::raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  os.SetBufferSize(1 << 16);
  LogicalResult result = write(os);
  if (llvm::Error error = takeError(os); error || failed(result))
    return llvm::joinErrors(std::move(error), file->discard());
  return file->keep(target);
}

llvm::Error shapecalc::writeFile(StringRef path, FileWriter write) {
  if (llvm::Error error = replaceFile(path, write))
    return llvm::createStringError("cannot write '" + path +
                                   "': " + llvm::toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error shapecalc::writeFile(StringRef path, StringRef contents) {
  return writeFile(path, [&](raw_ostream &os) {
    os << contents;
    return success();
  });
}
