//===- TypeWriter.cpp - The report's shapes as ONNX's types ---------------===//

#include "TypeWriter.h"
#include "shapecalc/Symbolic/Printer.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

TypeWriter::TypeWriter(FunctionReport &report, const ONNXExportOptions &options)
    : report(report), options(options) {
  for (const auto &[symbol, writtenAs] : report.accepts.symbols)
    parameters[symbol] = writtenAs;
  for (const DataSize &size : report.analysis.getDataSizes())
    dataSizeNames.insert(size.symbol.getName());
}

/// The result is valid until the next call.
StringRef TypeWriter::getParameter(Dim extent) {
  auto [entry, isNew] = parameters.try_emplace(extent);
  if (isNew)
    entry->second =
        printAsPython(report.analysis.nameDataSizes(extent)).value_or("");
  return entry->second;
}

Message TypeWriter::updateDimension(StringRef stored, Dim extent) {
  using namespace wire::shape;
  StringRef parameter = extent.isConstant() ? "" : getParameter(extent);
  // Axes with the same name are taken to be equal. So drop a stored name that
  // the report now uses for a data-dependent size.
  bool isReplaced = extent.isConstant() || !parameter.empty() ||
                    !options.keepsStoredExtents ||
                    dataSizeNames.contains(findField(stored, DimParam).bytes);
  Message dimension = rewrite(stored, [&](const Field &field, Message &) {
    return isReplaced && (field.number == DimValue || field.number == DimParam);
  });
  if (extent.isConstant())
    dimension.add(DimValue, extent.getConstant());
  else if (!parameter.empty())
    dimension.add(DimParam, parameter);
  return dimension;
}

std::optional<Message> TypeWriter::updateTensorType(StringRef stored,
                                                    ElementType type,
                                                    const Shape &shape,
                                                    bool isInput) {
  bool hasType = findField(stored, wire::type::ElemType).integer != 0;
  if (!hasType && type == ElementType::Unknown)
    return std::nullopt;
  Field storedShape = findField(stored, wire::type::Shape);
  SmallVector<StringRef> dimensions;
  Message extents =
      rewrite(storedShape.bytes, [&](const Field &field, Message &) {
        if (field.number == wire::shape::Dim)
          dimensions.push_back(field.bytes);
        return field.number == wire::shape::Dim;
      });

  Shape written = shape;
  if (storedShape.hasLength &&
      (!shape.hasRank() || (isInput && shape.size() != dimensions.size())))
    written = Shape::filled(dimensions.size(), Dim::unknown());
  if (written.size() != dimensions.size())
    dimensions.assign(written.size(), "");
  for (auto [dimension, extent] : llvm::zip_equal(dimensions, written))
    extents.add(wire::shape::Dim, updateDimension(dimension, extent));

  Message tensor = rewrite(stored, [&](const Field &field, Message &) {
    return field.number == wire::type::Shape ||
           (field.number == wire::type::ElemType && !hasType);
  });
  if (!hasType)
    tensor.add(wire::type::ElemType, int64_t(type));
  if (written.hasRank())
    tensor.add(wire::type::Shape, extents);
  return tensor;
}

std::optional<Message> TypeWriter::updateType(StringRef stored,
                                              const Facts &facts,
                                              const Shape &shape,
                                              bool isInput) {
  using namespace wire::type;
  if (facts.kind == Facts::Kind::Other)
    return std::nullopt;
  uint32_t kind = facts.isTensor()                      ? Tensor
                  : facts.kind == Facts::Kind::Sequence ? Sequence
                                                        : Optional;
  for (uint32_t other : {Tensor, Sequence, Map, Opaque, SparseTensor, Optional})
    if (other != kind && findField(stored, other).hasLength)
      return std::nullopt;

  StringRef old = findField(stored, kind).bytes;
  std::optional<Message> contents;
  if (facts.isTensor()) {
    contents = updateTensorType(old, facts.type, shape, isInput);
  } else {
    Facts item = facts.getAnyItem();
    if (item.type == ElementType::Unknown)
      item.type = facts.type;
    if (facts.length.is(0))
      item.shape = shapecalc::Shape::unranked();
    if (std::optional<Message> itemType = updateType(
            findField(old, ElemType).bytes, item, item.shape, isInput))
      contents = replaceField(old, ElemType, *itemType);
  }
  if (!contents)
    return std::nullopt;
  return replaceField(stored, kind, *contents);
}

/// A model's input keeps each name that is not bound, even if the conditions
/// make it equal to another.
Shape TypeWriter::getShape(Value value) {
  Shape shape = report.analysis.getShape(value);
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument ||
      argument.getOwner()->getParentOp() != report.analysis.getFunction())
    return shape;
  for (auto [extent, stated] :
       llvm::zip(shape, report.analysis.getFacts(value).shape))
    if (!extent.isConstant())
      extent = stated;
  return shape;
}

Message TypeWriter::updateInfo(StringRef stored, Value value, bool isInput) {
  std::optional<Message> type =
      updateType(findField(stored, wire::value_info::Type).bytes,
                 report.analysis.getFacts(value), getShape(value), isInput);
  if (type)
    return replaceField(stored, wire::value_info::Type, *type);
  return rewrite(stored, [](const Field &, Message &) { return false; });
}

std::optional<Message> TypeWriter::createInfo(StringRef name, Value value) {
  const Facts &facts = report.analysis.getFacts(value);
  const Shape &shape = report.analysis.getShape(value);
  std::optional<Message> ownType, *type = &ownType;
  if (facts.isTensor())
    type = &tensorTypes[{&shape, facts.type}];
  if (!*type)
    *type = updateType("", facts, shape, /*isInput=*/false);
  if (!*type)
    return std::nullopt;
  Message info;
  info.add(wire::value_info::Name, name);
  info.add(wire::value_info::Type, **type);
  return info;
}
