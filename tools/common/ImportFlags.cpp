//===- ImportFlags.cpp - The flags for reading an ONNX model --------------===//

#include "ImportFlags.h"
#include "Input.h"
#include "shapecalc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace cl = llvm::cl;

ImportFlags::ImportFlags(cl::OptionCategory &category)
    : freeSizes("free", cl::desc("Name sizes that an ONNX model fixes"),
                cl::value_desc("[input:]axis=name,..."), cl::cat(category)),
      signatures("signature", cl::desc("Give the shapes of an ONNX op type"),
                 cl::value_desc("'MyOp: (N, C) -> (N)'"), cl::cat(category)),
      signatureFiles("signatures",
                     cl::desc("Read such signatures, one to a line"),
                     cl::value_desc("path"), cl::cat(category)) {}

llvm::Expected<ONNXImportOptions>
ImportFlags::getOptions(StringRef inputPath, StringRef outputPath) const {
  SmallVector<std::string> lines(signatures.begin(), signatures.end());
  for (StringRef path : signatureFiles) {
    if (llvm::Error error = checkKeepsInput(outputPath, path))
      return error;
    auto file = readFile(path);
    if (!file)
      return file.takeError();
    llvm::Expected<StringRef> text = decodeText((*file)->getBuffer());
    if (!text)
      return llvm::createStringError(
          path + ": error: " + llvm::toString(text.takeError()));
    lines.emplace_back(*text);
  }
  return ONNXImportOptions{llvm::join(freeSizes, ","), llvm::join(lines, "\n"),
                           getFolder(inputPath).str()};
}
