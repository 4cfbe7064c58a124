//===- TypeWriter.h - The report's shapes as ONNX's types -----------------===//

#ifndef SHAPECALC_LIB_EXPORT_ONNX_TYPEWRITER_H
#define SHAPECALC_LIB_EXPORT_ONNX_TYPEWRITER_H

#include "Message.h"
#include "shapecalc/Export/ONNX/Export.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shapecalc::onnx {
class TypeWriter {
public:
  TypeWriter(FunctionReport &report, const ONNXExportOptions &options);

  /// The `ValueInfoProto` that the file stores for `value`, with what the
  /// report adds to its type. An input's rank stays, since runtimes build some
  /// inputs of a subgraph to the rank that is declared.
  Message updateInfo(StringRef stored, Value value, bool isInput);
  /// Nothing if not even the type of the elements is known.
  std::optional<Message> createInfo(StringRef name, Value value);

private:
  /// Those that give an optional give nothing if the stored type is to stay.
  std::optional<Message> updateType(StringRef stored, const Facts &facts,
                                    const Shape &shape, bool isInput);
  std::optional<Message> updateTensorType(StringRef stored, ElementType type,
                                          const Shape &shape, bool isInput);
  Message updateDimension(StringRef stored, Dim extent);
  StringRef getParameter(Dim extent);
  Shape getShape(Value value);

  FunctionReport &report;
  const ONNXExportOptions &options;
  /// Empty for an extent that has no formula.
  DenseMap<Dim, std::string> parameters;
  llvm::StringSet<> dataSizeNames;
  /// Most values have the type of an earlier one.
  DenseMap<std::pair<const Shape *, ElementType>, std::optional<Message>>
      tensorTypes;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_EXPORT_ONNX_TYPEWRITER_H
