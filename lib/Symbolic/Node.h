//===- Node.h - The representation of expressions -------------------------===//
//
// Expressions are uniqued, so two that are equal must be built in the same form
// to be recognised. The functions that build nodes keep these invariants:
//  - A sum has atoms as its terms, oldest first. An atom is any node but a sum.
//    The constant is kept in the `Dim`, so `H + 1` and `H + 2` share a node.
//  - A product is not multiplied out, so that a division can cancel a factor.
//    Each factor is primitive: its coefficients have no common divisor, and the
//    first is positive. `(2 * H + 2) * W` is `2 * ((H + 1) * W)`.
//  - In a division by a constant, the dividend's constant is below the divisor,
//    and nested divisions are merged: `((H + 5) floordiv 2) floordiv 2` is
//    `(H + 1) floordiv 4 + 1`.
//  - A comparison has a primitive sum on the left and a constant on the right:
//    `2 * H + 1 > 6` is `H >= 3`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_NODE_H
#define SHAPECALC_LIB_SYMBOLIC_NODE_H

#include "shapecalc/Support/UniqueTable.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Casting.h"

namespace mlir::shapecalc::detail {
using Wide = __int128;

/// The kinds of sizes, numbered as in `DimKind`, and then those of predicates.
enum class NodeKind : uint8_t {
  Symbol = uint8_t(DimKind::Symbol),
  Sum,
  Product,
  FloorDiv,
  Min,
  Max,
  Select,
  Scale,
  AtLeast,
  AtMost,
  Equal,
  NotEqual,
  And,
  Or,
};

struct alignas(8) Node {
  /// Whether this is a linear function plus a periodic one, for large values of
  /// its symbols.
  bool isPeriodic() const {
    return !hasScale && !hasProduct && !hasSymbolicDivisor;
  }

  NodeKind kind;
  bool opaque = false;
  bool hasScale = false;
  bool hasProduct = false;
  bool hasSymbolicDivisor = false;
  uint16_t depth = 0;
  /// The order of creation, so a node's operands are older than it.
  unsigned id = 0;
  unsigned treeSize = 1;
  NodeStore *store = nullptr;
  /// The one symbol that this depends on, or null if there are several.
  const Node *soleSymbol = nullptr;
  /// In a sum, an operand's constant is the coefficient of its node. A select
  /// has its condition last.
  ArrayRef<Dim> operands;

  /// The bounds from `DimContext::assume`. They are 1 for a predicate that
  /// holds.
  mutable Interval assumed;
  /// The bounds of a size, while `cachedEpoch` is the epoch of the store.
  mutable Interval cached;
  mutable unsigned cachedEpoch = 0;
  /// Cached in the same way: for an `And` or an `Or` its negation, and for a
  /// select `this == 1`, which each broadcast in a chain asks of its operand.
  mutable unsigned derivedEpoch = 0;
  mutable Predicate derived;
};

struct SymbolNode : Node {
  static bool classof(const Node *node) {
    return node->kind == NodeKind::Symbol;
  }

  StringRef name;
  /// The bounds that it was created with.
  Interval declared;
};

struct NodeStore {
  llvm::BumpPtrAllocator allocator;
  UniqueTable<Node> nodes;
  SmallVector<const Node *> assumed;
  unsigned nextId = 0;
  /// Incremented when a symbol's bounds change, to invalidate the nodes'
  /// caches.
  unsigned epoch = 1;
};

struct Access {
  static Dim make(const Node *node, int64_t offset = 0) {
    return Dim(offset, reinterpret_cast<uintptr_t>(node));
  }
  static const Node *node(Dim dim) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the tag is also a number.
    return dim.isSymbolic() ? reinterpret_cast<const Node *>(dim.tag) : nullptr;
  }
  static const Node *node(Predicate predicate) { return node(predicate.value); }
  static Dim toDim(Predicate predicate) { return predicate.value; }
  static Predicate toPredicate(Dim dim) { return Predicate(dim); }

  static Dim overflow() { return Dim(0, Dim::overflowTag); }
  static bool isOverflow(Dim dim) { return dim.tag == Dim::overflowTag; }
  /// The value of a constant, even one beyond `int64_t`.
  static std::optional<Wide> toWide(Dim dim);
  static Dim fromWide(Wide value);
};

/// The unique node, as a `Dim`; unknown past the depth limit. One operand at
/// least must be symbolic.
Dim getNode(NodeKind kind, ArrayRef<Dim> operands);

/// The node of `dim` if it is exactly one node of this kind.
inline const Node *matchNode(Dim dim, NodeKind kind) {
  const Node *node = Access::node(dim);
  return node && node->kind == kind && dim.getOffset() == 0 ? node : nullptr;
}

/// The divisor if `node` divides by a constant, and otherwise 0.
inline int64_t getConstantDivisor(const Node *node) {
  return node->kind == NodeKind::FloorDiv
             ? node->operands[1].asConstant().value_or(0)
             : 0;
}

inline bool isChoice(NodeKind kind) {
  return kind == NodeKind::Min || kind == NodeKind::Max ||
         kind == NodeKind::Select;
}

inline bool dividesBySymbol(Predicate predicate) {
  const Node *node = Access::node(predicate);
  return node && node->hasSymbolicDivisor;
}

/// Whether `dim` is small enough to walk as a tree. Nodes are shared, so a tree
/// can be exponentially larger than the nodes that it is made of.
inline bool isSmall(Dim dim) { return dim.getTreeSize() <= 1024; }

inline Wide floorDivWide(Wide lhs, Wide rhs) {
  return lhs / rhs - (lhs % rhs != 0 && (lhs < 0) != (rhs < 0));
}

inline Wide modWide(Wide lhs, Wide rhs) {
  return lhs - floorDivWide(lhs, rhs) * rhs;
}

/// A mutable sum of terms, used to build the uniqued one.
struct Linear {
  struct Term {
    int64_t coefficient;
    const Node *atom;
  };

  Linear() = default;
  explicit Linear(Dim dim) { add(dim, 1); }

  void add(Dim dim, int64_t factor);
  void scale(int64_t factor);
  /// Removes and returns the term at `position`.
  Term take(size_t position);
  /// The greatest common divisor of the coefficients, with the sign of the
  /// first.
  int64_t getContent() const;
  void divideTerms(int64_t divisor);
  Dim toDim() const;

  SmallVector<Term, 4> terms;
  int64_t offset = 0;
  /// Set when a number overflows, or an unknown is added.
  bool lost = false;
};

/// A constant times symbolic factors.
struct Factors {
  /// With `distribute`, a factor that all terms of a sum share is split off.
  explicit Factors(Dim dim, bool distribute = true);
  Dim toDim() const;

  int64_t constant = 1;
  SmallVector<Dim, 4> parts;
};

/// Removes one occurrence of `factor`, and returns whether there was one.
bool eraseFactor(SmallVectorImpl<Dim> &factors, Dim factor);

Interval computeBounds(const Node *node);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_NODE_H
