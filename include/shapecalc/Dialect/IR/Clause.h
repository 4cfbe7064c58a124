//===- Clause.h - What follows an op's operands ---------------------------===//

#ifndef SHAPECALC_DIALECT_IR_CLAUSE_H
#define SHAPECALC_DIALECT_IR_CLAUSE_H

#include "mlir/IR/Attributes.h"
#include "llvm/ADT/bit.h"

namespace mlir::shapecalc {
enum class Clause : uint8_t {
#define SHAPECALC_CLAUSE(enumerator, keyword, syntax) enumerator,
#include "shapecalc/Dialect/IR/Clauses.def"
};

/// The word that some ops have before their operands.
enum class Kind : uint8_t {
  None,
#define SHAPECALC_KIND(enumerator, keyword) enumerator,
#include "shapecalc/Dialect/IR/Clauses.def"
};

StringRef getKeyword(Clause clause);
StringRef getKeyword(Kind kind);

/// A set of the values of an enum that has at most 64.
template <typename Enum> class EnumSet {
public:
  constexpr EnumSet(std::initializer_list<Enum> members = {}) {
    for (Enum member : members)
      bits |= getBit(member);
  }
  static constexpr EnumSet all() { return EnumSet(~uint64_t(0)); }

  bool empty() const { return !bits; }
  bool contains(Enum member) const { return bits & getBit(member); }
  /// The number of members before `member`.
  unsigned getRankOf(Enum member) const {
    return llvm::popcount(bits & (getBit(member) - 1));
  }
  SmallVector<Enum> getMembers() const {
    SmallVector<Enum> members;
    for (uint64_t rest = bits; rest; rest &= rest - 1)
      members.push_back(Enum(llvm::countr_zero(rest)));
    return members;
  }

  constexpr EnumSet operator|(EnumSet other) const {
    return EnumSet(bits | other.bits);
  }
  constexpr EnumSet operator&(EnumSet other) const {
    return EnumSet(bits & other.bits);
  }
  constexpr EnumSet operator-(EnumSet other) const {
    return EnumSet(bits & ~other.bits);
  }

private:
  constexpr explicit EnumSet(uint64_t bits) : bits(bits) {}
  static constexpr uint64_t getBit(Enum member) {
    return uint64_t(1) << unsigned(member);
  }

  uint64_t bits = 0;
};
using ClauseSet = EnumSet<Clause>;

/// One way to write an op, as its TableGen record states it.
struct OpForm {
  EnumSet<Kind> kinds;
  unsigned minTensors, maxTensors;
  ClauseSet required, optional;
};

/// An integer, or else the position of an operand among the `index` ones.
struct ClauseEntry {
  bool operator==(ClauseEntry other) const {
    return number == other.number && isValue == other.isValue;
  }

  int64_t number;
  bool isValue = false;
};

/// A clause with what follows its keyword. Integers, lists of them and words
/// are entries, where `padding` has a low and a high one for each axis. Text,
/// floats and types are an attribute.
struct ClauseValue {
  bool operator==(const ClauseValue &other) const {
    return clause == other.clause && entries == other.entries &&
           attribute == other.attribute;
  }

  Clause clause;
  ArrayRef<ClauseEntry> entries;
  Attribute attribute;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_IR_CLAUSE_H
