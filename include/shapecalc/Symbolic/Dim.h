//===- Dim.h - Sizes as constants or expressions --------------------------===//
//
// Shape rules compute with `Dim` and state conditions with `Predicate`. Both
// are two words. Constants need no context, allocation or lookup; expressions
// are uniqued in a `DimContext` and kept in a normal form.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_SYMBOLIC_DIM_H
#define SHAPECALC_SYMBOLIC_DIM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MathExtras.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace mlir::shapecalc {
class Predicate;
namespace detail {
struct Node;
struct Access;
} // namespace detail

/// A closed interval. The ends of `int64_t` stand for "unbounded".
struct Interval {
  static constexpr int64_t noLower = std::numeric_limits<int64_t>::min();
  static constexpr int64_t noUpper = std::numeric_limits<int64_t>::max();
  int64_t lower = noLower;
  int64_t upper = noUpper;
};

enum class DimKind : uint8_t {
  Constant,
  /// Nothing is known, or a constant is beyond `int64_t`.
  Unknown,
  Symbol,
  /// `getOffset()` plus the sum of `getTerms()`.
  Sum,
  Product,
  FloorDiv,
  Min,
  Max,
  /// `getCondition()` picks one of two operands.
  Select,
  /// The floor of one operand times `getScale()`, multiplied in `double`.
  Scale,
};

/// An integer that is a constant, an expression over symbols, or unknown.
///
/// Arithmetic never wraps. Constants stay exact up to 2^126, so `a * b / c` is
/// right even if `a * b` overflows `int64_t`. `fits()` says whether a result is
/// back within `int64_t`.
class Dim {
public:
  struct Term;

  constexpr Dim() = default;
  constexpr Dim(int64_t value) : number(value) {}
  static constexpr Dim unknown() { return Dim(0, unknownTag); }

  bool isConstant() const { return tag == 0; }
  bool isUnknown() const { return tag == unknownTag; }
  bool isSymbolic() const { return tag > overflowTag && !(tag & 1); }
  /// False for a constant beyond `int64_t`.
  bool fits() const { return !(tag & 1) && tag != overflowTag; }

  int64_t getConstant() const {
    assert(isConstant() && "not a constant");
    return number;
  }
  std::optional<int64_t> asConstant() const {
    return isConstant() ? std::optional(number) : std::nullopt;
  }

  /// Whether both are the same constant or the same expression. `==` builds a
  /// predicate instead.
  bool is(Dim other) const {
    return number == other.number && tag == other.tag && !isUnknown();
  }

  /// Bounds that hold under the assumptions of the context.
  Interval getBounds() const;

  /// The one symbol that this depends on, if there is just one.
  std::optional<Dim> getSoleSymbol() const;
  /// Whether this is unknown, or depends on a symbol from `createOpaque`.
  bool isOpaque() const;
  /// The number of operations when written out, saturating.
  unsigned getTreeSize() const;

  DimKind getKind() const;
  /// A `Dim` is `getOffset()` plus the sum of `getTerms()`. An atom, which is
  /// any expression but a sum, is its own single term.
  int64_t getOffset() const { return number; }
  SmallVector<Term, 4> getTerms() const;
  ArrayRef<Dim> getOperands() const;
  Predicate getCondition() const;
  double getScale() const;
  StringRef getName() const;

  /// Prints in the grammar of reports, or `?` if that can't express it.
  void print(raw_ostream &os) const;
  std::string str() const;

  friend Dim operator+(Dim lhs, Dim rhs) {
    int64_t sum;
    if (LLVM_LIKELY(areConstant(lhs, rhs) &&
                    !llvm::AddOverflow(lhs.number, rhs.number, sum)))
      return sum;
    return addScaled(lhs, rhs, 1);
  }
  friend Dim operator-(Dim lhs, Dim rhs) {
    int64_t difference;
    if (LLVM_LIKELY(areConstant(lhs, rhs) &&
                    !llvm::SubOverflow(lhs.number, rhs.number, difference)))
      return difference;
    return addScaled(lhs, rhs, -1);
  }
  friend Dim operator*(Dim lhs, Dim rhs) {
    int64_t product;
    if (LLVM_LIKELY(areConstant(lhs, rhs) &&
                    !llvm::MulOverflow(lhs.number, rhs.number, product)))
      return product;
    return multiply(lhs, rhs);
  }
  Dim operator-() const { return Dim() - *this; }
  Dim &operator+=(Dim other) { return *this = *this + other; }
  Dim &operator-=(Dim other) { return *this = *this - other; }
  Dim &operator*=(Dim other) { return *this = *this * other; }

