//===- DimContext.cpp - Uniquing and assumptions --------------------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

/// What a node adds to the tree size, besides its operands' own nodes.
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

static Dim createNode(NodeStore &store, NodeKind kind, ArrayRef<Dim> operands,
                      unsigned hash) {
  Node node;
  node.kind = kind;
  node.store = &store;
  node.hasScale = kind == NodeKind::Scale;
  node.hasProduct = kind == NodeKind::Product;
  node.hasSymbolicDivisor =
      kind == NodeKind::FloorDiv && operands[1].isSymbolic();
  node.treeSize = countOwnParts(kind, operands);
  for (Dim operand : operands) {
    const Node *child = Access::node(operand);
    if (!child)
      continue;
    bool sameSymbol = node.depth == 0 || node.soleSymbol == child->soleSymbol;
    node.soleSymbol = sameSymbol ? child->soleSymbol : nullptr;
    node.opaque |= child->opaque;
    node.hasScale |= child->hasScale;
    node.hasProduct |= child->hasProduct;
    node.hasSymbolicDivisor |= child->hasSymbolicDivisor;
    node.depth = std::max<unsigned>(node.depth, child->depth + 1);
    node.treeSize = llvm::SaturatingAdd(node.treeSize, child->treeSize);
  }
  if (node.depth > DimContext::maxDepth)
    return Dim::unknown();
  node.id = store.nextId++;
  node.operands = operands.copy(store.allocator);
  return Access::make(
      store.nodes.insert(hash, new (store.allocator) Node(node)));
}

Dim shapecalc::detail::getNode(NodeKind kind, ArrayRef<Dim> operands) {
  auto hash = unsigned(kind);
  NodeStore *store = nullptr;
  for (Dim operand : operands) {
    hash = hash * 37 + DenseMapInfo<Dim>::getHashValue(operand);
    if (const Node *node = Access::node(operand))
      store = node->store;
    else if (!operand.isConstant())
      return Dim::unknown();
  }
  if (!store)
    return Dim::unknown();
  const Node *known = store->nodes.find(hash, [&](const Node &node) {
    return node.kind == kind &&
           llvm::equal(operands, node.operands, DenseMapInfo<Dim>::isEqual);
  });
  return known ? Access::make(known) : createNode(*store, kind, operands, hash);
}

DimContext::DimContext() : store(std::make_unique<NodeStore>()) {}
DimContext::~DimContext() = default;

static SymbolNode *createSymbolNode(NodeStore &store, Interval bounds) {
  auto *node = new (store.allocator) SymbolNode;
  node->kind = NodeKind::Symbol;
  node->id = store.nextId++;
  node->store = &store;
  node->soleSymbol = node;
  node->declared = bounds;
  return node;
}

Dim DimContext::createSymbol(StringRef name, Interval bounds) {
  SymbolNode *node = createSymbolNode(*store, bounds);
  node->name = name.copy(store->allocator);
  return Access::make(node);
}

Dim DimContext::createOpaque(Interval bounds) {
  SymbolNode *node = createSymbolNode(*store, bounds);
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
    // This predicate bounds no size. Mark it, so that it folds to true when it
    // is built again.
    return narrow(Access::node(fact), {1, 1});
  }
}

void DimContext::forgetAssumptions() {
  for (const Node *node : store->assumed)
    node->assumed = {};
  store->assumed.clear();
  ++store->epoch;
}
