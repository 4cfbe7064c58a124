//===- AssertedSizes.h - What assertions in the IR have shown -------------===//

#ifndef SHAPECALC_INTERFACES_ASSERTEDSIZES_H
#define SHAPECALC_INTERFACES_ASSERTEDSIZES_H

#include "shapecalc/Interfaces/FactStack.h"
#include "shapecalc/Interfaces/LocalShapes.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shapecalc {
/// What is certain about sizes at one point of a function. This decides which
/// runtime checks can be left out.
///
/// `ShapeAnalysis` can't decide that, because it assumes that every op's
/// conditions hold. This class trusts only what dominates the point and can't
/// be erased: `cf.assert`, `assume`, branch conditions and loop bounds. From
/// any other op it takes the formulas of the results, but not the conditions.
/// It also models the wrapping of `index` arithmetic.
class AssertedSizes : public SizeSource {
public:
  /// Nothing is known yet.
  AssertedSizes() = default;
  /// What is known just before `op`. The scan backwards stops after `reach` ops
  /// with dynamically shaped results.
  AssertedSizes(Operation *op, size_t reach);
  /// False if a larger `reach` would have seen more.
  bool hasSeenAll() const { return seenAll; }

  /// Calls `visitor` for each op under `root`, with what is known just before
  /// that op. The visitor may create ops, but must not erase existing ones.
  using Visitor = function_ref<void(Operation *, AssertedSizes &)>;
  static void walk(Operation *root, Visitor visitor);

  /// Moves the point past `op`, which must be certain to run.
  void passOver(Operation *op);
  /// Calls `inside` with the point at the start of `region`, which belongs to
  /// the next op. What is learnt there is forgotten afterwards.
  void enter(Region &region, function_ref<void()> inside);

  /// May return a ranked shape for an unranked type, if the rank was asserted.
  Shape getShape(Value tensor) override;
  Dim getExtent(Value tensor, int64_t axis) override;
  /// Returns a separate symbol in place of a formula that may have wrapped.
  Dim getSize(Value size) override;
  Predicate getTruth(Value condition);

  /// Whether exactly this condition was asserted. Cheaper than `proves`.
  bool isAsserted(Value condition) {
    Predicate truth = getTruth(condition);
    return truth.isTrue() || facts.contains(truth);
  }
  bool proves(Predicate predicate) { return facts.proves(predicate); }
  Dim simplify(Dim size) { return facts.simplify(size); }
  bool provesNoOverflow(Dim size);
  /// Changes whenever `proves` or `simplify` may give a different answer.
  size_t getFactsVersion() const { return facts.getVersion(); }
  bool isOfInputs(Dim size) const override;

private:
  class Call;
  class Scope;
  /// An axis of a tensor, or one of the constants below.
  using Slot = std::pair<Value, int64_t>;
  static constexpr int64_t rankSlot = -1, scalarSlot = -2;

  // AssertedSizes.cpp: the formulas of values.
  Dim getOrCreateSymbol(Slot slot);
  Dim getWrappedSize(Value size);
  Dim evaluate(Operation *op);
  Dim evaluateWithSigns(Operation *op);
  void setExtent(Slot slot, Dim extent);
  void setShape(Value tensor, const Shape &shape);

  // AssertedSizesWalk.cpp: the facts, and the order in which they are learnt.
  void learn(Value condition, bool holds);
  bool learnNoOverflow(Value condition);
  void learnCounters(Operation *loop, Region &body);
  void learnOnEntry(Region &region);
  void learnOnEntry(Block &block);
  void walkBlock(Block &block, Visitor visitor);
  void walkRegions(Operation *op, Visitor visitor);

  DimContext symbols;
  FactStack facts;
  // These maps are ordered, so that a `Scope` can drop its own entries.
  /// The formula of a scalar is only correct modulo 2^64.
  llvm::MapVector<Slot, Dim> formulas;
  llvm::MapVector<Value, Predicate> truths;
  /// Symbols that replace formulas which may overflow, or be negative extents.
  llvm::MapVector<Dim, Dim> wrappedSizes, doubtfulExtents;

  DenseSet<Dim> inputSymbols;
  llvm::StringMap<Slot> ownersOfNames;
  /// The depth of the recursion in `evaluate` and `getTruth`.
  unsigned depth = 0;
  bool seenAll = true;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_ASSERTEDSIZES_H
