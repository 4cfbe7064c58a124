//===- Operands.cpp - Conditions on the operands of a node ----------------===//

#include "Operands.h"
#include "Contents.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

Shape onnx::readShape(Node &node, size_t input, const char *role, size_t rank) {
  const Shape &shape = node.getShape(input);
  return shape.hasRank() ? node.getFindings().withRank(shape, rank, role)
                         : node.getShape(input, rank);
}

bool onnx::hasRankBetween(Node &node, size_t input, size_t least, size_t most) {
  size_t rank = node.getShape(input).size();
  return node.hasRankAtLeast(input, least) &&
         node.require(rank <= most,
                      "input {0} must have rank {1} or less, but has rank {2}",
                      input, most, rank);
}

Predicate onnx::hasExtents(const Shape &shape, ArrayRef<Dim> extents) {
  if (!shape.hasRank())
    return Predicate::unknown();
  Predicate holds = shape.size() == extents.size();
  for (auto [extent, expected] : llvm::zip(shape, extents))
    holds = holds && extent == expected;
  return holds;
}

Predicate onnx::isScalar(const Shape &shape) {
  return hasExtents(shape, {}) || hasExtents(shape, {1});
}

Predicate onnx::expandsTo(const Shape &shape, ArrayRef<Dim> target) {
  if (!shape.hasRank())
    return Predicate::unknown();
  Predicate holds = shape.size() <= target.size();
  for (auto [from, to] : llvm::zip(llvm::reverse(shape), llvm::reverse(target)))
    holds = holds && (from == to || from == 1);
  return holds;
}

Shape onnx::withLast(Shape shape, Dim extent) {
  if (!shape.empty())
    shape.back() = extent;
  return shape;
}

void onnx::requireShape(Node &node, size_t input, const char *role,
                        ArrayRef<Dim> extents) {
  if (!node.has(input))
    return;
  Shape shape = readShape(node, input, role, extents.size());
  for (auto [axis, extent, expected] : llvm::enumerate(shape, extents))
    node.same(extent, expected, Label::ExtentExpected, role, axis);
}

void onnx::requireAnyShape(Node &node, size_t input, const char *role,
                           ArrayRef<Shape> choices) {
  if (!node.has(input) || !node.hasRank(input))
    return;
  const Shape &shape = node.getShape(input);
  Predicate holds = false;
  for (const Shape &choice : choices)
    holds = holds || hasExtents(shape, choice);
  if (!holds.isTrue())
    node.require(
        holds, "{0} must have the shape {1}, but has {2}", role,
        llvm::join(llvm::map_range(choices, std::mem_fn(&Shape::str)), " or "),
        shape.str());
}

void onnx::requireExpandsTo(Node &node, size_t input, const char *role,
                            ArrayRef<Dim> target) {
  if (!node.has(input) || !node.hasRank(input))
    return;
  const Shape &shape = node.getShape(input);
  if (!node.require(shape.size() <= target.size(), Label::MaxRank, role,
                    target.size(), shape.size()))
    return;
  for (auto [axis, from, to] :
       llvm::enumerate(shape, target.take_back(shape.size())))
    node.require(from == to || from == 1,
                 "{0} must have extent {1} or 1 on axis {2}, but has {3}", role,
                 to, axis, from);
}

void onnx::requireScalars(Node &node, ArrayRef<size_t> inputs) {
  for (size_t input : inputs) {
    if (!node.has(input) || !node.hasRank(input))
      continue;
    const Shape &shape = node.getShape(input);
    if (Predicate holds = isScalar(shape); !holds.isTrue())
      node.require(holds, "input {0} must be one number, but has the shape {1}",
                   input, shape.str());
  }
}

void onnx::requireRankZero(Node &node, ArrayRef<size_t> inputs) {
  for (size_t input : inputs)
    if (node.has(input))
      node.getShape(input, 0);
}

void onnx::requireNotEmpty(Node &node, const Shape &shape, size_t axis,
                           const char *role) {
  node.require(shape[axis] >= 1, Label::ExtentPositive, role, axis,
               shape[axis]);
}

void onnx::requireNotEmpty(Node &node, size_t input, const char *role) {
  if (node.has(input) && node.hasRank(input))
    for (size_t axis = 0; axis < node.getShape(input).size(); ++axis)
      requireNotEmpty(node, node.getShape(input), axis, role);
}

void onnx::requireUncheckedList(Node &node, size_t input, const char *role,
                                Dim length) {
  if (!node.has(input) || !node.hasRank(input))
    return;
  const Shape &shape = node.getShape(input);
  Predicate isExact = hasExtents(shape, length);
  if (isExact.isTrue())
    return;
  Dim count = shape.getElementCount();
  node.require(count >= length, "{0} needs {1} elements, but has {2}", role,
               length, count);
  node.requirePortable(isExact, "{0} should have the shape [{1}], but has {2}",
                       role, length, shape.str());
}

void onnx::requireIndicesBelow(Node &node, size_t input, Dim extent,
                               size_t axis, Dim least) {
  if (!node.has(input))
    return;
  const Facts &indices = node.getInput(input);
  requireIndices(node, indices.getRange(), indices.origin,
                 indices.shape.hasRank() ? isEmpty(indices.shape)
                                         : Predicate::unknown(),
                 least, extent, axis);
}

void onnx::requireImplemented(Node &node, Predicate predicate,
                              const char *what) {
  if (predicate.isFalse() && !node.getFindings().isPortable())
    node.giveUp(Twine("ONNX Runtime does not implement ") + what);
  else
    node.require(predicate, "ONNX Runtime does not implement {0}", what);
}

int64_t onnx::readCount(Node &node, StringRef name,
                        std::optional<int64_t> fallback) {
  int64_t count =
      fallback ? node.getInt(name, *fallback) : node.getRequiredInt(name);
  return node.require(count >= 1, Label::CountPositive, name, count) ? count
                                                                     : 1;
}

Dim onnx::divideEvenly(Node &node, Dim whole, Dim parts, const char *what) {
  if (!node.require(parts >= 1, "{0} can't be divided into {1} parts", what,
                    parts))
    return Dim::unknown();
  node.require(mod(whole, parts) == 0, "{0} is {1}, which {2} does not divide",
               what, whole, parts);
  return floorDiv(whole, parts);
}

void onnx::keepShape(Node &node) { node.setOutput(0, node.getShape(0)); }
