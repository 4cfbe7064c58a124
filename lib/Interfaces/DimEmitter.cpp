//===- DimEmitter.cpp - Sizes as index arithmetic -------------------------===//

#include "shapecalc/Interfaces/DimEmitter.h"
#include "Emission.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Whether `divsi` and `remsi` give the same results as `floordiv` and `mod`.
static bool isPlainDivision(Dim dividend, Dim divisor) {
  return dividend.getBounds().lower >= 0 && divisor.getBounds().lower >= 0;
}

Comparison shapecalc::splitComparison(Predicate predicate) {
  using Relation = arith::CmpIPredicate;
  PredicateKind kind = predicate.getKind();
  Relation relation = kind == PredicateKind::AtLeast  ? Relation::sge
                      : kind == PredicateKind::AtMost ? Relation::sle
                      : kind == PredicateKind::Equal  ? Relation::eq
                                                      : Relation::ne;
  Dim subject = predicate.getSubject();
  int64_t bound = predicate.getBound();
  // Save the subtraction: `a - b == 0` is `a == b`, and `a - b >= 1` is `a >
  // b`.
  SmallVector<Dim::Term, 4> terms = subject.getTerms();
  if (terms.size() == 2 && terms[1].coefficient == -1) {
    Dim rhs = terms[1].atom, lhs = subject + rhs;
    if (bound == 0)
      return {relation, lhs, rhs};
    if (bound == 1 && relation == Relation::sge)
      return {Relation::sgt, lhs, rhs};
    if (bound == -1 && relation == Relation::sle)
      return {Relation::slt, lhs, rhs};
  }
  return {relation, subject, bound};
}

std::optional<Scaling> shapecalc::matchScaling(Operation *op) {
  auto truncation = dyn_cast<arith::FPToSIOp>(op);
  auto product =
      truncation ? truncation.getIn().getDefiningOp<arith::MulFOp>() : nullptr;
  auto size =
      product ? product.getLhs().getDefiningOp<arith::SIToFPOp>() : nullptr;
  FloatAttr scale;
  if (!size || !product.getType().isF64() ||
      !matchPattern(product.getRhs(), m_Constant(&scale)) ||
      !scale.getValue().isFiniteNonZero() || scale.getValue().isNegative())
    return std::nullopt;
  return Scaling{size.getIn(), scale.getValueAsDouble()};
}

OpFoldResult DimEmitter::emit(Dim dim) {
  if (dim.isConstant())
    return builder.getIndexAttr(dim.getConstant());
  return emitValue(dim);
}

SmallVector<OpFoldResult> DimEmitter::emit(ArrayRef<Dim> dims) {
  return llvm::map_to_vector(dims, [&](Dim dim) { return emit(dim); });
}

Value DimEmitter::emitValue(Dim dim) {
  assert(canEmit(dim) && "nothing is known of this size");
  if (Value known = sizes.lookup(dim))
    return known;
  Value value = dim.getKind() == DimKind::Sum ? emitSum(dim) : emitAtom(dim);
  sizes[dim] = value;
  return value;
}

template <typename Op> Value DimEmitter::emitChain(ArrayRef<Dim> operands) {
  Value result = emitValue(operands.front());
  for (Dim operand : operands.drop_front())
    result = Op::create(builder, location, result, emitValue(operand));
  return result;
}

