//===- Import.cpp - ONNX models as IR -------------------------------------===//

#include "Importer.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

std::string onnx::quote(StringRef text) {
  std::string quoted = "'";
  llvm::raw_string_ostream os(quoted);
  llvm::printEscapedString(text, os);
  return quoted + "'";
}

Importer::Importer(Location file, const ONNXImportOptions &options)
    : file(file), options(options), builder(file.getContext()),
      unknownLocation(builder.getUnknownLoc()),
      unknownType(UnrankedTensorType::get(builder.getType<AnyElementType>())),
      noAttributes(builder.getDictionaryAttr({})),
      nodeName(NodeOp::getOperationName(), file.getContext()),
      initializerName(InitializerOp::getOperationName(), file.getContext()) {}

LogicalResult Importer::refuse(const Twine &message) {
  if (error.empty())
    error = message.str();
  return failure();
}

void Importer::warnOnce(const Twine &message) {
  if (warnings.insert(message.str()).second)
    emitWarning(file, message);
}

/// What to tell someone who has given a file of a related kind, or null.
static const char *describeOtherFormat(StringRef bytes) {
  if (bytes.substr(4).starts_with("ORTM"))
    return "this is a model in ONNX Runtime's .ort format, not an ONNX model; "
           "give the .onnx file that it was made from";
  if (bytes.starts_with("\x1f\x8b"))
    return "this is a gzip file, not an ONNX model; decompress it first";
  if (bytes.starts_with("PK\x03\x04"))
    return "this is a zip archive, such as PyTorch saves, not an ONNX model";
  if (bytes.substr(4).starts_with("TFL3"))
    return "this is a TensorFlow Lite model, not an ONNX model";
  if (bytes.starts_with("version https://git-lfs"))
    return "this is a Git LFS pointer, not an ONNX model; run 'git lfs pull'";
  return nullptr;
}

LogicalResult Importer::readSignatures() {
  SmallVector<StringRef> lines;
  llvm::SplitString(options.signatures, lines, "\r\n");
  for (StringRef line : lines) {
    line = line.split('#').first.trim();
    if (line.empty())
      continue;
    auto [name, text] = line.split(':');
    if (name.trim().empty() || !text.contains("->"))
      return refuse("cannot read the signature " + quote(line) +
                    ": expected OP: SIGNATURE, as in 'MyOp: (N, C) -> (N)'");
    if (!signatures.try_emplace(name.trim(), Signature{text.trim()}).second)
      return refuse(quote(name.trim()) + " has two signatures");
  }
  return success();
}

LogicalResult Importer::importMain(const GraphMessage &graph,
                                   int64_t irVersion) {
  std::vector<StoredTensor> initializers = readInitializers(graph);
  llvm::StringSet<> replaceable;
  SmallVector<Input> inputs =
      readInputs(graph, irVersion, initializers, replaceable);
  if (!error.empty())
    return failure();
  for (const Assignment &entry : splitAssignments(options.freeSizes))
    if (failed(freeSize(entry, inputs)))
      return failure();

  func::FuncOp main = createMain(inputs);
  Environment environment = {opsets, {}};
  Scope scope(graph, environment, main.front());
  scope.values.reserve(graph.nodes.size() + initializers.size());
  for (auto [input, argument] : llvm::zip_equal(inputs, main.getArguments()))
    if (failed(define(input.name, argument, scope)))
      return failure();
  for (const StoredTensor &tensor : initializers)
    if (failed(defineInitializer(tensor, replaceable.contains(tensor.name),
                                 scope)))
      return failure();

  auto names = llvm::map_to_vector(graph.outputs, [&](Bytes output) {
    return reader.readValueInfo(output).name;
  });
  SmallVector<Value> outputs;
  if (failed(importNodes(scope)) || failed(useOutputs(names, scope, outputs)))
    return failure();
  scope.block.push_back(func::ReturnOp::create(builder, file, outputs));
  main.setType(builder.getFunctionType(main.getArgumentTypes(),
                                       ValueRange(outputs).getTypes()));
  return success();
}

OwningOpRef<ModuleOp> Importer::import(Bytes bytes) {
  if (const char *other = describeOtherFormat(bytes)) {
    emitError(file, other);
    return nullptr;
  }
  ModelMessage model = reader.readModel(bytes);
  opsets = std::move(model.opsets);
  // Until version 3 of the format there was just one opset.
  if (model.irVersion == 1 || model.irVersion == 2)
    opsets.try_emplace(defaultDomain, 1);
  for (Bytes message : model.functions) {
    FunctionMessage function = reader.readFunction(message);
    std::array key = {function.domain, function.name, function.overload};
    functions.insert_or_assign(key, Function{std::move(function)});
  }

  module = ModuleOp::create(file);
  StringRef defect = !model.graph     ? "it has no graph"
                     : opsets.empty() ? "it names no opset"
                                      : "";
  bool isImported = !reader.isMalformed && defect.empty() &&
                    succeeded(readSignatures()) &&
                    succeeded(importMain(*model.graph, model.irVersion));
  if (reader.isMalformed)
    defect = "protobuf cannot read it";
  if (!defect.empty())
    error = ("not an ONNX model, or a truncated one: " + defect).str();
  if (!isImported || !error.empty()) {
    emitError(file, error);
    return nullptr;
  }
  for (const auto &[name, signature] : signatures)
    if (!signature.isUsed)
      emitWarning(file) << "there is a signature for " << quote(name)
                        << ", but the model has no such node";
  return std::move(module);
}

OwningOpRef<ModuleOp> shapecalc::importONNX(llvm::MemoryBufferRef file,
                                            MLIRContext *context,
                                            const ONNXImportOptions &options) {
  context->loadDialect<ShapecalcDialect, ONNXDialect, func::FuncDialect>();
  return Importer(
             FileLineColLoc::get(context, file.getBufferIdentifier(), 0, 0),
             options)
      .import(file.getBuffer());
}
