//===- Bounds.cpp - Bounds of expressions ---------------------------------===//
//
// Plain interval arithmetic can't see that `H - 2 * (H floordiv 2)` is 0 or 1.
// So a sum is also bounded with `H floordiv 2` replaced by `(H - r) / 2`, for a
// remainder `r` from 0 to 1, which lets `H` cancel. A `min`, `max` or `select`
// in a sum is likewise replaced by each of its operands in turn.
//
//===----------------------------------------------------------------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

/// Stands for an unbounded end, and exceeds every product of two others.
static constexpr Wide infinity = Wide(1) << 126;

static Wide widen(int64_t end) {
  if (end == Interval::noLower)
    return -infinity;
  return end == Interval::noUpper ? infinity : end;
}

/// Rounds outwards to what an `Interval` can hold.
static Interval narrow(Wide lower, Wide upper) {
  return {int64_t(std::clamp<Wide>(lower, Interval::noLower,
                                   Interval::noUpper - 1)),
          int64_t(std::clamp<Wide>(upper, Interval::noLower + 1,
                                   Interval::noUpper))};
}

static Interval exactly(int64_t value) { return narrow(value, value); }

static Interval intersect(Interval lhs, Interval rhs) {
  return {std::max(lhs.lower, rhs.lower), std::min(lhs.upper, rhs.upper)};
}

static Interval add(Interval lhs, Interval rhs) {
  auto addEnds = [](int64_t left, int64_t right) {
    return std::min(widen(left), infinity - 1) + widen(right);
  };
  return narrow(addEnds(lhs.lower, rhs.lower), addEnds(lhs.upper, rhs.upper));
}

static Interval multiply(Interval lhs, Interval rhs) {
  Wide lower = infinity, upper = -infinity;
  for (Wide left : {widen(lhs.lower), widen(lhs.upper)}) {
    for (Wide right : {widen(rhs.lower), widen(rhs.upper)}) {
      Wide corner;
      if (__builtin_mul_overflow(left, right, &corner))
        corner = (left < 0) == (right < 0) ? infinity : -infinity;
      lower = std::min(lower, corner);
      upper = std::max(upper, corner);
    }
  }
  return narrow(lower, upper);
}

static Interval floorDivide(Interval dividend, Interval divisor) {
  if (divisor.lower < 1)
    return dividend.lower >= 0 && divisor.lower == 0
               ? Interval{0, dividend.upper}
               : Interval();
  Wide lower = widen(dividend.lower), upper = widen(dividend.upper);
  return narrow(
      floorDivWide(lower, lower < 0 ? divisor.lower : widen(divisor.upper)),
      floorDivWide(upper, upper < 0 ? widen(divisor.upper) : divisor.lower));
}

static Interval combineCases(NodeKind kind, Interval lhs, Interval rhs) {
  return {kind == NodeKind::Max ? std::max(lhs.lower, rhs.lower)
                                : std::min(lhs.lower, rhs.lower),
          kind == NodeKind::Min ? std::min(lhs.upper, rhs.upper)
                                : std::max(lhs.upper, rhs.upper)};
}

static Interval boundTermByTerm(const Linear &sum) {
  Interval total = exactly(sum.offset);
  for (const Linear::Term &term : sum.terms)
    total = add(total,
                multiply(computeBounds(term.atom), exactly(term.coefficient)));
  return total;
}

static Interval boundSum(Linear sum, unsigned caseSplits) {
  if (sum.lost)
    return {};
  Interval best = boundTermByTerm(sum);
  // Invariant: the original sum times `scale` is within `sum + slack`.
  int64_t scale = 1;
  Interval slack = {0, 0};
  auto improve = [&](Interval scaled) {
    scaled = add(scaled, slack);
    best = intersect(best, narrow(-floorDivWide(-widen(scaled.lower), scale),
                                  floorDivWide(widen(scaled.upper), scale)));
  };

  // Each step eliminates one term, so the terms of a longer sum seldom cancel.
  constexpr unsigned maxSteps = 16;
  if (sum.terms.size() > maxSteps)
    return best;
  for (unsigned step = 0; step < maxSteps && sum.terms.size() > 1; ++step) {
    auto newest =
        llvm::find_if(llvm::reverse(sum.terms), [&](const Linear::Term &term) {
          return getConstantDivisor(term.atom) ||
                 (caseSplits && isChoice(term.atom->kind));
        });
    if (newest == sum.terms.rend())
      break;
    auto [coefficient, atom] = sum.take(&*newest - sum.terms.begin());

    if (isChoice(atom->kind)) {
      Linear other = sum;
      sum.add(atom->operands[0], coefficient);
      other.add(atom->operands[1], coefficient);
      NodeKind kind = atom->kind;
      if (coefficient < 0 && kind != NodeKind::Select)
        kind = kind == NodeKind::Min ? NodeKind::Max : NodeKind::Min;
      improve(combineCases(kind, boundSum(sum, caseSplits - 1),
                           boundSum(other, caseSplits - 1)));
      break;
    }

    int64_t divisor = getConstantDivisor(atom);
    int64_t common = std::gcd(coefficient, divisor), factor = divisor / common;
    sum.scale(factor);
    sum.add(atom->operands[0], coefficient / common);
    if (sum.lost || llvm::MulOverflow(scale, factor, scale))
      break;
    slack = add(multiply(slack, exactly(factor)),
                multiply({0, divisor - 1}, exactly(-coefficient / common)));
    improve(boundTermByTerm(sum));
  }
  return best;
}

static Interval boundByStructure(const Node *node) {
  constexpr unsigned maxCaseSplits = 4;
  ArrayRef<Dim> operands = node->operands;
  switch (node->kind) {
  case NodeKind::Symbol:
    return llvm::cast<SymbolNode>(node)->declared;
  case NodeKind::Sum:
    return boundSum(Linear(Access::make(node)), maxCaseSplits);
  case NodeKind::Product: {
    Interval total = {1, 1};
    for (Dim factor : operands)
      total = multiply(total, factor.getBounds());
    return total;
  }
  case NodeKind::FloorDiv:
    return floorDivide(operands[0].getBounds(), operands[1].getBounds());
  case NodeKind::Scale: {
    Interval size = operands[0].getBounds();
    auto scale = llvm::bit_cast<double>(operands[1].getConstant());
    Dim least = floorScale(std::max<int64_t>(size.lower, 0), scale);
    Dim most = size.upper == Interval::noUpper ? Dim::unknown()
                                               : floorScale(size.upper, scale);
    return {least.asConstant().value_or(0),
            most.asConstant().value_or(Interval::noUpper)};
  }
  default:
    return combineCases(node->kind, operands[0].getBounds(),
                        operands[1].getBounds());
  }
}

Interval shapecalc::detail::computeBounds(const Node *node) {
  if (node->cachedEpoch != node->store->epoch) {
    node->cached = intersect(boundByStructure(node), node->assumed);
    node->cachedEpoch = node->store->epoch;
  }
  // Conflicting assumptions can put the lower bound above the upper. Any bounds
  // are then valid, and callers rely on `lower <= upper`.
  return {node->cached.lower, std::max(node->cached.lower, node->cached.upper)};
}

Interval Dim::getBounds() const {
  if (const Node *node = Access::node(*this))
    return number ? add(computeBounds(node), exactly(number))
                  : computeBounds(node);
  std::optional<Wide> constant = Access::toWide(*this);
  return constant ? narrow(*constant, *constant) : Interval();
}
