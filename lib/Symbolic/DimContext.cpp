//===- DimContext.cpp - Uniquing and assumptions --------------------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

bool NodeInfo::isEqual(const Node *lhs, const Node *rhs) {
  if (lhs == rhs)
    return true;
  for (const Node *node : {lhs, rhs})
    if (node == getEmptyKey() || node == getTombstoneKey())
      return false;
  return lhs->hash == rhs->hash && lhs->kind == rhs->kind &&
         llvm::equal(lhs->operands, rhs->operands, DenseMapInfo<Dim>::isEqual);
}

/// The operators and numbers that a node adds to those of its operands' nodes.
static unsigned countOwnParts(NodeKind kind, ArrayRef<Dim> operands) {
  unsigned count = operands.size() - 1;
  for (Dim operand : operands) {
    if (!operand.isSymbolic())
      count += 1;
    else if (operand.getOffset() != (kind == NodeKind::Sum ? 1 : 0))
      count += 2;
  }
  return count;
}

Dim shapecalc::detail::getNode(NodeKind kind, ArrayRef<Dim> operands) {
  Node key;
  key.kind = kind;
  key.hash = unsigned(kind);
  key.operands = operands;
  key.hasScale = kind == NodeKind::Scale;
  key.hasProduct = kind == NodeKind::Product;
  key.hasSymbolicDivisor =
      kind == NodeKind::FloorDiv && operands[1].isSymbolic();
  key.treeSize = countOwnParts(kind, operands);
  for (Dim operand : operands) {
    key.hash = key.hash * 37 + DenseMapInfo<Dim>::getHashValue(operand);
    const Node *node = Access::node(operand);
    if (!node && !operand.isConstant())
      return Dim::unknown();
    if (!node)
      continue;
    bool sameSymbol = !key.store || key.soleSymbol == node->soleSymbol;
    key.soleSymbol = sameSymbol ? node->soleSymbol : nullptr;
    key.store = node->store;
    key.opaque |= node->opaque;
    key.hasScale |= node->hasScale;
    key.hasProduct |= node->hasProduct;
    key.hasSymbolicDivisor |= node->hasSymbolicDivisor;
    key.depth = std::max<unsigned>(key.depth, node->depth + 1);
    key.treeSize = llvm::SaturatingAdd(key.treeSize, node->treeSize);
  }
  if (!key.store || key.depth > DimContext::maxDepth)
    return Dim::unknown();

  NodeStore &store = *key.store;
  if (auto found = store.nodes.find(&key); found != store.nodes.end())
    return Access::make(*found);
  key.id = store.nextId++;
  key.operands = operands.copy(store.allocator);
  const Node *node = new (store.allocator) Node(key);
  store.nodes.insert(node);
  return Access::make(node);
}

DimContext::DimContext() : store(std::make_unique<NodeStore>()) {}
DimContext::~DimContext() = default;

static Node *createSymbolNode(NodeStore &store, Interval bounds) {
  Node *node = new (store.allocator) Node;
  node->kind = NodeKind::Symbol;
  node->id = store.nextId++;
  node->store = &store;
  node->soleSymbol = node;
  node->declared = bounds;
  return node;
}

Dim DimContext::createSymbol(StringRef name, Interval bounds) {
  Node *node = createSymbolNode(*store, bounds);
  node->name = name.copy(store->allocator);
  return Access::make(node);
}

Dim DimContext::createOpaque(Interval bounds) {
  Node *node = createSymbolNode(*store, bounds);
  node->opaque = true;
  return Access::make(node);
}

static void narrow(const Node *node, Interval bounds) {
  for (Interval *known : {&node->assumed, &node->cached}) {
    known->lower = std::max(known->lower, bounds.lower);
    known->upper = std::min(known->upper, bounds.upper);
  }
  node->store->assumed.push_back(node);
  if (node->kind == NodeKind::Symbol)
    ++node->store->epoch;
}

void DimContext::assume(Predicate fact) {
  if (!fact.isSymbolic())
    return;
  switch (fact.getKind()) {
  case PredicateKind::And:
    return (void)llvm::for_each(fact.getParts(), assume);
  case PredicateKind::AtLeast:
    return narrow(Access::node(fact.getSubject()),
                  {fact.getBound(), Interval::noUpper});
  case PredicateKind::AtMost:
    return narrow(Access::node(fact.getSubject()),
                  {Interval::noLower, fact.getBound()});
  case PredicateKind::Equal:
    return narrow(Access::node(fact.getSubject()),
                  {fact.getBound(), fact.getBound()});
  default:
    // Only recognised when the same predicate is built again.
    return narrow(Access::node(fact), {1, 1});
  }
}

void DimContext::forgetAssumptions() {
  for (const Node *node : store->assumed)
    node->assumed = {};
  store->assumed.clear();
  ++store->epoch;
}
