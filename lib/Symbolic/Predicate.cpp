//===- Predicate.cpp - Building comparisons in normal form ----------------===//

#include "Node.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

PredicateKind Predicate::getKind() const {
  if (const Node *node = Access::node(*this))
    return PredicateKind(int(node->kind) - int(NodeKind::AtLeast) +
                         int(PredicateKind::AtLeast));
  if (isUnknown())
    return PredicateKind::Unknown;
  return isTrue() ? PredicateKind::True : PredicateKind::False;
}

Dim Predicate::getSubject() const { return Access::node(*this)->operands[0]; }

int64_t Predicate::getBound() const {
  return Access::node(*this)->operands[1].getConstant();
}

SmallVector<Predicate, 4> Predicate::getParts() const {
  assert(getKind() >= PredicateKind::And && "not a connective");
  SmallVector<Predicate, 4> parts;
  for (Dim operand : Access::node(*this)->operands)
    parts.push_back(Access::toPredicate(operand));
  return parts;
}

SmallVector<Predicate, 4> Predicate::getConjuncts() const {
  if (isTrue())
    return {};
  if (getKind() == PredicateKind::And)
    return getParts();
  return {*this};
}

static Predicate getPredicate(NodeKind kind, ArrayRef<Dim> operands) {
  Dim dim = getNode(kind, operands);
  const Node *node = Access::node(dim);
  if (node && node->assumed.lower == 1)
    return true;
  return Access::toPredicate(dim);
}

/// Whether `dim` is a constant or a chain of selects among constants, such as a
/// boolean that was cast to an integer.
static bool selectsConstants(Dim dim) {
  if (dim.getKind() != DimKind::Select)
    return dim.isConstant();
  ArrayRef<Dim> operands = dim.getOperands();
  return (operands[0].isConstant() || operands[1].isConstant()) &&
         llvm::all_of(operands, selectsConstants);
}

/// `condition ? ifTrue : ifFalse`.
static Predicate choose(Predicate condition, Predicate ifTrue,
                        Predicate ifFalse) {
  if (ifTrue.isTrue())
    return condition || ifFalse;
  if (ifFalse.isTrue())
    return !condition || ifTrue;
  return (condition && ifTrue) || (!condition && ifFalse);
}

/// `atom >= bound`, restated over the atom's operands where that is simpler.
static std::optional<Predicate> unwrapAtLeast(const Node *atom, int64_t bound) {
  ArrayRef<Dim> operands = atom->operands;
  if (int64_t divisor = getConstantDivisor(atom)) {
    if (Dim least = Dim(bound) * divisor; least.isConstant())
      return operands[0] >= least;
    return std::nullopt;
  }
  auto isNonNegative = [](Dim dim) { return dim.getBounds().lower >= 0; };
  switch (atom->kind) {
  case NodeKind::FloorDiv:
    if (bound == 0 && operands[1].getBounds().lower >= 1)
      return operands[0] >= 0;
    break;
  case NodeKind::Min:
    if (operands[1].isConstant())
      return operands[0] >= bound && operands[1] >= bound;
    break;
  case NodeKind::Max:
    if (operands[1].isConstant())
      return operands[0] >= bound || operands[1] >= bound;
    break;
  case NodeKind::Select:
    if (selectsConstants(Access::make(atom)))
      return choose(Access::toPredicate(operands[2]), operands[0] >= bound,
                    operands[1] >= bound);
    break;
  case NodeKind::Product:
    if (bound == 1 && llvm::all_of(operands, isNonNegative)) {
      Predicate all;
      for (Dim factor : operands)
        all = all && factor >= 1;
      return all;
    }
    break;
  default:
    break;
  }
  return std::nullopt;
}

/// Builds `subject >= bound` if `holds`, and otherwise its negation.
static Predicate compare(Dim subject, int64_t bound, bool holds) {
  if (!subject.isSymbolic() || bound == Interval::noLower)
    return Predicate::unknown();
  Interval bounds = subject.getBounds();
  if (bounds.lower >= bound)
    return holds;
  if (bounds.upper < bound)
    return !holds;
  if (auto unwrapped = unwrapAtLeast(Access::node(subject), bound))
    return holds ? *unwrapped : !*unwrapped;
  return holds ? getPredicate(NodeKind::AtLeast, {subject, bound})
               : getPredicate(NodeKind::AtMost, {subject, bound - 1});
}

