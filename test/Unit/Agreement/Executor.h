//===- Executor.h - Runs a function on shapes alone -----------------------===//

#ifndef SHAPECALC_TEST_UNIT_AGREEMENT_EXECUTOR_H
#define SHAPECALC_TEST_UNIT_AGREEMENT_EXECUTOR_H

#include "RandomProgram.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::shapecalc::test {
/// The oracle: it follows one run, op by op, and gives rules only constants.
class Executor {
public:
  enum class Outcome : uint8_t {
    Returned,
    /// An op's rule does not hold, or a value does not fit its type.
    Refused,
    /// A `cf.assert` failed.
    Asserted,
    /// Such as a division by 0, or the extent of an axis that isn't there.
    Undefined,
    /// A loop has too many iterations to run.
    TooLong,
  };
  /// Sees each op that has run, and the one that is refused.
  using Observer = function_ref<void(Executor &, Operation *, bool isValid)>;

  Executor(func::FuncOp function, ArrayRef<Extents> arguments,
           Observer observer = nullptr);
  const Extents &lookUp(Value value) const { return values.at(value); }

  Outcome outcome = Outcome::Returned;
  /// The op at which the run ended early.
  Operation *lastOp = nullptr;
  std::vector<Extents> results;

private:
  using List = std::vector<Extents>;
  std::optional<List> run(Region &region, ArrayRef<Extents> arguments);
  std::optional<List> evaluate(Operation *op, const List &operands);
  std::optional<List> applyRule(Operation *op);
  bool bind(Operation *op, ValueRange targets, ArrayRef<Extents> contents);
  std::nullopt_t stop(Operation *op, Outcome reason);

  Observer observer;
  DenseMap<Value, Extents> values;
};
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_AGREEMENT_EXECUTOR_H
