//===- RuntimeChecks.cpp - Asserting what is not proved -------------------===//

#include "shapecalc/Interfaces/RuntimeChecks.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/OverflowGuard.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shapecalc;

std::string shapecalc::describeFailureBriefly(Operation *op,
                                              StringRef problem) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << op->getName().stripDialect();
  if (auto name = op->getLoc()->findInstanceOf<NameLoc>())
    os << " '" << name.getName().getValue() << "'";
  if (auto place = op->getLoc()->findInstanceOf<FileLineColLoc>())
    os << " at " << llvm::sys::path::filename(place.getFilename().getValue())
       << ':' << place.getLine() << ':' << place.getColumn();
  os << ": " << problem;
  return text;
}

/// Prints `size` in terms of the function's input sizes if it depends only on
/// those, and otherwise in terms of the op's operands.
static std::string spell(Dim size, LocalShapes &rule, AssertedSizes &known) {
  Dim formula = rule.getSourceFormula(size);
  std::string text = (known.isOfInputs(formula) ? formula : size).str();
  if (text != "?" || !size.isSymbolic())
    return text;
  SmallVector<Dim> symbols = getSymbols(size);
  return "a size computed from " + symbols.front().str() +
         (symbols.size() > 1 ? " and others" : "");
}

static std::string spell(Condition condition, LocalShapes &rule,
                         AssertedSizes &known) {
  for (Detail &detail : condition.details)
    if (!detail.text)
      detail.text = spell(detail.number, rule, known);
  return condition.str();
}

static SmallVector<bool> findProvedConditions(LocalShapes &rule,
                                              AssertedSizes &known) {
  return llvm::map_to_vector(
      rule.getOpenConditions(), [&](const Condition &condition) {
        return known.proves(rule.getSourceFormula(condition.predicate));
      });
}

/// Whether the same scalar arithmetic computes both from the same values.
/// `budget` limits the ops that are compared.
static bool areComputedAlike(Value lhs, Value rhs, int &budget) {
  if (lhs == rhs)
    return true;
  Operation *left = lhs.getDefiningOp(), *right = rhs.getDefiningOp();
  if (!left || !right || --budget < 0 || left->getName() != right->getName() ||
      left->getNumResults() != 1 || left->getNumRegions() != 0 ||
      !lhs.getType().isIntOrIndexOrFloat() || !isMemoryEffectFree(left))
    return false;
  auto compare = [&](Value one, Value other) {
    return success(areComputedAlike(one, other, budget));
  };
  return OperationEquivalence::isEquivalentTo(
      left, right, compare, nullptr, OperationEquivalence::IgnoreLocations);
}

/// Whether one of the last ops before `builder` asserts a copy of `holds`.
static bool repeatsAssertion(Value holds, OpBuilder &builder) {
  constexpr size_t maxDistance = 256;
  Block::iterator at = builder.getInsertionPoint();
  for (size_t distance = 0;
       distance < maxDistance && at != builder.getInsertionBlock()->begin();
       ++distance) {
    int budget = 128;
    if (auto earlier = dyn_cast<cf::AssertOp>(*--at);
        earlier && areComputedAlike(earlier.getArg(), holds, budget))
      return true;
  }
  return false;
}

namespace {
/// Emits the runtime checks of one op.
class CheckEmitter {
public:
  CheckEmitter(ShapeRuleOpInterface op, AssertedSizes &known,
               OpBuilder &builder, FailureDescriber describe)
      : op(op), known(known), builder(builder), location(op.getLoc()),
        describe(describe) {}

  /// `triedRanks` is the number of enclosing calls of `emitEachRank`.
  void emit(unsigned triedRanks = 0);

private:
  /// An unranked operand is checked at each rank up to this, and refused above.
  static constexpr int64_t maxTriedRank = 8;
  /// The number of cases is exponential in the number of unranked operands.
  static constexpr unsigned maxTriedOperands = 3;

  void require(Value holds, StringRef problem) {
    // If the pass runs twice, the solver may fail to prove a check from its own
    // earlier copy. So look for an identical assertion.
    if (known.isAsserted(holds) || repeatsAssertion(holds, builder))
      return;
    known.passOver(
        cf::AssertOp::create(builder, location, holds, describe(op, problem)));
  }
  void emitConditions(LocalShapes &rule);
  void emitEachRank(OpOperand &operand, unsigned triedRanks);

  ShapeRuleOpInterface op;
  AssertedSizes &known;
  OpBuilder &builder;
  Location location;
  FailureDescriber describe;
};

/// Finds out whether an op would be checked for overflow.
struct OverflowSearch : OverflowVisitor {
  OverflowSearch(LocalShapes &rule, AssertedSizes &known)
      : rule(rule), known(known) {}
  void visitPart(Dim part) override {
    isFound = isFound || !known.provesNoOverflow(rule.getSourceFormula(part));
  }

  LocalShapes &rule;
  AssertedSizes &known;
  bool isFound = false;
};
} // namespace