Predicate Dim::atLeast(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return Predicate::unknown();
  Dim difference = lhs - rhs;
  if (std::optional<Wide> constant = Access::toWide(difference))
    return *constant >= 0;
  // An atom plus a constant is already in the normal form.
  if (const Node *atom = Access::node(difference);
      atom && atom->kind != NodeKind::Sum &&
      difference.number != Interval::noLower)
    return compare(Access::make(atom), -difference.number, true);
  if (!difference.isSymbolic()) {
    // The difference overflowed, but the bounds may still tell.
    Interval left = lhs.getBounds(), right = rhs.getBounds();
    if (left.lower >= right.upper && left.lower != Interval::noLower &&
        right.upper != Interval::noUpper)
      return true;
    return left.upper < right.lower ? false : Predicate::unknown();
  }
  Linear sum(difference);
  int64_t content = sum.getContent(), offset = std::exchange(sum.offset, 0);
  sum.divideTerms(content);
  if (content > 0)
    return compare(sum.toDim(), llvm::divideCeilSigned(-offset, content), true);
  int64_t most = llvm::divideFloorSigned(offset, -content);
  return most == Interval::noUpper ? true
                                   : compare(sum.toDim(), most + 1, false);
}

namespace {
/// Multiplies out products, which the normal form does not, to prove that `(H +
/// 1) * W` equals `H * W + W`.
class Expander {
public:
  /// The constant that `dim` multiplies out to, if it does so in few steps.
  std::optional<int64_t> expandToConstant(Dim dim) {
    expand({dim}, {}, 1);
    return steps < maxSteps ? total.asConstant() : std::nullopt;
  }

private:
  void expand(SmallVector<Dim, 8> pending, SmallVector<Dim, 8> atoms,
              Dim coefficient) {
    if (++steps >= maxSteps || coefficient.is(0))
      return;
    if (pending.empty()) {
      total += product(atoms) * coefficient;
      return;
    }
    Dim sum = pending.pop_back_val();
    expand(pending, atoms, coefficient * sum.getOffset());
    for (Dim::Term term : sum.getTerms()) {
      SmallVector<Dim, 8> nextPending = pending, nextAtoms = atoms;
      if (term.atom.getKind() == DimKind::Product)
        llvm::append_range(nextPending, term.atom.getOperands());
      else
        nextAtoms.push_back(term.atom);
      expand(nextPending, nextAtoms, coefficient * term.coefficient);
    }
  }

  static constexpr unsigned maxSteps = 512;
  unsigned steps = 0;
  Dim total;
};
} // namespace

/// `subject == bound` for a select, restated over its operands where that is
/// simpler.
static std::optional<Predicate> unwrapEqual(Dim subject, int64_t bound) {
  if (subject.getKind() != DimKind::Select || !isSmall(subject))
    return std::nullopt;
  Predicate condition = subject.getCondition();
  Dim ifTrue = subject.getOperands()[0], ifFalse = subject.getOperands()[1];
  if (selectsConstants(subject))
    return choose(condition, ifTrue == bound, ifFalse == bound);
  // The broadcast `select(b == 1, a, b)` is 1 if and only if both are 1.
  if (bound != 1)
    return std::nullopt;
  const Node *node = Access::node(subject);
  if (node->derivedEpoch != node->store->epoch) {
    node->derived = (ifFalse == 1).is(condition) ? condition && ifTrue == 1
                                                 : Predicate::unknown();
    node->derivedEpoch = node->store->epoch;
  }
  return node->derived.isUnknown() ? std::nullopt
                                   : std::optional(node->derived);
}

Predicate Dim::equal(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return Predicate::unknown();
  Dim difference = lhs - rhs;
  if (std::optional<Wide> constant = Access::toWide(difference))
    return *constant == 0;
  if (!difference.isSymbolic())
    return lhs >= rhs && lhs <= rhs;

  Linear sum(difference);
  int64_t content = sum.getContent(), offset = std::exchange(sum.offset, 0);
  if (offset % content)
    return false;
  sum.divideTerms(content);
  Dim subject = sum.toDim();
  int64_t bound = -offset / content;
  Interval bounds = subject.getBounds();
  if (bound < bounds.lower || bound > bounds.upper)
    return false;
  if (bounds.lower == bounds.upper)
    return true;
  if (!subject.isSymbolic())
    return Predicate::unknown();

  const Node *node = Access::node(subject);
  if (getConstantDivisor(node))
    return subject >= bound && subject <= bound;
  if (std::optional<Predicate> unwrapped = unwrapEqual(subject, bound))
    return *unwrapped;
  if (llvm::any_of(sum.terms, [](const Linear::Term &term) {
        return term.atom->kind == NodeKind::Product;
      })) {
    if (Factors factors(subject); bound == 0 && factors.parts.size() > 1) {
      Predicate any = false;
      for (Dim factor : factors.parts)
        any = any || factor == 0;
      return any;
    }
    if (sum.terms.size() > 1)
      if (auto constant = Expander().expandToConstant(subject))
        return *constant == bound;
  }
  if (const Node *unequal =
          Access::node(getNode(NodeKind::NotEqual, {subject, bound})))
    if (unequal->assumed.lower == 1)
      return false;
  return getPredicate(NodeKind::Equal, {subject, bound});
}

