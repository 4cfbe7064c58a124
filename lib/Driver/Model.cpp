//===- Model.cpp - From the bytes of a model to its report ----------------===//

#include "shapecalc/Driver/Model.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "shapecalc/Export/ONNX/Export.h"
#include "shapecalc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::shapecalc;
using llvm::MemoryBuffer;
using llvm::MemoryBufferRef;

bool shapecalc::looksLikeONNX(MemoryBufferRef file) {
  StringRef start = file.getBuffer().take_front(32);
  if (isBytecode(file) || start.starts_with("//") ||
      llvm::hasUTF16ByteOrderMark({start.data(), start.size()}))
    return false;
  return file.getBufferIdentifier().ends_with_insensitive(".onnx") ||
         llvm::any_of(start, [](unsigned char byte) {
           return byte < ' ' && !llvm::isSpace(byte);
         });
}

std::optional<Model> Model::readONNX(std::unique_ptr<MemoryBuffer> file,
                                     MLIRContext *context,
                                     const ONNXImportOptions &options) {
#ifdef SHAPECALC_HAS_ONNX
  Model model;
  model.file = std::move(file);
  model.hasONNXFormat = true;
  model.hasFreedSizes = !options.freeSizes.empty();
  // The importer revisits the name next to each weight, which would keep most
  // of the file's pages resident. So import a copy without the weights.
  constexpr size_t largeFileBytes = 32 << 20;
  if (model.file->getBufferKind() == MemoryBuffer::MemoryBuffer_MMap &&
      model.file->getBufferSize() > largeFileBytes)
    model.withoutWeights = omitWeights(*model.file);
  model.module =
      importONNX({model.getStructure(), model.file->getBufferIdentifier()},
                 context, options);
  if (model.module)
    return model;
#else
  emitError(UnknownLoc::get(context), "shapecalc was built without ONNX");
#endif
  return std::nullopt;
}

static OwningOpRef<ModuleOp> readIR(MemoryBufferRef file, MLIRContext *context,
                                    const ONNXImportOptions &options) {
  StringRef name = file.getBufferIdentifier();
  if (!options.freeSizes.empty() || !options.signatures.empty()) {
    emitError(UnknownLoc::get(context))
        << (options.freeSizes.empty() ? "--signature" : "--free")
        << " is for ONNX models";
    return nullptr;
  }
  llvm::Expected<StringRef> text = decodeText(file.getBuffer());
  if (!text) {
    emitError(FileLineColLoc::get(context, name, 0, 0),
              llvm::toString(text.takeError()));
    return nullptr;
  }
  // The lexer needs a terminating null, so copy text. With a shared
  // `SourceMgr`, the bytecode reader doesn't copy weights.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      isBytecode(file)
          ? MemoryBuffer::getMemBuffer(file, /*RequiresNullTerminator=*/false)
          : MemoryBuffer::getMemBufferCopy(*text, name),
      SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, context);
  // `onnx.save` picks one of its text formats by the file's extension.
  if (!module &&
      llvm::is_contained({".json", ".onnxjson", ".onnxtext", ".onnxtxt",
                          ".pbtxt", ".prototxt", ".textproto", ".txtpb"},
                         llvm::sys::path::extension(name)))
    emitError(FileLineColLoc::get(context, name, 0, 0),
              "this is no IR. If it is an ONNX model as text, load it with "
              "onnx.load and save it as an .onnx file");
  return module;
}

std::optional<Model> Model::read(std::unique_ptr<MemoryBuffer> file,
                                 MLIRContext *context,
                                 ONNXImportOptions options) {
  options.namesInOps = true;
  if (looksLikeONNX(*file))
    return readONNX(std::move(file), context, options);
  Model model;
  model.module = readIR(*file, context, options);
  model.file = std::move(file);
  if (!model.module)
    return std::nullopt;
  // A failed export may leave an empty file, which must not pass a user's
  // check.
  auto findBody = [](FunctionOpInterface function) {
    return function.isExternal() ? WalkResult::skip() : WalkResult::interrupt();
  };
  if (!model.module->walk<WalkOrder::PreOrder>(findBody).wasInterrupted()) {
    emitError(UnknownLoc::get(context), "there is no function to report on");
    return std::nullopt;
  }
  return model;
}

std::vector<StringRef> Model::findExternalData() const {
#ifdef SHAPECALC_HAS_ONNX
  if (isONNX())
    return shapecalc::findExternalData(getStructure());
#endif
  return {};
}

LogicalResult Model::write(ModuleReport &report, const ReportOptions &options,
                           raw_ostream &os) const {
  if (options.format != ReportFormat::ONNX) {
    writeReport(report, options, os);
    return success();
  }
#ifdef SHAPECALC_HAS_ONNX
  FunctionReport &main = *report.functions.front();
  if (isONNX() && main.analysis.getFunction().isPublic())
    return exportONNX(*file, main, os, {/*keepsStoredExtents=*/!hasFreedSizes});
#endif
  return emitError(UnknownLoc::get(getModule().getContext()),
                   "the format 'onnx' is for the main graph of an ONNX model");
}
