//===- OverflowGuard.cpp - Catching arithmetic that wraps -----------------===//

#include "shapecalc/Interfaces/OverflowGuard.h"
#include "Emission.h"
#include "shapecalc/Interfaces/RuleContext.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;

void OverflowVisitor::visitOperands(Dim size) {
  for (Dim::Term term : size.getTerms()) {
    Dim atom = term.atom;
    DimKind kind = atom.getKind();
    if (kind == DimKind::Symbol || !visitedAtoms.insert(atom).second)
      continue;
    if (hasHugeOffset(atom)) {
      visit(atom.getOperands()[0] - atom.getOperands()[1]);
      continue;
    }
    if (kind == DimKind::Select)
      visit(atom.getCondition());
    // A product or select is still right modulo 2^64 if an operand has wrapped.
    for (Dim operand : atom.getOperands())
      if (kind == DimKind::Product || kind == DimKind::Select)
        visitOperands(operand);
      else
        visit(operand);
    if (kind == DimKind::Scale && visitedParts.insert(atom).second)
      visitPart(atom);
  }
}

void OverflowVisitor::visit(Dim size) {
  if (!size.isSymbolic() || size.getKind() == DimKind::Symbol)
    return;
  visitOperands(size);
  if (visitedParts.insert(size).second)
    visitPart(size);
}

void OverflowVisitor::visit(Predicate predicate) {
  if (!predicate.isSymbolic() || !visitedPredicates.insert(predicate).second)
    return;
  PredicateKind kind = predicate.getKind();
  if (kind == PredicateKind::And || kind == PredicateKind::Or) {
    for (Predicate part : predicate.getParts())
      visit(part);
    return;
  }
  Comparison sides = splitComparison(predicate);
  visit(sides.lhs);
  visit(sides.rhs);
}

Value OverflowGuard::emitWide(Dim size, Type type) {
  if (Value known = wideValues.lookup({size, type}))
    return known;
  auto emitAll = [&](ArrayRef<Dim> operands) {
    return llvm::map_to_vector(
        operands, [&](Dim operand) { return emitWide(operand, type); });
  };
  Value wide;
  DimKind kind = size.getKind();
  if (kind == DimKind::Constant) {
    APInt number(type.getIntOrFloatBitWidth(), size.getConstant(),
                 /*isSigned=*/true);
    wide = arith::ConstantOp::create(builder, location,
                                     IntegerAttr::get(type, number));
  } else if (kind == DimKind::Product) {
    wide =
        combine<arith::MulIOp>(builder, location, emitAll(size.getOperands()));
  } else if (kind == DimKind::Select) {
    Value condition = emitter.emitTruth(size.getCondition());
    SmallVector<Value> branches = emitAll(size.getOperands());
    wide = arith::SelectOp::create(builder, location, condition, branches[0],
                                   branches[1]);
  } else if (kind != DimKind::Sum) {
    wide = arith::IndexCastOp::create(builder, location, type,
                                      emitter.emitValue(size));
  } else if (int64_t offset = size.getOffset()) {
    wide = combine<arith::AddIOp>(builder, location,
                                  emitAll({size - offset, offset}));
  } else if (auto terms = size.getTerms(); terms.size() == 1) {
    wide = combine<arith::MulIOp>(
        builder, location, emitAll({terms[0].atom, terms[0].coefficient}));
  } else {
    wide = combine<arith::AddIOp>(
        builder, location,
        emitAll(llvm::map_to_vector(terms, [](Dim::Term term) {
          return term.atom * term.coefficient;
        })));
  }
  wideValues[{size, type}] = wide;
  return wide;
}

/// `fptosi` is poison past 2^63, so this checks the operand, not the result.
void OverflowGuard::guardScaling(Dim scaled) {
  int64_t largest = 0;
  for (int64_t bit = int64_t(1) << 62; bit != 0; bit /= 2)
    if (floorScale(largest + bit, scaled.getScale()).fits())
      largest += bit;
  Dim operand = scaled.getOperands()[0];
  if (ranges.get(operand).upper > largest &&
      !isKnownToFit(operand + (Interval::noUpper - largest)))
    require(emitter.emitTruth(operand <= largest), scaled);
}

void OverflowGuard::visitPart(Dim part) {
  if (part.getKind() == DimKind::Scale)
    return guardScaling(part);
  WideRange range = ranges.get(part);
  if (range.fitsInt64())
    return;
  ranges.restrict(part, WideRange::ofInt64());
  if (isKnownToFit(part))
    return;

  Value computed = emitter.emitValue(part);
  auto compare = [&](arith::CmpIPredicate relation, Value other) {
    require(arith::CmpIOp::create(builder, location, relation, computed, other),
            part);
  };
  if (range.lower >= 0 && range.isBelow2To64())
    return compare(arith::CmpIPredicate::sge, emitter.emitValue(0));
  Type type = builder.getIntegerType(range.getBitWidth());
  computed = arith::IndexCastOp::create(builder, location, type, computed);
  compare(arith::CmpIPredicate::eq, emitWide(part, type));
}

static Dim evaluateWide(Value value, RuleContext &context,
                        DenseMap<Value, Dim> &evaluated, unsigned depth) {
  auto [entry, isNew] = evaluated.try_emplace(value, Dim::unknown());
  Operation *op = value.getDefiningOp();
  if (!isNew || !op || depth > DimContext::maxDepth)
    return entry->second;
  auto getOperand = [&](unsigned index) {
    return evaluateWide(op->getOperand(index), context, evaluated, depth + 1);
  };
  Dim formula =
      llvm::TypeSwitch<Operation *, Dim>(op)
          .Case([&](arith::IndexCastOp cast) {
            return context.getSize(cast.getIn());
          })
          .Case<arith::AddIOp, arith::MulIOp, arith::SubIOp>([&](auto) {
            Dim lhs = getOperand(0), rhs = getOperand(1);
            return isa<arith::MulIOp>(op)   ? lhs * rhs
                   : isa<arith::AddIOp>(op) ? lhs + rhs
                                            : lhs - rhs;
          })
          .Case([&](arith::SelectOp choice) {
            Predicate condition = context.getTruth(choice.getCondition());
            Dim ifTrue = getOperand(1);
            return select(condition, ifTrue, getOperand(2));
          })
          .Default(context.RuleContext::getSize(value));
  return evaluated[value] = formula;
}

Dim shapecalc::evaluateWideInteger(Value value, RuleContext &context) {
  auto type = dyn_cast<IntegerType>(value.getType());
  if (!type || type.getWidth() <= 64)
    return Dim::unknown();
  DenseMap<Value, Dim> evaluated;
  return evaluateWide(value, context, evaluated, 0);
}