Predicate Predicate::operator!() const {
  switch (getKind()) {
  case PredicateKind::False:
  case PredicateKind::True:
    return isFalse();
  case PredicateKind::Unknown:
    return *this;
  case PredicateKind::AtLeast:
    return getSubject() < getBound();
  case PredicateKind::AtMost:
    return getSubject() > getBound();
  case PredicateKind::Equal: {
    Interval bounds = getSubject().getBounds();
    if (getBound() < bounds.lower || getBound() > bounds.upper)
      return true;
    if (getBound() == bounds.lower)
      return getSubject() > getBound();
    if (getBound() == bounds.upper && bounds.upper != Interval::noUpper)
      return getSubject() < getBound();
    return getPredicate(NodeKind::NotEqual, {getSubject(), getBound()});
  }
  case PredicateKind::NotEqual:
    return getSubject() == getBound();
  case PredicateKind::And:
  case PredicateKind::Or:
    // Cached, since shared parts would otherwise be negated many times.
    const Node *node = Access::node(*this);
    if (node->derivedEpoch != node->store->epoch) {
      SmallVector<Predicate, 4> parts = getParts();
      for (Predicate &part : parts)
        part = !part;
      node->derived = node->kind == NodeKind::And ? any(parts) : all(parts);
      node->derivedEpoch = node->store->epoch;
    }
    return node->derived;
  }
  llvm_unreachable("unknown kind of predicate");
}

/// Whether `lhs` implies `rhs`, for two comparisons of the same subject.
static bool implies(Predicate lhs, Predicate rhs) {
  PredicateKind from = lhs.getKind(), to = rhs.getKind();
  if (lhs.is(rhs))
    return true;
  if (from >= PredicateKind::NotEqual || to >= PredicateKind::And ||
      !lhs.getSubject().is(rhs.getSubject()))
    return false;
  bool boundsBelow = from != PredicateKind::AtMost;
  bool boundsAbove = from != PredicateKind::AtLeast;
  int64_t have = lhs.getBound(), want = rhs.getBound();
  if (to == PredicateKind::NotEqual)
    return (boundsBelow && have > want) || (boundsAbove && have < want);
  return (to == PredicateKind::AtLeast && boundsBelow && have >= want) ||
         (to == PredicateKind::AtMost && boundsAbove && have <= want);
}

Predicate Predicate::join(PredicateKind kind, ArrayRef<Predicate> parts) {
  bool isAnd = kind == PredicateKind::And, hasUnknown = false;
  SmallVector<Predicate, 4> flat;
  for (Predicate part : parts) {
    if (part.is(!isAnd))
      return part;
    hasUnknown |= part.isUnknown();
    if (part.getKind() == kind)
      llvm::append_range(flat, part.getParts());
    else if (part.isSymbolic())
      flat.push_back(part);
  }
  if (hasUnknown)
    return unknown();

  // Comparing all pairs is quadratic, so long lists are not simplified.
  constexpr size_t maxCompared = 16;
  auto makesRedundant = [&](Predicate kept, Predicate other) {
    return isAnd ? implies(kept, other) : implies(other, kept);
  };
  SmallVector<Predicate, 4> kept;
  for (Predicate part : flat) {
    if (flat.size() <= maxCompared) {
      if (part.getKind() < PredicateKind::And && !kept.empty()) {
        Predicate opposite = !part;
        if (opposite.isSymbolic() && llvm::any_of(kept, [&](Predicate other) {
              return makesRedundant(other, opposite);
            }))
          return !isAnd;
      }
      if (llvm::any_of(kept, [&](Predicate other) {
            return makesRedundant(other, part);
          }))
        continue;
      // A part takes the position of the first part that it makes redundant. In
      // `W >= 1 and H mod W == 0 and W >= 2`, the test of `W` must stay ahead
      // of the division.
      auto isSubsumed = [&](Predicate other) {
        return makesRedundant(part, other);
      };
      if (auto *first = llvm::find_if(kept, isSubsumed); first != kept.end()) {
        *first = part;
        kept.erase(std::remove_if(first + 1, kept.end(), isSubsumed),
                   kept.end());
        continue;
      }
    }
    kept.push_back(part);
  }
  if (kept.size() <= 1)
    return kept.empty() ? Predicate(isAnd) : kept.front();
  SmallVector<Dim, 4> operands;
  for (Predicate part : kept)
    operands.push_back(part.value);
  return getPredicate(isAnd ? NodeKind::And : NodeKind::Or, operands);
}
