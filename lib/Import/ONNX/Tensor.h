//===- Tensor.h - Values of a graph, and the sizes in them ----------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_TENSOR_H
#define SHAPECALC_LIB_IMPORT_ONNX_TENSOR_H

#include "Number.h"
#include "mlir/IR/BuiltinTypes.h"
#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Rules/Shape.h"
#include "shapecalc/Symbolic/DimContext.h"

#include <vector>

namespace mlir::shapecalc::importer {
/// What the elements of a tensor depend on.
enum class Provenance : uint8_t { File, Sizes, Data };

/// A value of the graph.
struct Tensor {
  TensorType getType() const { return cast<TensorType>(value.getType()); }
  Type getElementType() const { return getType().getElementType(); }

  Value value;
  Provenance origin = Provenance::File;
  /// In row-major order. Only for a small, static shape.
  std::optional<std::vector<Numeral>> elements = std::nullopt;
  /// The least and the greatest element, if there is any.
  std::optional<std::pair<Dim, Dim>> extremes = std::nullopt;
};

/// The element of `tensor` at `position`, to which it is broadcast.
Numeral getElementAt(const Tensor &tensor, ArrayRef<int64_t> position);

/// The symbols that stand for `index` values and for dynamic extents.
class Symbols {
public:
  Dim getForValue(Value index);
  Dim getExtent(Value tensor, int64_t axis) {
    return get({tensor, axis}, {0, Interval::noUpper});
  }
  Shape getShape(Value tensor);
  Value emit(Dim symbol, OpBuilder &builder) const;

private:
  /// A tensor with an axis, or an `index` with -1.
  using Source = std::pair<Value, int64_t>;
  Dim get(Source source, Interval bounds);

  DimContext context;
  DenseMap<Source, Dim> symbols;
  DenseMap<Dim, Source> sources;
};

/// Appends to one block.
struct BlockBuilder {
  BlockBuilder(MLIRContext *context, Block *block, Symbols &symbols);
  BlockBuilder(const BlockBuilder &) = delete;

  OpBuilder builder;
  Symbols &symbols;
  DimEmitter sizes;
};
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_TENSOR_H