Value DimEmitter::emitAtom(Dim atom) {
  switch (atom.getKind()) {
  case DimKind::Constant:
    return arith::ConstantIndexOp::create(builder, location,
                                          atom.getConstant());
  case DimKind::Symbol:
    return emitSymbol(atom);
  case DimKind::Product:
    return emitChain<arith::MulIOp>(atom.getOperands());
  case DimKind::Min:
    return emitChain<arith::MinSIOp>(atom.getOperands());
  case DimKind::Max:
    return emitChain<arith::MaxSIOp>(atom.getOperands());
  case DimKind::FloorDiv: {
    ArrayRef<Dim> operands = atom.getOperands();
    if (hasHugeOffset(atom)) {
      Value oneLess = emitChain<arith::FloorDivSIOp>(
          {operands[0] - operands[1], operands[1]});
      return arith::AddIOp::create(builder, location, oneLess, emitValue(1));
    }
    return isPlainDivision(operands[0], operands[1])
               ? emitChain<arith::DivSIOp>(operands)
               : emitChain<arith::FloorDivSIOp>(operands);
  }
  case DimKind::Select: {
    Value condition = emitTruth(atom.getCondition());
    Value ifTrue = emitValue(atom.getOperands()[0]);
    return arith::SelectOp::create(builder, location, condition, ifTrue,
                                   emitValue(atom.getOperands()[1]));
  }
  case DimKind::Scale: {
    Type integer = builder.getI64Type();
    Value size = arith::IndexCastOp::create(builder, location, integer,
                                            emitValue(atom.getOperands()[0]));
    size =
        arith::SIToFPOp::create(builder, location, builder.getF64Type(), size);
    Value scale = arith::ConstantOp::create(
        builder, location, builder.getF64FloatAttr(atom.getScale()));
    size = arith::MulFOp::create(builder, location, size, scale);
    size = arith::FPToSIOp::create(builder, location, integer, size);
    return arith::IndexCastOp::create(builder, location, builder.getIndexType(),
                                      size);
  }
  case DimKind::Sum:
  case DimKind::Unknown:
    break;
  }
  llvm_unreachable("not an atom");
}

Value DimEmitter::emitSum(Dim sum) {
  if (int64_t offset = sum.getOffset()) {
    Dim variable = sum - offset;
    bool onlySubtracts = llvm::all_of(variable.getTerms(), [](Dim::Term term) {
      return term.coefficient < 0;
    });
    if (onlySubtracts && canEmit(-variable))
      return emitChain<arith::SubIOp>({offset, -variable});
    return emitChain<arith::AddIOp>({variable, offset});
  }
  if (std::optional<Remainder> remainder = matchRemainder(sum))
    if (remainder->coefficient == 1 && remainder->rest.is(0) &&
        isPlainDivision(remainder->dividend, remainder->divisor))
      return emitChain<arith::RemSIOp>(
          {remainder->dividend, remainder->divisor});

  SmallVector<Dim::Term, 4> terms = sum.getTerms();
  if (terms.size() == 1)
    return emitChain<arith::MulIOp>({terms[0].atom, terms[0].coefficient});
  SmallVector<Value> added, subtracted;
  bool hasPositive =
      llvm::any_of(terms, [](Dim::Term term) { return term.coefficient > 0; });
  for (auto [coefficient, atom] : terms) {
    bool subtracts = coefficient < 0 && coefficient != Interval::noLower &&
                     (hasPositive || !added.empty());
    (subtracts ? subtracted : added)
        .push_back(emitValue(atom * (subtracts ? -coefficient : coefficient)));
  }
  Value total = combine<arith::AddIOp>(builder, location, added);
  if (subtracted.empty())
    return total;
  return arith::SubIOp::create(
      builder, location, total,
      combine<arith::AddIOp>(builder, location, subtracted));
}

Value DimEmitter::emitComparison(Predicate comparison) {
  auto [relation, lhs, rhs] = splitComparison(comparison);
  Value left = emitValue(lhs);
  return arith::CmpIOp::create(builder, location, relation, left,
                               emitValue(rhs));
}

Value DimEmitter::emitTruth(Predicate predicate) {
  assert(!predicate.isUnknown() && "nothing is known of this condition");
  if (Value known = truths.lookup(predicate))
    return known;
  Value truth;
  PredicateKind kind = predicate.getKind();
  if (!predicate.isSymbolic()) {
    truth = arith::ConstantOp::create(builder, location,
                                      builder.getBoolAttr(predicate.isTrue()));
  } else if (kind == PredicateKind::And || kind == PredicateKind::Or) {
    for (Predicate part : predicate.getParts()) {
      Value next = emitTruth(part);
      if (!truth)
        truth = next;
      else if (kind == PredicateKind::And)
        truth = arith::AndIOp::create(builder, location, truth, next);
      else
        truth = arith::OrIOp::create(builder, location, truth, next);
    }
  } else {
    truth = emitComparison(predicate);
  }
  truths[predicate] = truth;
  return truth;
}
