//===- RuleDialectInterface.h - What a dialect tells the analysis ---------===//

#ifndef SHAPECALC_INTERFACES_RULEDIALECTINTERFACE_H
#define SHAPECALC_INTERFACES_RULEDIALECTINTERFACE_H

#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/Operation.h"
#include "shapecalc/Rules/Facts.h"

namespace mlir::shapecalc {
/// What the attributes of a function's argument say, besides its names.
struct ArgumentInfo {
  /// For each axis a formula of input sizes in the grammar of reports, or
  /// empty.
  SmallVector<StringRef> formulas;
  /// The value of a scalar argument, unless the user binds another.
  std::optional<int64_t> defaultValue;
};

/// Gives the analysis and the report what a dialect's shape rules don't cover:
/// its types, its weights, and the names that users know its ops by.
class RuleDialectInterface
    : public DialectInterface::Base<RuleDialectInterface> {
public:
  explicit RuleDialectInterface(Dialect *dialect) : Base(dialect) {}

  /// What is known of any value of `type`, which belongs to this dialect.
  virtual Facts getTypeFacts(Type type) const { return {}; }
  /// The name by which users know the op.
  virtual StringRef getDisplayName(Operation *op) const {
    return op->getName().getStringRef();
  }
  /// The name that the op itself stores for a result, or empty.
  virtual StringRef getResultName(OpResult result) const { return {}; }
  /// Whether the op's result is a weight.
  virtual bool isWeight(Operation *op) const { return false; }
  /// Whether the op has weights in its attributes, which costs can't count.
  virtual bool holdsWeights(Operation *op) const { return false; }
  /// Reads one of the dialect's attributes on a function's argument.
  virtual void describeArgument(NamedAttribute attribute,
                                ArgumentInfo &info) const {}
};

/// The op's name, unless its dialect has a better one, such as `Softmax`.
StringRef getDisplayName(Operation *op);

/// Whether the op is a constant, or its dialect calls it a weight.
bool isWeight(Operation *op);

/// Whether its dialect says that the op keeps weights in its attributes.
bool holdsWeights(Operation *op);

/// `Unknown` for a type that `ElementType` lacks. `index` becomes `I64`.
ElementType convertElementType(Type type);
/// Null for `Unknown` and `String`, which have no builtin type.
Type convertElementType(ElementType type, MLIRContext *context);

/// The shape and the element type that `type` states. A scalar has rank 0.
Facts getTypeFacts(Type type);

/// The same, with the elements of a small tensor or a scalar.
Facts getConstantFacts(TypedAttr constant);

/// Whether those facts say nothing of the elements, as for most weights.
bool isTooLargeToFollow(Attribute constant);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_RULEDIALECTINTERFACE_H
