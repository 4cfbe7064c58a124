//===- SizeLists.h - Lists of integers and `index` values -----------------===//
//
// `strides [2, %s]` is stored as `strides = array<i64: 2, kDynamic>` and the
// operand `%s`, as in upstream's `tensor.extract_slice`.
//
// `kDynamic` is -2^63, but exporters also write that number as the end of a
// reversing slice. So in a list without operands it means the number. In a list
// with operands the number is stored as -2^63 + 1, which a slice clamps to the
// same position.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_SIZELISTS_H
#define SHAPECALC_LIB_DIALECT_IR_SIZELISTS_H

#include "mlir/IR/Builders.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

namespace mlir::shapecalc {
/// Whether an entry stands for the next of a list's `valueCount` values.
inline bool standsForValue(int64_t entry, size_t valueCount) {
  return entry == ShapedType::kDynamic && valueCount != 0;
}

/// The attribute and the operands of a list.
struct SizeList {
  SizeList(Builder builder, ArrayRef<OpFoldResult> sizes);

  /// The attribute for an optional list: null if there are no entries.
  DenseI64ArrayAttr getUnlessEmpty() const {
    return entries.empty() ? nullptr : entries;
  }

  DenseI64ArrayAttr entries;
  SmallVector<Value> values;
};

/// The attributes and the operands of a `Sliding`.
struct SlidingLists {
  SlidingLists(Builder builder, const Sliding &sliding)
      : strides(builder, sliding.strides), padding(builder, sliding.padding),
        dilations(builder, sliding.dilations) {}

  SizeList strides, padding, dilations;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_SIZELISTS_H