void CheckEmitter::emitConditions(LocalShapes &rule) {
  // Otherwise a check could be simplified by assuming itself, or a later one.
  rule.forgetAssumptions();
  SmallVector<bool> proved = findProvedConditions(rule, known);

  DimEmitter emitter = rule.createEmitter(builder);
  auto isKnownToFit = [&](Dim size) {
    return known.provesNoOverflow(rule.getSourceFormula(size));
  };
  auto requireFit = [&](Value holds, Dim size) {
    require(holds,
            spell({Label::Overflow, Predicate::unknown(), {"a size", size}},
                  rule, known));
  };
  OverflowGuard overflow(emitter, builder, location, isKnownToFit, requireFit);

  for (auto [condition, isProved] :
       llvm::zip_equal(rule.getOpenConditions(), proved)) {
    if (!isProved) {
      overflow.visit(condition.predicate);
      require(emitter.emitTruth(condition.predicate),
              spell(condition, rule, known));
    }
    DimContext::assume(condition.predicate);
  }
  if (const Condition *failure = rule.getFailure()) {
    auto last = dyn_cast_if_present<cf::AssertOp>(op->getPrevNode());
    if (!last || builder.getInsertionBlock() != op->getBlock() ||
        !known.getTruth(last.getArg()).isFalse())
      require(emitter.emitTruth(false), spell(*failure, rule, known));
    return;
  }
  for (Dim size : rule.getLimitedSizes())
    overflow.visit(size);
}

/// For a rule that needs the rank of an unranked operand, emits an `scf.if` for
/// each possible rank, with the checks for that rank inside.
void CheckEmitter::emitEachRank(OpOperand &operand, unsigned triedRanks) {
  std::string role = "operand " + std::to_string(operand.getOperandNumber());
  // A downstream dialect need not have loaded `scf`.
  if (triedRanks == maxTriedOperands ||
      !op.getContext()->getLoadedDialect<scf::SCFDialect>()) {
    std::string problem = "can't be checked, because " + role +
                          " is unranked; run --shapecalc-infer-shapes first";
    op->emitOpError(problem);
    return require(arith::ConstantIntOp::create(builder, location, 0, 1),
                   problem);
  }
  Value rank = tensor::RankOp::create(builder, location, operand.get());
  auto compareRank = [&](arith::CmpIPredicate relation, int64_t number) {
    return arith::CmpIOp::create(
        builder, location, relation, rank,
        arith::ConstantIndexOp::create(builder, location, number));
  };
  require(compareRank(arith::CmpIPredicate::sle, maxTriedRank),
          Condition{Label::MaxRank,
                    Predicate::unknown(),
                    {"unranked " + role, maxTriedRank, "rank(" + role + ")"}}
              .str());
  for (int64_t tried = 0; tried <= maxTriedRank; ++tried) {
    auto branch = scf::IfOp::create(
        builder, location, compareRank(arith::CmpIPredicate::eq, tried));
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(branch.thenBlock());
    known.enter(branch.getThenRegion(), [&] { emit(triedRanks + 1); });
  }
}

/// Whether the rule could express all its conditions if its operands had ranks.
/// That is false for a `custom` without a signature, for example.
static bool canRanksHelp(ShapeRuleOpInterface op) {
  struct Ranked : RuleContext {
    Shape getShape(Value tensor) override {
      Shape shape = getTypeShape(tensor.getType());
      return Shape::filled(shape.hasRank() ? shape.size() : 1, 1);
    }
    Dim getSize(Value) override { return 1; }
    void requireForAnyData(Predicate, const Twine &) override {}
  } context;
  return !context.run([&] { op.applyShapeRule(context); }, std::nullopt) ||
         context.isComplete();
}

void CheckEmitter::emit(unsigned triedRanks) {
  LocalShapes rule(op, known);
  auto *unranked = llvm::find_if(op->getOpOperands(), [&](OpOperand &operand) {
    return isa<UnrankedTensorType>(operand.get().getType()) &&
           !known.getShape(operand.get()).hasRank();
  });
  if (rule.isComplete() || !rule.isValid() ||
      unranked == op->getOpOperands().end() || !canRanksHelp(op))
    return emitConditions(rule);
  describe = describeFailureBriefly;
  emitEachRank(*unranked, triedRanks);
}

void shapecalc::assertOpenConditions(ShapeRuleOpInterface op,
                                     AssertedSizes &known, OpBuilder &builder,
                                     FailureDescriber describe) {
  // Upstream's message prints the whole op. A wide `concat` has a check for
  // each operand, so its messages would take quadratic space.
  constexpr unsigned maxQuotedValues = 16;
  if (op->getNumOperands() + op->getNumResults() > maxQuotedValues)
    describe = describeFailureBriefly;
  CheckEmitter(op, known, builder, describe).emit();
}

static bool needsChecks(ShapeRuleOpInterface op, AssertedSizes &known) {
  LocalShapes rule(op, known);
  rule.forgetAssumptions();
  if (!rule.isValid() || !rule.isComplete() ||
      llvm::is_contained(findProvedConditions(rule, known), false))
    return true;
  OverflowSearch search(rule, known);
  for (Dim size : rule.getLimitedSizes())
    search.visit(size);
  return search.isFound;
}

void shapecalc::assertOpenConditions(ShapeRuleOpInterface op,
                                     OpBuilder &builder,
                                     FailureDescriber describe) {
  // Most ops are proved valid by their types, or by the ops just before them,
  // so widen the scan in steps.
  if (AssertedSizes nothing; !needsChecks(op, nothing))
    return;
  constexpr size_t nearReach = 16, farReach = 256;
  AssertedSizes near(op, nearReach);
  if (near.hasSeenAll())
    return assertOpenConditions(op, near, builder, describe);
  if (!needsChecks(op, near))
    return;
  AssertedSizes far(op, farReach);
  assertOpenConditions(op, far, builder, describe);
}

void shapecalc::detail::emitRuntimeChecks(Operation *op, OpBuilder &builder,
                                          Location, FailureDescriber describe) {
  assertOpenConditions(cast<ShapeRuleOpInterface>(op), builder, describe);
}

Speculation::Speculatability
shapecalc::detail::getSpeculatability(Operation *op) {
  return LocalShapes(cast<ShapeRuleOpInterface>(op)).isAlwaysValid()
             ? Speculation::Speculatable
             : Speculation::NotSpeculatable;
}
