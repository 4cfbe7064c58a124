//===- Weights.cpp - Finding the tensors that a model stores --------------===//

#include "MappedPages.h"
#include "Message.h"
#include "shapecalc/Export/ONNX/Export.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

namespace {
enum class Kind : uint8_t {
  Model,
  Training,
  Function,
  Graph,
  Node,
  Attribute,
  SparseTensor,
  Tensor
};

/// In a message of the kind `outer`, this field holds one of the kind `inner`.
struct Nesting {
  Kind outer;
  uint32_t field;
  Kind inner;
};
} // namespace

/// Every path from a model to a tensor.
static constexpr Nesting nestings[] = {
    {Kind::Model, wire::model::Graph, Kind::Graph},
    {Kind::Model, wire::model::TrainingInfo, Kind::Training},
    {Kind::Model, wire::model::Functions, Kind::Function},
    {Kind::Training, wire::training::Initialization, Kind::Graph},
    {Kind::Training, wire::training::Algorithm, Kind::Graph},
    {Kind::Function, wire::function::Node, Kind::Node},
    {Kind::Function, wire::function::AttributeProto, Kind::Attribute},
    {Kind::Graph, wire::graph::Node, Kind::Node},
    {Kind::Graph, wire::graph::Initializer, Kind::Tensor},
    {Kind::Graph, wire::graph::SparseInitializer, Kind::SparseTensor},
    {Kind::Node, wire::node::Attribute, Kind::Attribute},
    {Kind::Attribute, wire::attribute::Tensor, Kind::Tensor},
    {Kind::Attribute, wire::attribute::Tensors, Kind::Tensor},
    {Kind::Attribute, wire::attribute::Graph, Kind::Graph},
    {Kind::Attribute, wire::attribute::Graphs, Kind::Graph},
    {Kind::Attribute, wire::attribute::SparseTensor, Kind::SparseTensor},
    {Kind::Attribute, wire::attribute::SparseTensors, Kind::SparseTensor},
    {Kind::SparseTensor, wire::sparse_tensor::Values, Kind::Tensor},
    {Kind::SparseTensor, wire::sparse_tensor::Indices, Kind::Tensor},
};

std::vector<StringRef> shapecalc::findExternalData(StringRef model) {
  llvm::SetVector<StringRef, std::vector<StringRef>> locations;
  SmallVector<std::pair<Kind, StringRef>> pending = {{Kind::Model, model}};
  while (!pending.empty()) {
    Kind kind = pending.back().first;
    wire::forEachField(pending.pop_back_val().second, [&](const Field &field) {
      if (kind == Kind::Tensor && field.number == wire::tensor::ExternalData &&
          findField(field.bytes, wire::entry::Key).bytes == "location")
        locations.insert(findField(field.bytes, wire::entry::Value).bytes);
      for (const Nesting &nesting : nestings)
        if (nesting.outer == kind && nesting.field == field.number)
          pending.emplace_back(nesting.inner, field.bytes);
    });
  }
  return locations.takeVector();
}

/// The importer reads only small tensors, and those that may hold indices.
static bool isWeightData(StringRef tensor, const Field &field) {
  constexpr size_t leastBytes = 16 << 10;
  using namespace wire::tensor;
  if (field.bytes.size() < leastBytes ||
      !llvm::is_contained({RawData, FloatData, DoubleData, Int32Data},
                          field.number))
    return false;
  ElementType type =
      getElementTypeByNumber(findField(tensor, DataType).integer);
  return isFloat(type) || (isInteger(type) && getBitWidth(type) <= 16);
}

/// Returns false if the message is malformed.
static bool copyWithoutWeights(StringRef message, Kind kind, unsigned depth,
                               MappedPages &pages, Message &copy) {
  // Past this depth the importer refuses the model anyway.
  constexpr unsigned maxDepth = 512;
  bool isSound = true;
  bool isComplete = wire::forEachField(message, [&](const Field &field) {
    pages.touch(field.encoded);
    const auto *nesting = llvm::find_if(nestings, [&](const Nesting &one) {
      return one.outer == kind && one.field == field.number;
    });
    if (nesting != std::end(nestings) && field.hasLength && depth < maxDepth) {
      Message nested;
      isSound &= copyWithoutWeights(field.bytes, nesting->inner, depth + 1,
                                    pages, nested);
      copy.add(field.number, nested);
    } else if (kind != Kind::Tensor || !isWeightData(message, field)) {
      copy.append(field.encoded);
    }
  });
  return isComplete && isSound;
}

std::optional<std::string> shapecalc::omitWeights(llvm::MemoryBuffer &file) {
  MappedPages pages(file);
  Message copy;
  if (!copyWithoutWeights(file.getBuffer(), Kind::Model, 0, pages, copy))
    return std::nullopt;
  std::string bytes;
  copy.forEachPiece([&](StringRef piece) { bytes += piece; });
  return bytes;
}
