//===- SizeLists.cpp - Lists of integers and `index` values ---------------===//

#include "SizeLists.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

using namespace mlir;
using namespace mlir::shapecalc;

#include "shapecalc/Dialect/IR/OpInterfaces.cpp.inc"

static constexpr StringLiteral segmentsName = "operandSegmentSizes";

SizeList::SizeList(Builder builder, ArrayRef<OpFoldResult> sizes) {
  bool hasValues = llvm::any_of(sizes, llvm::IsaPred<Value>);
  SmallVector<int64_t> numbers;
  for (OpFoldResult size : sizes) {
    if (auto value = dyn_cast<Value>(size)) {
      numbers.push_back(ShapedType::kDynamic);
      values.push_back(value);
      continue;
    }
    int64_t number = cast<IntegerAttr>(cast<Attribute>(size)).getInt();
    numbers.push_back(number + (hasValues && number == ShapedType::kDynamic));
  }
  entries = builder.getDenseI64ArrayAttr(numbers);
}

/// The operands of a list. An op without operand segments has only one list.
static MutableOperandRange getValues(Operation *op, StringRef name) {
  auto own = cast<ShapecalcOpInterface>(op);
  SmallVector<StringRef> names = own.getSizeListNames();
  assert(llvm::is_contained(names, name) && "the op has no such list");
  if (!op->hasTrait<OpTrait::AttrSizedOperandSegments>()) {
    unsigned start = own.getTensors().size();
    return {op, start, op->getNumOperands() - start};
  }
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>(segmentsName);
  unsigned index = segments.size() - (names.end() - llvm::find(names, name));
  NamedAttribute sizes(segmentsName, segments);
  return {op, llvm::sum_of(segments.asArrayRef().take_front(index), 0U),
          unsigned(segments[index]),
          MutableOperandRange::OperandSegment(index, sizes)};
}

SmallVector<OpFoldResult> shapecalc::detail::getSizeList(Operation *op,
                                                         StringRef name,
                                                         int64_t entry,
                                                         size_t count) {
  Builder builder(op->getContext());
  auto entries = op->getAttrOfType<DenseI64ArrayAttr>(name);
  if (!entries)
    return SmallVector<OpFoldResult>(count, builder.getIndexAttr(entry));
  OperandRange values = getValues(op, name);
  size_t next = 0;
  return llvm::map_to_vector(entries.asArrayRef(),
                             [&](int64_t number) -> OpFoldResult {
                               if (standsForValue(number, values.size() - next))
                                 return values[next++];
                               return builder.getIndexAttr(number);
                             });
}

void shapecalc::detail::setSizeList(Operation *op, StringRef name,
                                    ArrayRef<OpFoldResult> sizes,
                                    bool hasDefault) {
  SizeList list(Builder(op->getContext()), sizes);
  getValues(op, name).assign(list.values);
  op->setInherentAttr(StringAttr::get(op->getContext(), name),
                      hasDefault ? list.getUnlessEmpty() : list.entries);
}

OperandRange ShapecalcOpInterface::getTensors() {
  OperandRange operands = getOperation()->getOperands();
  return {operands.begin(), llvm::partition_point(operands, [](Value operand) {
            return isa<TensorType>(operand.getType());
          })};
}

SmallVector<OpFoldResult> ShapecalcOpInterface::getSizeList(StringRef name) {
  return detail::getSizeList(*this, name);
}

void ShapecalcOpInterface::setSizeList(StringRef name,
                                       ArrayRef<OpFoldResult> sizes) {
  detail::setSizeList(*this, name, sizes, /*hasDefault=*/false);
}
