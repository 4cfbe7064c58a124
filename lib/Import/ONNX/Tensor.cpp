//===- Tensor.cpp - Values of a graph, and the sizes in them --------------===//

#include "Tensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/RuleContext.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

Numeral importer::getElementAt(const Tensor &tensor,
                               ArrayRef<int64_t> position) {
  if (!tensor.elements)
    return {};
  ArrayRef<int64_t> shape = tensor.getType().getShape();
  int64_t offset = 0;
  for (auto [extent, index] :
       llvm::zip_equal(shape, position.take_back(shape.size())))
    offset = offset * extent + (extent == 1 ? 0 : index);
  return (*tensor.elements)[offset];
}

Dim Symbols::get(Source source, Interval bounds) {
  auto [entry, isNew] = symbols.try_emplace(source);
  if (isNew) {
    entry->second = context.createOpaque(bounds);
    sources.try_emplace(entry->second, source);
  }
  return entry->second;
}

Dim Symbols::getForValue(Value index) { return get({index, -1}, Interval()); }

Shape Symbols::getShape(Value tensor) {
  Shape shape = getTypeShape(tensor.getType());
  for (auto [axis, extent] : llvm::enumerate(shape))
    if (extent.isUnknown())
      extent = getExtent(tensor, axis);
  return shape;
}

Value Symbols::emit(Dim symbol, OpBuilder &builder) const {
  auto [value, axis] = sources.at(symbol);
  if (value.getType().isIndex())
    return value;
  return tensor::DimOp::create(builder, builder.getUnknownLoc(), value, axis);
}

BlockBuilder::BlockBuilder(MLIRContext *context, Block *block, Symbols &symbols)
    : builder(context), symbols(symbols),
      sizes(builder, builder.getUnknownLoc(), [this](Dim symbol) {
        return this->symbols.emit(symbol, builder);
      }) {
  builder.setInsertionPointToEnd(block);
}
