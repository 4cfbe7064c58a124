//===- Substitution.cpp - Replacing symbols -------------------------------===//

#include "shapecalc/Symbolic/Substitution.h"
#include "Node.h"

using namespace mlir;
using namespace mlir::shapecalc;

Dim Substitution::rebuildAtom(Dim atom) {
  ArrayRef<Dim> original = atom.getOperands();
  if (atom.getKind() == DimKind::Select) {
    Predicate condition = (*this)(atom.getCondition());
    if (condition.isTrue() || condition.isFalse())
      return (*this)(original[condition.isFalse()]);
    Dim ifTrue = (*this)(original[0]);
    return select(condition, ifTrue, (*this)(original[1]));
  }

  SmallVector<Dim, 4> operands;
  for (Dim operand : original)
    operands.push_back((*this)(operand));
  switch (atom.getKind()) {
  case DimKind::Product:
    return product(operands);
  case DimKind::FloorDiv:
    return floorDiv(operands[0], operands[1]);
  case DimKind::Min:
    return min(operands[0], operands[1]);
  case DimKind::Max:
    return max(operands[0], operands[1]);
  case DimKind::Scale:
    return floorScale(operands[0], atom.getScale());
  default:
    return atom;
  }
}

Dim Substitution::operator()(Dim dim) {
  if (!dim.isSymbolic())
    return dim;
  if (auto found = dims.find(dim); found != dims.end())
    return found->second;
  Dim result;
  if (dim.getKind() == DimKind::Sum) {
    // Adding term by term would build a node for each partial sum.
    detail::Linear symbolic;
    for (Dim::Term term : dim.getTerms()) {
      Dim rebuilt = rebuildTerm(term);
      if (rebuilt.isSymbolic())
        symbolic.add(rebuilt, 1);
      else
        result += rebuilt;
    }
    constexpr size_t plainTerms = 8;
    extraWork += std::max(symbolic.terms.size(), plainTerms) - plainTerms;
    result = symbolic.toDim() + (result + dim.getOffset());
  } else {
    result = rebuildAtom(dim);
  }
  result = refine(result);
  return dims[dim] = result;
}

Predicate Substitution::operator()(Predicate predicate) {
  if (!predicate.isSymbolic())
    return predicate;
  if (auto found = predicates.find(predicate); found != predicates.end())
    return found->second;

  Predicate result;
  PredicateKind kind = predicate.getKind();
  if (kind >= PredicateKind::And) {
    bool isAnd = kind == PredicateKind::And;
    SmallVector<Predicate, 4> parts;
    for (Predicate part : predicate.getParts())
      if (parts.emplace_back((*this)(part)).is(!isAnd))
        break;
    result = isAnd ? Predicate::all(parts) : Predicate::any(parts);
  } else {
    Dim subject = (*this)(predicate.getSubject()), bound = predicate.getBound();
    result = kind == PredicateKind::AtLeast  ? subject >= bound
             : kind == PredicateKind::AtMost ? subject <= bound
             : kind == PredicateKind::Equal  ? subject == bound
                                             : subject != bound;
  }
  result = refine(result);
  return predicates[predicate] = result;
}
