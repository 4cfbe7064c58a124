//===- Arithmetic.cpp - Building expressions in normal form ---------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

/// The result of an operation if an operand is unknown or has overflowed.
static std::optional<Dim> propagateLoss(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return Dim::unknown();
  if (lhs.fits() && rhs.fits())
    return std::nullopt;
  if (lhs.isSymbolic() || rhs.isSymbolic())
    return Dim::unknown();
  if (Access::isOverflow(lhs) || Access::isOverflow(rhs))
    return Access::overflow();
  return std::nullopt;
}

Dim Dim::addScaled(Dim lhs, Dim rhs, int64_t factor) {
  if (factor == 1 && lhs.isConstant())
    std::swap(lhs, rhs);
  if (lhs.isSymbolic() && rhs.isConstant()) {
    Wide offset = Wide(rhs.number) * factor + lhs.number;
    bool fits = offset > Interval::noLower && offset <= Interval::noUpper;
    return fits ? Dim(int64_t(offset), lhs.tag) : unknown();
  }
  if (std::optional<Dim> lost = propagateLoss(lhs, rhs))
    return *lost;
  if (!lhs.isSymbolic() && !rhs.isSymbolic())
    return Access::fromWide(*Access::toWide(lhs) +
                            *Access::toWide(rhs) * factor);
  // The common case: two sizes that differ only by a constant.
  if (int64_t difference;
      factor == -1 && lhs.tag == rhs.tag &&
      !llvm::SubOverflow(lhs.number, rhs.number, difference))
    return difference;
  Linear sum;
  sum.add(rhs, factor);
  sum.add(lhs, 1);
  return sum.toDim();
}

Dim Dim::multiply(Dim lhs, Dim rhs) {
  if (lhs.is(0) || rhs.is(0))
    return 0;
  if (lhs.is(1) || rhs.is(1))
    return lhs.is(1) ? rhs : lhs;
  if (std::optional<Dim> lost = propagateLoss(lhs, rhs))
    return *lost;
  if (!lhs.isSymbolic() && !rhs.isSymbolic()) {
    Wide result;
    if (__builtin_mul_overflow(*Access::toWide(lhs), *Access::toWide(rhs),
                               &result))
      return Access::overflow();
    return Access::fromWide(result);
  }
  if (lhs.isConstant())
    std::swap(lhs, rhs);
  if (rhs.isConstant()) {
    Linear sum;
    sum.add(lhs, rhs.number);
    return sum.toDim();
  }
  Factors factors(lhs), others(rhs);
  llvm::append_range(factors.parts, others.parts);
  return factors.toDim() * others.constant;
}

/// Replaces an expression that can have only one value by that value.
static Dim collapse(Dim dim) {
  Interval bounds = dim.getBounds();
  return dim.isSymbolic() && bounds.lower == bounds.upper ? bounds.lower : dim;
}

/// The node of `dim` if that is `max(x, c) + d`, for constants `c` and `d`.
static const Node *matchClamp(Dim dim) {
  const Node *node = Access::node(dim);
  return node && node->kind == NodeKind::Max && node->operands[1].isConstant()
             ? node
             : nullptr;
}

static Dim divideByConstant(Dim dividend, int64_t divisor) {
  // Moving the `max` outwards lets the divisions of consecutive pools merge.
  if (const Node *clamp = matchClamp(dividend))
    return max(floorDiv(clamp->operands[0] + dividend.getOffset(), divisor),
               floorDiv(clamp->operands[1] + dividend.getOffset(), divisor));
  Linear whole, rest(dividend);
  llvm::erase_if(rest.terms, [&](const Linear::Term &term) {
    if (term.coefficient % divisor)
      return false;
    whole.terms.push_back({term.coefficient / divisor, term.atom});
    return true;
  });
  if (rest.terms.empty())
    return whole.toDim() + floorDiv(rest.offset, divisor);

  int64_t content = rest.getContent();
  if (content < 0)
    return whole.toDim() - floorDiv(divisor - 1 - rest.toDim(), divisor);
  int64_t common = std::gcd(content, divisor);
  rest.divideTerms(common);
  divisor /= common;
  rest.offset = llvm::divideFloorSigned(rest.offset, common);
  whole.offset = llvm::divideFloorSigned(rest.offset, divisor);
  rest.offset = llvm::mod(rest.offset, divisor);

  // (x floordiv e + y) floordiv d is (x + e * y) floordiv (e * d).
  for (auto [position, term] : llvm::enumerate(rest.terms)) {
    int64_t inner = getConstantDivisor(term.atom), merged;
    if (!inner || std::abs(term.coefficient) != 1 ||
        llvm::MulOverflow(inner, divisor, merged))
      continue;
    Linear numerator = rest;
    numerator.take(position);
    numerator.scale(inner);
    numerator.add(term.atom->operands[0], term.coefficient);
    numerator.add(inner - 1, term.coefficient < 0);
    if (!numerator.lost)
      return whole.toDim() + floorDiv(numerator.toDim(), merged);
  }
  return whole.toDim() +
         collapse(getNode(NodeKind::FloorDiv, {rest.toDim(), divisor}));
}

