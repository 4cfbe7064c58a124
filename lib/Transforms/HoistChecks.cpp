//===- HoistChecks.cpp - One check for a whole function -------------------===//

#include "HoistChecks.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/AssertedSizes.h"
#include "shapecalc/Interfaces/OverflowGuard.h"
#include "shapecalc/Symbolic/AvoidZeroDivisors.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
/// Writes the assertions, after any that already open the function.
class Hoister {
public:
  explicit Hoister(ShapeAnalysis &analysis);
  void run();

private:
  Value read(const InputSize &input);
  Dim getAssertedSize(const InputSize &input) {
    return input.axis ? known.getExtent(input.argument, *input.axis)
                      : known.getSize(input.argument);
  }
  void require(Value holds, const Twine &message);
  void assertRanks();
  void assertAcceptedSizes(OverflowGuard &overflow);
  void assertOpsDoNotOverflow(OverflowGuard &overflow);

  ShapeAnalysis &analysis;
  FunctionOpInterface function;
  Location location;
  OpBuilder builder;
  DimEmitter emitter;
  /// The argument and axis from which each symbol of the analysis is read.
  DenseMap<Dim, const InputSize *> placesOfSymbols;
  /// What is asserted so far, and a map from the analysis's symbols to its own.
  AssertedSizes known;
  Substitution toKnown;
  AvoidZeroDivisors makeSafe;
};

struct AnalysedSizes : SizeSource {
  explicit AnalysedSizes(ShapeAnalysis &analysis) : analysis(analysis) {}
  Shape getShape(Value tensor) override { return analysis.getShape(tensor); }
  Dim getExtent(Value, int64_t) override { return Dim::unknown(); }
  Dim getSize(Value size) override { return analysis.getSize(size); }
  ShapeAnalysis &analysis;
};

struct PartCollector : OverflowVisitor {
  void visitPart(Dim part) override { parts.push_back(part); }
  SmallVector<Dim> parts;
};
} // namespace

/// Whether `op` may come before the assertions. Any other may rely on them.
static bool belongsToOpening(Operation &op) {
  auto isShaped = llvm::IsaPred<ShapedType>;
  return isa<cf::AssertOp, ShapedDimOpInterface, tensor::RankOp,
             memref::RankOp>(op) ||
         (isPure(&op) && op.getNumResults() != 0 && op.getNumRegions() == 0 &&
          llvm::none_of(op.getOperandTypes(), isShaped) &&
          llvm::none_of(op.getResultTypes(), isShaped));
}

Hoister::Hoister(ShapeAnalysis &analysis)
    : analysis(analysis), function(analysis.getFunction()),
      location(function.getLoc()),
      builder(OpBuilder::atBlockBegin(&function.front())),
      emitter(builder, location, [this](Dim symbol) {
        return read(*placesOfSymbols.at(symbol));
      }) {
  for (const InputSize &input : analysis.getInputs())
    if (input.size.getKind() == DimKind::Symbol &&
        placesOfSymbols.try_emplace(input.size, &input).second)
      toKnown.set(input.size, getAssertedSize(input));
  for (Operation &op : function.front()) {
    if (!belongsToOpening(op))
      break;
    known.passOver(&op);
    if (isa<cf::AssertOp>(op))
      builder.setInsertionPointAfter(&op);
  }
}

Value Hoister::read(const InputSize &input) {
  if (isa<BaseMemRefType>(input.argument.getType()))
    return builder.createOrFold<memref::DimOp>(location, input.argument,
                                               *input.axis);
  if (input.axis)
    return builder.createOrFold<tensor::DimOp>(location, input.argument,
                                               *input.axis);
  if (input.argument.getType().isIndex())
    return input.argument;
  return arith::IndexCastOp::create(builder, location, builder.getIndexType(),
                                    input.argument);
}

void Hoister::require(Value holds, const Twine &message) {
  known.passOver(
      cf::AssertOp::create(builder, location, holds,
                           ("'" + function.getName() + "' " + message).str()));
}

