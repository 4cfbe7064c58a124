//===- Divisors.cpp - Formulas that never divide by 0 ---------------------===//

#include "Divisors.h"
#include "../Node.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

Predicate WhereDefined::operator()(Dim dim) {
  if (!dim.isSymbolic() || !Access::node(dim)->hasSymbolicDivisor)
    return true;
  if (auto found = dims.find(dim); found != dims.end())
    return found->second;

  SmallVector<Predicate, 4> needs;
  ArrayRef<Dim> operands = dim.getOperands();
  if (dim.getKind() == DimKind::Sum) {
    for (Dim::Term term : dim.getTerms())
      needs.push_back((*this)(term.atom));
  } else if (dim.getKind() == DimKind::Select) {
    Predicate condition = dim.getCondition();
    needs = {(*this)(condition), !condition || (*this)(operands[0]),
             condition || (*this)(operands[1])};
  } else {
    for (Dim operand : operands)
      needs.push_back((*this)(operand));
    if (dim.getKind() == DimKind::FloorDiv)
      needs.push_back(operands[1] != 0);
  }
  return dims[dim] = Predicate::all(needs);
}

Predicate WhereDefined::operator()(Predicate predicate) {
  if (!dividesBySymbol(predicate))
    return true;
  if (predicate.getKind() < PredicateKind::And)
    return (*this)(predicate.getSubject());
  if (auto found = predicates.find(predicate); found != predicates.end())
    return found->second;

  Predicate defined = true;
  SmallVector<Predicate, 4> parts = predicate.getParts();
  for (Predicate part : llvm::reverse(parts)) {
    Predicate decides = predicate.getKind() == PredicateKind::Or ? part : !part;
    defined = (*this)(part) && (decides || defined);
  }
  return predicates[predicate] = defined;
}