  friend Dim floorDiv(Dim lhs, Dim rhs);
  friend Predicate operator>=(Dim lhs, Dim rhs);
  friend Predicate operator==(Dim lhs, Dim rhs);

private:
  friend struct detail::Access;
  friend struct llvm::DenseMapInfo<Dim>;
  static constexpr uintptr_t unknownTag = 2, overflowTag = 4;

  constexpr Dim(int64_t number, uintptr_t tag) : number(number), tag(tag) {}
  static bool areConstant(Dim lhs, Dim rhs) { return !(lhs.tag | rhs.tag); }
  static Dim addScaled(Dim lhs, Dim rhs, int64_t factor);
  static Dim multiply(Dim lhs, Dim rhs);
  static Dim divide(Dim lhs, Dim rhs);
  static Predicate atLeast(Dim lhs, Dim rhs);
  static Predicate equal(Dim lhs, Dim rhs);

  // The value is `number` plus the node that `tag` points to, if any. For a
  // constant beyond `int64_t`, `tag` is odd and holds the high bits.
  int64_t number = 0;
  uintptr_t tag = 0;
};

struct Dim::Term {
  int64_t coefficient;
  Dim atom;
};

enum class PredicateKind : uint8_t {
  False,
  True,
  Unknown,
  /// `getSubject()` compared with `getBound()`.
  AtLeast,
  AtMost,
  Equal,
  NotEqual,
  And,
  Or,
};

/// A truth value that is a constant, a formula over `Dim`s, or unknown.
class Predicate {
public:
  constexpr Predicate(bool holds = true) : value(holds) {}
  /// A message that is passed in a condition's place must not count as true.
  template <typename T> Predicate(T *) = delete;
  static constexpr Predicate unknown() { return Predicate(Dim::unknown()); }

  bool isTrue() const { return value.is(1); }
  bool isFalse() const { return value.is(0); }
  bool isUnknown() const { return value.isUnknown(); }
  bool isSymbolic() const { return value.isSymbolic(); }
  bool is(Predicate other) const { return value.is(other.value); }

  std::optional<Dim> getSoleSymbol() const { return value.getSoleSymbol(); }
  bool isOpaque() const { return value.isOpaque(); }
  unsigned getTreeSize() const { return value.getTreeSize(); }

  PredicateKind getKind() const;
  Dim getSubject() const;
  int64_t getBound() const;
  /// The operands of `And` and `Or`.
  SmallVector<Predicate, 4> getParts() const;
  /// The operands of `And`, nothing for true, and otherwise this.
  SmallVector<Predicate, 4> getConjuncts() const;

  /// Whether `print` can write this in the grammar of reports.
  bool isPrintable() const;
  void print(raw_ostream &os) const;
  std::string str() const;

  friend Predicate operator&&(Predicate lhs, Predicate rhs) {
    if (LLVM_LIKELY(lhs.isTrue()))
      return rhs;
    return join(PredicateKind::And, {lhs, rhs});
  }
  friend Predicate operator||(Predicate lhs, Predicate rhs) {
    if (LLVM_LIKELY(lhs.isTrue()))
      return lhs;
    return join(PredicateKind::Or, {lhs, rhs});
  }
  Predicate operator!() const;

  static Predicate all(ArrayRef<Predicate> parts) {
    return join(PredicateKind::And, parts);
  }
  static Predicate any(ArrayRef<Predicate> parts) {
    return join(PredicateKind::Or, parts);
  }

private:
  friend struct detail::Access;
  friend struct llvm::DenseMapInfo<Predicate>;
  constexpr explicit Predicate(Dim value) : value(value) {}
  static Predicate join(PredicateKind kind, ArrayRef<Predicate> parts);

  Dim value;
};

