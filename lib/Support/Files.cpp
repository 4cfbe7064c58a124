//===- Files.cpp - Reading and writing the programs' files ----------------===//

#include "shapecalc/Support/Files.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using llvm::MemoryBuffer;
namespace fs = llvm::sys::fs;

size_t shapecalc::findDeepNesting(StringRef text) {
  SmallVector<char> open;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '"':
      while (++at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\';
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find_first_of("\r\n", at), text.size());
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      open.push_back(text[at]);
      if (open.size() > shapecalc::maxBracketNesting)
        return at;
      break;
    case '>':
      if (!open.empty() && open.back() == '<' && text[at - 1] != '-')
        open.pop_back();
      break;
    case ')':
    case ']':
    case '}':
      // A `<` that is still open was a comparison.
      while (!open.empty() && open.pop_back_val() == '<')
        ;
      break;
    default:
      break;
    }
  }
  return StringRef::npos;
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
shapecalc::readIRFile(StringRef path, const DialectRegistry &registry) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError(
        path + ": error: cannot read the file: " + file.getError().message());
  StringRef name = (*file)->getBufferIdentifier(), text = (*file)->getBuffer();
  if (isBytecode(**file)) {
    if (llvm::Error error = checkBytecode(**file, registry))
      return llvm::createStringError(
          name + ": error: " + llvm::toString(std::move(error)));
    return std::move(*file);
  }
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return llvm::createStringError(
        name + ":1:1: error: the file is UTF-16; save it as UTF-8");

  bool hasMark = text.consume_front("\xEF\xBB\xBF");
  if (size_t at = findDeepNesting(text); at != StringRef::npos) {
    StringRef before = text.take_front(at);
    return llvm::createStringError(name + ":" + Twine(before.count('\n') + 1) +
                                   ":" + Twine(at - before.rfind('\n')) +
                                   ": error: nesting is past the limit of " +
                                   Twine(maxBracketNesting) + " brackets");
  }
  return hasMark ? MemoryBuffer::getMemBufferCopy(text, name)
                 : std::move(*file);
}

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
