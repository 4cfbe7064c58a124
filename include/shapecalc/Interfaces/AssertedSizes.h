//===- AssertedSizes.h - What assertions in the IR have shown -------------===//

#ifndef SHAPECALC_INTERFACES_ASSERTEDSIZES_H
#define SHAPECALC_INTERFACES_ASSERTEDSIZES_H

#include "shapecalc/Interfaces/FactStack.h"
#include "shapecalc/Interfaces/LocalShapes.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shapecalc {
/// What is certain about sizes at one point of a function.
///
/// `ShapeAnalysis` takes every op's conditions to hold, so it can't tell which
/// checks are needed. This class takes its facts only from what has run before
/// the point and can't be erased: `cf.assert`, `assume`, the conditions of
/// branches and the bounds of loops. Of other ops it uses only the formulas of
/// their results. It also knows that `index` arithmetic wraps.
class AssertedSizes : public SizeSource {
public:
  /// Nothing is known yet.
  AssertedSizes() = default;
  /// What is known just before `op`, going back over at most `reach` ops with
  /// dynamic tensor results.
  AssertedSizes(Operation *op, size_t reach);
  /// False if a larger `reach` would have seen more.
  bool hasSeenAll() const { return seenAll; }

  /// Calls `visitor` for each op under `root`, with what is known just before
  /// that op. It may build ops, but must not erase any that were there.
  using Visitor = function_ref<void(Operation *, AssertedSizes &)>;
  static void walk(Operation *root, Visitor visitor);

  /// Moves the point past `op`, which must be certain to run.
  void passOver(Operation *op);
  /// Moves the point into a region of the next op, for the time of `inside`.
  void enter(Region &region, function_ref<void()> inside);

  /// A tensor may have a rank here that its type lacks.
  Shape getShape(Value tensor) override;
  Dim getExtent(Value tensor, int64_t axis) override;
  /// Where the arithmetic may have wrapped, this is a symbol of its own.
  Dim getSize(Value size) override;
  Predicate getTruth(Value condition);

  /// Whether the very same thing has been asserted. This takes no solver.
  bool isAsserted(Value condition) {
    Predicate truth = getTruth(condition);
    return truth.isTrue() || facts.contains(truth);
  }
  bool proves(Predicate predicate) { return facts.proves(predicate); }
  Dim simplify(Dim size) { return facts.simplify(size); }
  bool provesNoOverflow(Dim size);
  /// Changes whenever the answers of `proves` and `simplify` may.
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
  // A scope ends by dropping the newest entries of these.
  /// The formula of a scalar is right only modulo 2^64.
  llvm::MapVector<Slot, Dim> formulas;
  llvm::MapVector<Value, Predicate> truths;
  /// The symbols that stand in for formulas that may overflow.
  llvm::MapVector<Dim, Dim> wrappedSizes, doubtfulExtents;

  DenseSet<Dim> inputSymbols;
  llvm::StringMap<Slot> ownersOfNames;
  /// How many values are being evaluated, each for the one before.
  unsigned depth = 0;
  bool seenAll = true;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_ASSERTEDSIZES_H
