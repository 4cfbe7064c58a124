//===- Protos.cpp - Reading ONNX's messages -------------------------------===//

#include "Protos.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

#include <google/protobuf/wire_format_lite.h>
#include <onnx/onnx_pb.h>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;
namespace protobuf = google::protobuf;
using onnx::TensorProto;
using protobuf::internal::WireFormatLite;

/// A message that is longer than this may hold weights.
static constexpr size_t maxPlainBytes = 16 * maxElements;
/// The same as protobuf's own limit.
static constexpr unsigned maxMessageDepth = 100;

static bool merge(StringRef bytes, protobuf::Message &message) {
  protobuf::io::CodedInputStream stream(bytes.bytes_begin(), bytes.size());
  return message.MergeFromCodedStream(&stream) &&
         stream.ConsumedEntireMessage();
}

static bool describesTensor(int field) {
  return field == TensorProto::kDimsFieldNumber ||
         field == TensorProto::kDataTypeFieldNumber ||
         field == TensorProto::kNameFieldNumber;
}

/// Protobuf would copy every weight, so it gets long messages field by field.
static bool mergeWithoutWeights(StringRef bytes, protobuf::Message &message,
                                unsigned depth) {
  if (bytes.size() <= maxPlainBytes)
    return merge(bytes, message);
  const protobuf::Descriptor *type = message.GetDescriptor();
  protobuf::io::CodedInputStream stream(bytes.bytes_begin(), bytes.size());
  while (size_t(stream.CurrentPosition()) < bytes.size()) {
    size_t start = stream.CurrentPosition();
    uint32_t tag = stream.ReadTag();
    if (!WireFormatLite::SkipField(&stream, tag))
      return false;
    StringRef field = bytes.slice(start, stream.CurrentPosition());
    int number = WireFormatLite::GetTagFieldNumber(tag);
    if (type == TensorProto::descriptor() && !describesTensor(number))
      continue;
    const protobuf::FieldDescriptor *member = type->FindFieldByNumber(number);
    if (field.size() <= maxPlainBytes || !member || !member->message_type() ||
        WireFormatLite::GetTagWireType(tag) !=
            WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      if (!merge(field, message))
        return false;
      continue;
    }
    protobuf::io::CodedInputStream header(field.bytes_begin(), field.size());
    uint32_t length;
    if (depth == maxMessageDepth || !header.ReadTag() ||
        !header.ReadVarint32(&length))
      return false;
    const protobuf::Reflection *access = message.GetReflection();
    protobuf::Message *part = member->is_repeated()
                                  ? access->AddMessage(&message, member)
                                  : access->MutableMessage(&message, member);
    if (!mergeWithoutWeights(field.take_back(length), *part, depth + 1))
      return false;
  }
  return true;
}

llvm::Error importer::parseModel(StringRef bytes, onnx::ModelProto &model) {
  if (bytes.size() > size_t(std::numeric_limits<int>::max()))
    return llvm::createStringError(
        "not an ONNX model: protobuf's limit is 2 GiB");
  if (!mergeWithoutWeights(bytes, model, 0))
    return llvm::createStringError(
        "not an ONNX model, or a truncated one: protobuf cannot read it");
  if (!model.has_graph())
    return llvm::createStringError(
        "not an ONNX model, or a truncated one: it has no graph");
  return llvm::Error::success();
}

/// Visits the node's inputs, and those that its subgraphs take from outside.
static void visitUses(const onnx::NodeProto &node,
                      function_ref<void(StringRef)> visit) {
  llvm::for_each(node.input(), visit);
  for (const onnx::AttributeProto &attribute : node.attribute()) {
    if (!attribute.has_g())
      continue;
    const onnx::GraphProto &graph = attribute.g();
    llvm::StringSet<> local;
    for (const auto &input : graph.input())
      local.insert(input.name());
    for (const auto &initializer : graph.initializer())
      local.insert(initializer.name());
    for (const auto &inner : graph.node())
      local.insert(inner.output().begin(), inner.output().end());
    auto visitOuter = [&](StringRef name) {
      if (!local.contains(name))
        visit(name);
    };
    for (const auto &inner : graph.node())
      visitUses(inner, visitOuter);
    for (const auto &output : graph.output())
      visitOuter(output.name());
  }
}

llvm::Expected<std::vector<const onnx::NodeProto *>>
importer::sortNodes(const onnx::GraphProto &graph) {
  llvm::StringMap<int> producers;
  for (auto [index, node] : llvm::enumerate(graph.node()))
    for (const std::string &output : node.output())
      if (!output.empty())
        producers.try_emplace(output, index);

  // A depth-first search, which keeps the order of a graph that is sorted.
  enum State : uint8_t { New, Open, Done };
  std::vector<State> states(graph.node_size(), New);
  std::vector<const onnx::NodeProto *> order;
  auto pending = llvm::to_vector(llvm::reverse(llvm::seq(graph.node_size())));
  while (!pending.empty()) {
    int index = pending.back();
    if (states[index] != New) {
      if (std::exchange(states[index], Done) == Open)
        order.push_back(&graph.node(index));
      pending.pop_back();
      continue;
    }
    states[index] = Open;
    StringRef cycle;
    visitUses(graph.node(index), [&](StringRef name) {
      auto producer = producers.find(name);
      if (producer == producers.end())
        return;
      if (states[producer->second] == Open)
        cycle = name;
      else if (states[producer->second] == New)
        pending.push_back(producer->second);
    });
    if (!cycle.empty())
      return llvm::createStringError("the graph has a cycle: " + quote(cycle) +
                                     " depends on itself");
  }
  return order;
}

