//===- onnx-from-text.cpp - Builds the models of tests --------------------===//
//
// Reads ONNX's textual syntax from stdin, or with `--proto` protobuf's text
// format, and writes the model to stdout. In both, `#` starts a comment.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <google/protobuf/text_format.h>
#include <onnx/defs/parser.h>

int main(int argc, char **argv) {
  auto input = llvm::ExitOnError()(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN()));
  std::string text = input->getBuffer().str();
  onnx::ModelProto model;
  if (argc > 1 && llvm::StringRef(argv[1]) == "--proto") {
    if (!google::protobuf::TextFormat::ParseFromString(text, &model))
      return EXIT_FAILURE;
  } else if (auto status = onnx::OnnxParser::Parse(model, text.c_str());
             !status.IsOK()) {
    llvm::errs() << status.ErrorMessage() << "\n";
    return EXIT_FAILURE;
  }
  llvm::outs() << model.SerializeAsString();
  return EXIT_SUCCESS;
}
