//===- Wire.h - The fields of ONNX's protobuf messages --------------------===//

#ifndef SHAPECALC_IMPORT_ONNX_WIRE_H
#define SHAPECALC_IMPORT_ONNX_WIRE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::shapecalc::onnx::wire {
/// One field of a message. It refers to the message's bytes.
struct Field {
  uint32_t number;
  /// Whether it is a string, a message or a packed list.
  bool hasLength;
  /// The value of a varint, and otherwise 0.
  int64_t integer;
  /// The contents of any other field, such as the four bytes of a float.
  StringRef bytes;
  /// All of the field, with its tag.
  StringRef encoded;
};

/// Visits the fields in their order. Returns false if the message is malformed.
bool forEachField(StringRef message, function_ref<void(const Field &)> visit);

/// Visits the integer of a field, or those that are packed into it.
bool forEachInteger(const Field &field, function_ref<void(int64_t)> visit);

// The numbers of the fields, as onnx.proto has them.
// clang-format off
namespace model {
enum : uint8_t { IRVersion = 1, Graph = 7, OpsetImport = 8,
                 MetadataProps = 14, TrainingInfo = 20, Functions = 25 };
} // namespace model
namespace training {
enum : uint8_t { Initialization = 1, Algorithm = 2 };
} // namespace training
namespace opset {
enum : uint8_t { Domain = 1, Version = 2 };
} // namespace opset
namespace graph {
enum : uint8_t { Node = 1, Initializer = 5, Input = 11, Output = 12,
                 ValueInfo = 13, SparseInitializer = 15 };
} // namespace graph
namespace function {
enum : uint8_t { Name = 1, Input = 4, Output = 5, Node = 7, OpsetImport = 9,
                 Domain = 10, AttributeProto = 11, ValueInfo = 12,
                 Overload = 13 };
} // namespace function
namespace node {
enum : uint8_t { Input = 1, Output = 2, Name = 3, OpType = 4, Attribute = 5,
                 Domain = 7, Overload = 8 };
} // namespace node
namespace attribute {
enum : uint8_t { Name = 1, Float = 2, Int = 3, String = 4, Tensor = 5,
                 Graph = 6, Floats = 7, Ints = 8, Strings = 9, Tensors = 10,
                 Graphs = 11, TypeProto = 14, Type = 20, RefAttrName = 21,
                 SparseTensor = 22, SparseTensors = 23 };
} // namespace attribute
namespace tensor {
enum : uint8_t { Dims = 1, DataType = 2, FloatData = 4, Int32Data = 5,
                 Int64Data = 7, Name = 8, RawData = 9, DoubleData = 10,
                 UInt64Data = 11, ExternalData = 13, DataLocation = 14 };
} // namespace tensor
namespace sparse_tensor {
enum : uint8_t { Values = 1, Indices = 2, Dims = 3 };
} // namespace sparse_tensor
namespace entry {
enum : uint8_t { Key = 1, Value = 2 };
} // namespace entry
namespace value_info {
enum : uint8_t { Name = 1, Type = 2 };
} // namespace value_info
namespace type {
enum : uint8_t { Tensor = 1, Sequence = 4, Map = 5, Opaque = 7,
                 SparseTensor = 8, Optional = 9 };
/// Fields of `TypeProto.Tensor`. Sequences and optionals also use `ElemType`.
enum : uint8_t { ElemType = 1, Shape = 2 };
} // namespace type
namespace shape {
enum : uint8_t { Dim = 1 };
/// Fields of `TensorShapeProto.Dimension`.
enum : uint8_t { DimValue = 1, DimParam = 2 };
} // namespace shape
// clang-format on
} // namespace mlir::shapecalc::onnx::wire

#endif // SHAPECALC_IMPORT_ONNX_WIRE_H
