//===- Protos.h - Reading ONNX's messages ---------------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_PROTOS_H
#define SHAPECALC_LIB_IMPORT_ONNX_PROTOS_H

#include "Number.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace onnx {
class AttributeProto;
class GraphProto;
class ModelProto;
class NodeProto;
class SparseTensorProto;
class TensorProto;
class ValueInfoProto;
} // namespace onnx

namespace mlir::shapecalc::importer {
/// The most elements of a tensor that are followed. Larger ones hold no sizes.
inline constexpr int64_t maxElements = 256;

/// Parses a file, passing over the elements of large tensors.
llvm::Error parseModel(StringRef bytes, onnx::ModelProto &model);

/// The nodes, each after those that it depends on.
llvm::Expected<std::vector<const onnx::NodeProto *>>
sortNodes(const onnx::GraphProto &graph);

/// For a `TensorProto::DataType`. Those that MLIR lacks become `i8`.
Type convertElementType(int64_t dataType, MLIRContext *context);

/// Nothing if they are absent, too many, or of a type that holds no sizes.
std::optional<std::vector<Numeral>>
readElements(const onnx::TensorProto &tensor, Type elementType);

/// A tensor of the same type and shape, without elements.
onnx::TensorProto getDenseOutline(const onnx::SparseTensorProto &sparse);

/// Text from the file, in quotes, as a terminal can show it.
std::string quote(StringRef text);
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_PROTOS_H
