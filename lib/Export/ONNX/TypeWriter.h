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

  /// Returns the stored `ValueInfoProto` of `value`, with the report's shape
  /// added. An input keeps its declared rank, since runtimes create some inputs
  /// of a subgraph with that rank.
  Message updateInfo(StringRef stored, Value value, bool isInput);
  /// Nothing if not even the type of the elements is known.
  std::optional<Message> createInfo(StringRef name, Value value);

private:
  /// The first two return nothing if the stored type should be kept.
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
  /// A cache, since most values have the same type as an earlier one.
  DenseMap<std::pair<const Shape *, ElementType>, std::optional<Message>>
      tensorTypes;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_EXPORT_ONNX_TYPEWRITER_H
