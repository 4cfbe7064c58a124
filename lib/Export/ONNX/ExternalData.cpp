//===- ExternalData.cpp - The files that a model refers to ----------------===//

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

/// Every way from a model to a tensor.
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
