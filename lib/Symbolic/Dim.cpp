//===- Dim.cpp - Looking into a Dim ---------------------------------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/bit.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

std::optional<Wide> Access::toWide(Dim dim) {
  if (dim.isConstant())
    return dim.number;
  if (!(dim.tag & 1))
    return std::nullopt;
  return (Wide(int64_t(dim.tag) >> 1) * (Wide(1) << 64)) + uint64_t(dim.number);
}

Dim Access::fromWide(Wide value) {
  static_assert(sizeof(uintptr_t) == sizeof(int64_t), "needs a 64-bit host");
  if (value == int64_t(value))
    return int64_t(value);
  auto high = int64_t(value >> 64);
  if (!llvm::isInt<63>(high))
    return overflow();
  return Dim(int64_t(value), uintptr_t(high) << 1 | 1);
}

DimKind Dim::getKind() const {
  if (const Node *node = Access::node(*this))
    return number ? DimKind::Sum : DimKind(node->kind);
  return isConstant() ? DimKind::Constant : DimKind::Unknown;
}

SmallVector<Dim::Term, 4> Dim::getTerms() const {
  SmallVector<Term, 4> terms;
  for (const Linear::Term &term : Linear(*this).terms)
    terms.push_back({term.coefficient, Access::make(term.atom)});
  return terms;
}

ArrayRef<Dim> Dim::getOperands() const {
  DimKind kind = getKind();
  if (kind <= DimKind::Sum)
    return {};
  return Access::node(*this)->operands.drop_back(kind >= DimKind::Select);
}

Predicate Dim::getCondition() const {
  assert(getKind() == DimKind::Select && "not a select");
  return Access::toPredicate(Access::node(*this)->operands.back());
}

double Dim::getScale() const {
  assert(getKind() == DimKind::Scale && "not a scaling");
  return llvm::bit_cast<double>(Access::node(*this)->operands.back().number);
}

StringRef Dim::getName() const {
  assert(getKind() == DimKind::Symbol && "not a symbol");
  return llvm::cast<SymbolNode>(Access::node(*this))->name;
}

std::optional<Dim> Dim::getSoleSymbol() const {
  const Node *node = Access::node(*this);
  if (!node || !node->soleSymbol)
    return std::nullopt;
  return Access::make(node->soleSymbol);
}

bool Dim::isOpaque() const {
  const Node *node = Access::node(*this);
  return node ? node->opaque : !isConstant();
}

unsigned Dim::getTreeSize() const {
  const Node *node = Access::node(*this);
  return node ? llvm::SaturatingAdd(node->treeSize, number ? 2U : 0U) : 0;
}

std::optional<Remainder> shapecalc::matchRemainder(Dim sum) {
  Linear linear(sum);
  for (const Linear::Term &term : llvm::reverse(linear.terms)) {
    int64_t divisor = getConstantDivisor(term.atom);
    if (!divisor || term.coefficient % divisor)
      continue;
    int64_t coefficient = -term.coefficient / divisor;
    Dim dividend = term.atom->operands[0];
    Linear rest = linear;
    rest.add(Access::make(term.atom), -term.coefficient);
    rest.add(dividend, -coefficient);
    size_t absorbed = Linear(dividend).terms.size() + 1;
    if (!rest.lost && rest.terms.size() + absorbed == linear.terms.size())
      return Remainder{coefficient, dividend, divisor, rest.toDim()};
  }
  return std::nullopt;
}

SmallVector<Dim> shapecalc::getSymbols(Dim dim) {
  SmallVector<Dim> symbols, pending = {dim};
  llvm::SmallPtrSet<const Node *, 16> seen;
  while (!pending.empty()) {
    const Node *node = Access::node(pending.pop_back_val());
    if (node && node->soleSymbol)
      node = node->soleSymbol;
    if (!node || !seen.insert(node).second)
      continue;
    if (node->kind == NodeKind::Symbol)
      symbols.push_back(Access::make(node));
    llvm::append_range(pending, node->operands);
  }
  llvm::sort(symbols, [](Dim lhs, Dim rhs) {
    return Access::node(lhs)->id < Access::node(rhs)->id;
  });
  return symbols;
}

SmallVector<Dim> shapecalc::getSymbols(Predicate predicate) {
  return getSymbols(Access::toDim(predicate));
}