/// The analysis gives an unranked argument the rank of its `shapecalc.shape`,
/// so that must be checked.
void Hoister::assertRanks() {
  for (BlockArgument argument : function.getArguments()) {
    auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
        argument.getArgNumber(), shapeNamesAttrName);
    if (!names ||
        !isa<UnrankedTensorType, UnrankedMemRefType>(argument.getType()))
      continue;
    int64_t rank = llvm::size(names.getEntries());
    if (known.proves(known.getShape(argument).getRank() == rank))
      continue;
    Value found =
        isa<TensorType>(argument.getType())
            ? Value(tensor::RankOp::create(builder, location, argument))
            : memref::RankOp::create(builder, location, argument);
    require(arith::CmpIOp::create(builder, location, arith::CmpIPredicate::eq,
                                  found, emitter.emitValue(rank)),
            "needs argument " + Twine(argument.getArgNumber()) +
                " to have rank " + Twine(rank));
  }
}

void Hoister::assertAcceptedSizes(OverflowGuard &overflow) {
  Value holds;
  SmallVector<std::string> needs;
  auto add = [&](Value next, std::string need) {
    needs.push_back(std::move(need));
    holds =
        holds ? arith::AndIOp::create(builder, location, holds, next) : next;
  };

  // The analysis assumes that axes with the same name are equal, so check that.
  for (const InputSize &input : analysis.getInputs()) {
    if (placesOfSymbols.lookup(input.size) == &input ||
        known.proves(getAssertedSize(input) == toKnown(input.size)))
      continue;
    overflow.visit(makeSafe(input.size));
    Value found = read(input);
    add(arith::CmpIOp::create(builder, location, arith::CmpIPredicate::eq,
                              found, emitter.emitValue(makeSafe(input.size))),
        (input.axis ? "axis " + std::to_string(*input.axis) + " of " : "") +
            "argument " + std::to_string(input.argument.getArgNumber()) +
            " == " + input.size.str());
  }

  for (const Solver::Condition &condition :
       analysis.getSolver().getConditions()) {
    Predicate safe = makeSafe(condition.predicate);
    if (known.proves(toKnown(safe)))
      continue;
    overflow.visit(safe);
    add(emitter.emitTruth(safe), condition.predicate.str());
  }
  if (holds)
    require(holds, "accepts only " + llvm::join(needs, ", "));
  for (const Solver::Condition &condition :
       analysis.getSolver().getConditions())
    overflow.getRanges().restrict(condition.predicate);
}

/// The accepted sizes are over unbounded integers, so an extent may still
/// overflow. Checks that for the entry block's ops. Others keep their own
/// checks, since they may not run.
void Hoister::assertOpsDoNotOverflow(OverflowGuard &overflow) {
  AnalysedSizes sizes(analysis);
  for (auto op : function.front().getOps<ShapeRuleOpInterface>()) {
    LocalShapes rule(op, sizes);
    PartCollector collector;
    for (Dim size : rule.getLimitedSizes())
      collector.visit(size);
    for (Dim part : collector.parts) {
      Dim formula = makeSafe(rule.getSourceFormula(part));
      if (formula.isSymbolic() &&
          llvm::all_of(
              getSymbols(formula),
              [&](Dim symbol) { return placesOfSymbols.contains(symbol); }) &&
          (formula.getKind() == DimKind::Scale ||
           !overflow.getRanges().get(formula).fitsInt64()))
        overflow.visit(formula);
    }
  }
}

void Hoister::run() {
  auto isKnownToFit = [&](Dim size) {
    return known.provesNoOverflow(toKnown(size));
  };
  auto requireFit = [&](Value holds, Dim size) {
    std::string formula = size.str();
    Condition condition{Label::Overflow,
                        Predicate::unknown(),
                        {"a size", formula == "?" ? "too large" : formula}};
    require(holds, "can't run: " + condition.str());
  };
  OverflowGuard overflow(emitter, builder, location, isKnownToFit, requireFit);
  assertRanks();
  assertAcceptedSizes(overflow);
  assertOpsDoNotOverflow(overflow);
}

void shapecalc::hoistChecks(ShapeAnalysis &analysis) {
  // A size such as the `h` of `2 * h` can't be read from an argument.
  bool areReadable =
      llvm::all_of(analysis.getInputs(), std::mem_fn(&InputSize::isExtent));
  if (analysis.isExact() && areReadable)
    return Hoister(analysis).run();
  FunctionOpInterface function = analysis.getFunction();
  InFlightDiagnostic remark =
      emitRemark(function.getLoc())
      << "the checks of '" << function.getName()
      << "' stay at their ops, because "
      << (areReadable ? "its accepted sizes are not exact"
                      : "an input size is no extent");
  if (Operation *op = analysis.findInexactOp())
    remark.attachNote(op->getLoc())
        << "what '" << op->getName() << "' needs is not known";
}