static Dim divideByExpression(Dim dividend, Dim divisor) {
  if (dividend.is(0))
    return 0;
  if (dividend.is(Interval::noLower))
    return getNode(NodeKind::FloorDiv, {dividend, divisor});
  Factors above(dividend), below(divisor);
  llvm::erase_if(below.parts,
                 [&](Dim part) { return eraseFactor(above.parts, part); });
  int64_t common = std::gcd(above.constant, below.constant);
  above.constant /= common;
  below.constant /= common;
  if (below.parts.empty())
    return floorDiv(above.toDim(), below.constant);
  return collapse(getNode(NodeKind::FloorDiv, {above.toDim(), below.toDim()}));
}

Dim Dim::divide(Dim lhs, Dim rhs) {
  if (rhs.is(0))
    return unknown();
  if (std::optional<Dim> lost = propagateLoss(lhs, rhs))
    return lhs.is(0) ? lhs : *lost;
  if (!lhs.isSymbolic() && !rhs.isSymbolic())
    return Access::fromWide(
        floorDivWide(*Access::toWide(lhs), *Access::toWide(rhs)));
  if (rhs.isSymbolic())
    return divideByExpression(lhs, rhs);
  if (rhs.number < 0)
    return floorDiv(-lhs, -rhs);
  return divideByConstant(lhs, rhs.number);
}

Dim shapecalc::ceilDiv(Dim lhs, Dim rhs) {
  if (rhs.isSymbolic() && (rhs >= 1).isTrue())
    return floorDiv(lhs - 1, rhs) + 1;
  return -floorDiv(-lhs, rhs);
}

Dim shapecalc::truncDiv(Dim lhs, Dim rhs) {
  Predicate sameSign = (lhs >= 0 && rhs >= 0) || (lhs <= 0 && rhs <= 0);
  if ((rhs >= 0).isTrue())
    sameSign = lhs >= 0;
  return select(sameSign, floorDiv(lhs, rhs), ceilDiv(lhs, rhs));
}

/// `Min` or `Max`.
static Dim getExtreme(NodeKind kind, Dim lhs, Dim rhs) {
  bool wantsLeast = kind == NodeKind::Min;
  if (std::optional<Dim> lost = propagateLoss(lhs, rhs))
    return *lost;
  if (rhs.isSymbolic() &&
      (!lhs.isSymbolic() || Access::node(rhs)->id < Access::node(lhs)->id))
    std::swap(lhs, rhs);

  if ((lhs <= rhs).isTrue())
    return wantsLeast ? lhs : rhs;
  if ((lhs >= rhs).isTrue())
    return wantsLeast ? rhs : lhs;

  if (const Node *clamp = matchClamp(lhs);
      clamp && !wantsLeast && rhs.isConstant())
    return max(clamp->operands[0] + lhs.getOffset(),
               max(clamp->operands[1] + lhs.getOffset(), rhs));

  // Exporters write a number near either end of `int64_t` to mean "no limit",
  // as in the end of a slice. Assume that no real size is beyond it.
  constexpr int64_t noLimit = Interval::noUpper - (int64_t(1) << 32);
  Wide lead = Wide(lhs.getOffset()) - rhs.getOffset();
  if (lead <= -noLimit || lead >= noLimit)
    return wantsLeast == (lead < 0) ? lhs : rhs;
  return collapse(getNode(kind, {lhs, rhs}));
}

