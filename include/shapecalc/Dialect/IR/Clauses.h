//===- Clauses.h - Clauses for an op to be built --------------------------===//
//
// With `size` an `OpFoldResult`:
//
//   Clauses clauses(builder.getContext(), Kind::Max);
//   clauses.setIntegers(Clause::Window, {3, 3})
//       .setSizes(Clause::Strides, {size, size});
//   Value pooled = PoolOp::create(builder, location, input,
//   clauses).getResult();
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_CLAUSES_H
#define SHAPECALC_DIALECT_IR_CLAUSES_H

#include "mlir/IR/OpDefinition.h"
#include "shapecalc/Dialect/IR/Clause.h"

namespace mlir::shapecalc {
class ClauseOpInterface;
class ClausesAttr;

/// Each setter replaces what its clause had, and must suit the clause's syntax.
class Clauses {
public:
  explicit Clauses(MLIRContext *context, Kind kind = Kind::None);
  /// Those of an existing op.
  explicit Clauses(ClauseOpInterface op);

  Clauses &setFlag(Clause clause) { return set(clause, {}, {}); }
  Clauses &setInteger(Clause clause, int64_t number) {
    return set(clause, ClauseEntry{number}, {});
  }
  /// Takes a `Kind`, `PaddingMode`, `Rounding`, `ColumnLayout` or `PadMode`.
  template <typename Enum> Clauses &setWord(Clause clause, Enum word) {
    return setInteger(clause, int64_t(word));
  }
  /// `padding` takes a low and a high entry for each axis.
  Clauses &setIntegers(Clause clause, ArrayRef<int64_t> numbers);
  Clauses &setSizes(Clause clause, ArrayRef<OpFoldResult> sizes);
  Clauses &setText(Clause clause, const Twine &text);
  Clauses &setType(Clause clause, Type type);
  Clauses &setFloat(Clause clause, double number);
  Clauses &setFloats(Clause clause, ArrayRef<double> numbers);

  Clauses &erase(ClauseSet clauses);
  Clauses &keepOnly(ClauseSet clauses) {
    return erase(ClauseSet::all() - clauses);
  }

  /// Gives the attribute, and appends the `index` operands that it refers to.
  ClausesAttr getAttr(SmallVectorImpl<Value> &operands) const;

private:
  friend class ClauseParser;
  struct Item {
    Clause clause;
    SmallVector<ClauseEntry, 6> entries;
    Attribute attribute;
  };

  Clauses &set(Clause clause, ArrayRef<ClauseEntry> entries,
               Attribute attribute);
  /// Calls `takeValue` with the number of each value, in the order of operands.
  ClausesAttr getAttr(function_ref<void(int64_t)> takeValue) const;

  MLIRContext *context;
  SmallVector<Item, 6> items;
  SmallVector<Value> values;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_IR_CLAUSES_H