Type importer::convertElementType(int64_t dataType, MLIRContext *context) {
  Builder builder(context);
  auto getUnsigned = [&](unsigned width) {
    return builder.getIntegerType(width, /*isSigned=*/false);
  };
  // clang-format off
  switch (dataType) {
  case TensorProto::FLOAT: return builder.getF32Type();
  case TensorProto::DOUBLE: return builder.getF64Type();
  case TensorProto::FLOAT16: return builder.getF16Type();
  case TensorProto::BFLOAT16: return builder.getBF16Type();
  case TensorProto::BOOL: return builder.getI1Type();
  case TensorProto::INT16: return builder.getI16Type();
  case TensorProto::INT32: return builder.getI32Type();
  case TensorProto::INT64: return builder.getI64Type();
  case TensorProto::UINT8: return getUnsigned(8);
  case TensorProto::UINT16: return getUnsigned(16);
  case TensorProto::UINT32: return getUnsigned(32);
  case TensorProto::UINT64: return getUnsigned(64);
  case TensorProto::COMPLEX64: return ComplexType::get(builder.getF32Type());
  case TensorProto::COMPLEX128: return ComplexType::get(builder.getF64Type());
  // These are newer than the headers of ONNX 1.12.
  case 17: return Float8E4M3FNType::get(context);
  case 18: return Float8E4M3FNUZType::get(context);
  case 19: return Float8E5M2Type::get(context);
  case 20: return Float8E5M2FNUZType::get(context);
  case 21: return getUnsigned(4);
  case 22: return builder.getI4Type();
  case 23: return Float4E2M1FNType::get(context);
  default: return builder.getI8Type();
  }
  // clang-format on
}

/// Reads `count` elements that are stored as `Raw`, or else in `typed`.
template <typename Raw, typename Field>
static std::optional<std::vector<Numeral>>
readAs(const TensorProto &tensor, const Field &typed, size_t count, Type type) {
  StringRef raw = tensor.raw_data();
  if (raw.empty() ? size_t(typed.size()) != count
                  : raw.size() != count * sizeof(Raw))
    return std::nullopt;
  std::vector<Numeral> elements;
  for (size_t index = 0; index < count; ++index) {
    Raw value =
        raw.empty()
            ? Raw(typed[index])
            : llvm::support::endian::read<Raw>(raw.data() + index * sizeof(Raw),
                                               llvm::endianness::little);
    if constexpr (std::is_floating_point_v<Raw>)
      elements.push_back(Numeral::fromFloat(value, type));
    else
      elements.push_back(Dim(type.isInteger(1) ? value != 0 : value));
  }
  return elements;
}

std::optional<std::vector<Numeral>>
importer::readElements(const TensorProto &tensor, Type type) {
  // Longer lists of floats are biases, which would only cost time.
  constexpr int64_t maxFloats = 16;
  Dim total =
      product(SmallVector<Dim>(tensor.dims().begin(), tensor.dims().end()));
  if (tensor.data_location() == TensorProto::EXTERNAL ||
      !(total <= (type.isInteger() ? maxElements : maxFloats)).isTrue())
    return std::nullopt;
  size_t count = total.getConstant();
  switch (tensor.data_type()) {
  case TensorProto::FLOAT:
    return readAs<float>(tensor, tensor.float_data(), count, type);
  case TensorProto::DOUBLE:
    return readAs<double>(tensor, tensor.double_data(), count, type);
  case TensorProto::INT64:
    return readAs<int64_t>(tensor, tensor.int64_data(), count, type);
  case TensorProto::INT32:
    return readAs<int32_t>(tensor, tensor.int32_data(), count, type);
  case TensorProto::INT16:
    return readAs<int16_t>(tensor, tensor.int32_data(), count, type);
  case TensorProto::BOOL:
    return readAs<uint8_t>(tensor, tensor.int32_data(), count, type);
  default:
    return std::nullopt;
  }
}

TensorProto importer::getDenseOutline(const onnx::SparseTensorProto &sparse) {
  TensorProto dense;
  dense.set_data_type(sparse.values().data_type());
  *dense.mutable_dims() = sparse.dims();
  return dense;
}

std::string importer::quote(StringRef text) {
  std::string quoted = "'";
  llvm::raw_string_ostream os(quoted);
  llvm::printEscapedString(text, os);
  return quoted + "'";
}