Dim shapecalc::min(Dim lhs, Dim rhs) {
  return getExtreme(NodeKind::Min, lhs, rhs);
}

Dim shapecalc::max(Dim lhs, Dim rhs) {
  return getExtreme(NodeKind::Max, lhs, rhs);
}

Dim shapecalc::select(Predicate condition, Dim ifTrue, Dim ifFalse) {
  if (condition.isTrue() || ifTrue.is(ifFalse))
    return ifTrue;
  if (condition.isFalse())
    return ifFalse;
  if (condition.isUnknown())
    return Dim::unknown();
  PredicateKind kind = condition.getKind();
  if (kind == PredicateKind::NotEqual)
    return select(!condition, ifFalse, ifTrue);

  if (ifTrue.getKind() == DimKind::Select &&
      ifTrue.getCondition().is(condition))
    return select(condition, ifTrue.getOperands()[0], ifFalse);
  if (ifFalse.getKind() == DimKind::Select &&
      ifFalse.getCondition().is(condition))
    return select(condition, ifTrue, ifFalse.getOperands()[1]);
  if (kind == PredicateKind::Equal && (ifTrue == ifFalse).is(condition))
    return ifFalse;
  // A broadcast is `select(b == 1, a, b)`. That is `b` if `a` is 1 whenever `b`
  // is, as when `b` is already a broadcast of `a`.
  if (isSmall(ifTrue) && isSmall(ifFalse) && ifFalse.isSymbolic() &&
      (ifFalse == 1).is(condition) && (condition && ifTrue == 1).is(condition))
    return ifFalse;
  return getNode(NodeKind::Select, {ifTrue, ifFalse, Access::toDim(condition)});
}

/// Finds a fraction with a small denominator such that `floor(n * scale)` in
/// `double` equals the exact `floor(n * fraction)`.
static std::optional<std::pair<int64_t, int64_t>> findFraction(double scale) {
  constexpr int64_t maxDenominator = 1024;
  constexpr double maxScale = 0x1p20, halfUlp = 0x1p-54;
  if (scale > maxScale)
    return std::nullopt;
  for (int64_t below = 1; below <= maxDenominator; ++below) {
    double above = std::round(scale * double(below));
    if (above == 0 || above / double(below) != scale)
      continue;
    // If `scale` is slightly below the fraction, a product that should be an
    // integer may come out just below it, and its floor be one too low. The
    // error must be small enough for the product to round back up. It is for
    // 0.3, but not for 0.7.
    if (std::fma(scale, double(below), -above) < -above * halfUlp)
      return std::nullopt;
    return std::pair(int64_t(above), below);
  }
  return std::nullopt;
}

Dim shapecalc::floorScale(Dim size, double scale) {
  if (auto fraction = findFraction(scale))
    return floorDiv(size * fraction->first, fraction->second);
  if (size.isSymbolic())
    return getNode(NodeKind::Scale, {size, llvm::bit_cast<int64_t>(scale)});
  if (!size.isConstant())
    return size;
  double scaled = std::floor(double(size.getConstant()) * scale);
  return std::abs(scaled) < 0x1p63 ? Dim(int64_t(scaled)) : Access::overflow();
}

Dim shapecalc::product(ArrayRef<Dim> factors) {
  if (llvm::count_if(factors, std::mem_fn(&Dim::isSymbolic)) <= 1)
    return std::accumulate(factors.begin(), factors.end(), Dim(1),
                           std::multiplies());

  // Multiplying one by one would build a node for each partial product.
  Factors all(1);
  Dim constant = 1;
  for (Dim factor : factors) {
    if (!factor.isSymbolic()) {
      constant *= factor;
    } else if (matchNode(factor, NodeKind::Symbol)) {
      all.parts.push_back(factor);
    } else {
      Factors own(factor);
      llvm::append_range(all.parts, own.parts);
      constant *= own.constant;
    }
  }
  return all.toDim() * constant;
}