/// Rounds towards negative infinity. Dividing by 0 gives unknown, and an
/// expression may be simplified as if its divisor were not 0.
inline Dim floorDiv(Dim lhs, Dim rhs) {
  if (LLVM_LIKELY(rhs.is(1)))
    return lhs;
  if (LLVM_LIKELY(Dim::areConstant(lhs, rhs) && rhs.number > 0))
    return llvm::divideFloorSigned(lhs.number, rhs.number);
  return Dim::divide(lhs, rhs);
}

inline Predicate operator>=(Dim lhs, Dim rhs) {
  if (LLVM_LIKELY(Dim::areConstant(lhs, rhs)))
    return lhs.number >= rhs.number;
  return Dim::atLeast(lhs, rhs);
}
inline Predicate operator==(Dim lhs, Dim rhs) {
  if (LLVM_LIKELY(Dim::areConstant(lhs, rhs)))
    return lhs.number == rhs.number;
  return Dim::equal(lhs, rhs);
}
inline Predicate operator<=(Dim lhs, Dim rhs) { return rhs >= lhs; }
inline Predicate operator>(Dim lhs, Dim rhs) { return lhs >= rhs + 1; }
inline Predicate operator<(Dim lhs, Dim rhs) { return rhs > lhs; }
inline Predicate operator!=(Dim lhs, Dim rhs) { return !(lhs == rhs); }

/// Rounds towards positive infinity.
Dim ceilDiv(Dim lhs, Dim rhs);
/// Rounds towards zero, as C does.
Dim truncDiv(Dim lhs, Dim rhs);
/// The remainder of `floorDiv`, which has the sign of `rhs`.
inline Dim mod(Dim lhs, Dim rhs) {
  return rhs.is(1) ? Dim() : lhs - rhs * floorDiv(lhs, rhs);
}
Dim min(Dim lhs, Dim rhs);
Dim max(Dim lhs, Dim rhs);
Dim select(Predicate condition, Dim ifTrue, Dim ifFalse);
/// `floor(size * scale)` as `double` arithmetic gives it, for `size >= 0` and
/// a finite `scale > 0`.
Dim floorScale(Dim size, double scale);
Dim product(ArrayRef<Dim> factors);

/// A multiple of `mod(dividend, divisor)` within a sum.
struct Remainder {
  int64_t coefficient;
  Dim dividend;
  int64_t divisor;
  /// The sum without it.
  Dim rest;
};
/// The normal form stores `a mod d` as `a - d * (a floordiv d)`. This matches
/// that pattern.
std::optional<Remainder> matchRemainder(Dim sum);

/// The symbols that occur, oldest first.
SmallVector<Dim> getSymbols(Dim dim);
SmallVector<Dim> getSymbols(Predicate predicate);

inline raw_ostream &operator<<(raw_ostream &os, Dim dim) {
  dim.print(os);
  return os;
}
inline raw_ostream &operator<<(raw_ostream &os, Predicate predicate) {
  predicate.print(os);
  return os;
}
} // namespace mlir::shapecalc

template <> struct llvm::DenseMapInfo<mlir::shapecalc::Dim> {
  using Dim = mlir::shapecalc::Dim;
  static Dim getEmptyKey() { return Dim(1, Dim::unknownTag); }
  static Dim getTombstoneKey() { return Dim(2, Dim::unknownTag); }
  static unsigned getHashValue(Dim dim) {
    return densemap::detail::mix(dim.tag * 31 + uint64_t(dim.number));
  }
  static bool isEqual(Dim lhs, Dim rhs) {
    return lhs.number == rhs.number && lhs.tag == rhs.tag;
  }
};

template <> struct llvm::DenseMapInfo<mlir::shapecalc::Predicate> {
  using Predicate = mlir::shapecalc::Predicate;
  using Info = DenseMapInfo<mlir::shapecalc::Dim>;
  static Predicate getEmptyKey() { return Predicate(Info::getEmptyKey()); }
  static Predicate getTombstoneKey() {
    return Predicate(Info::getTombstoneKey());
  }
  static unsigned getHashValue(Predicate predicate) {
    return Info::getHashValue(predicate.value);
  }
  static bool isEqual(Predicate lhs, Predicate rhs) {
    return Info::isEqual(lhs.value, rhs.value);
  }
};

#endif // SHAPECALC_SYMBOLIC_DIM_H
