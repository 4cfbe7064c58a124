//===- Input.cpp - Reading the programs' files ----------------------------===//

#include "Input.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "shapecalc/Support/Files.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace mlir;
using llvm::MemoryBuffer;
namespace fs = llvm::sys::fs;

static llvm::Error createError(StringRef place, const Twine &message) {
  return llvm::createStringError(shapecalc::makePrintable(place) +
                                 ": error: " + message);
}

static llvm::Expected<std::unique_ptr<MemoryBuffer>>
openBuffer(StringRef path, bool requiresNullTerminator) {
  auto file = MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                           requiresNullTerminator);
  if (!file)
    return createError(path,
                       "cannot read the file: " + file.getError().message());
  return std::move(*file);
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
shapecalc::readFile(StringRef path) {
  return openBuffer(path, /*requiresNullTerminator=*/false);
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
shapecalc::readIRFile(StringRef path, const DialectRegistry &registry) {
  auto file = openBuffer(path, /*requiresNullTerminator=*/true);
  if (!file)
    return file;
  if (llvm::Error error = checkBytecode(**file, registry))
    return error;
  StringRef name = (*file)->getBufferIdentifier();
  // A model starts with its `ir_version`, which protobuf tags with this byte.
  if ((*file)->getBuffer().starts_with("\x08"))
    return createError(name,
                       "this looks like an ONNX model, not IR; convert it "
                       "with shapecalc-translate --import-onnx");
  llvm::Expected<StringRef> text = decodeText((*file)->getBuffer());
  if (!text)
    return createError(name.str() + ":1:1", llvm::toString(text.takeError()));
  if (text->size() == (*file)->getBufferSize())
    return file;
  return MemoryBuffer::getMemBufferCopy(*text, name);
}

StringRef shapecalc::getFolder(StringRef path) {
  StringRef folder = llvm::sys::path::parent_path(path);
  // `/dev/stdin` may be a regular file, but is not in that file's folder.
  if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path)) ||
      folder == "/dev" || folder == "/dev/fd" || folder.starts_with("/proc/"))
    return "";
  return folder.empty() ? "." : folder;
}

llvm::Error shapecalc::checkKeepsInput(StringRef outputPath,
                                       StringRef inputPath) {
  fs::file_status input, output;
  if (outputPath == "-" || fs::status(outputPath, output) ||
      (inputPath == "-" ? fs::status(STDIN_FILENO, input)
                        : fs::status(inputPath, input)) ||
      !fs::is_regular_file(input) || !fs::equivalent(input, output))
    return llvm::Error::success();
  return createError(outputPath,
                     "this file is an input, and -o would replace it");
}
