//===- Operands.h - Conditions on the operands of a node ------------------===//
//
// A `role` names an input in messages, as in "the bias". The functions that
// start with `require` do nothing for an input that is left out.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_ONNX_RULES_OPERANDS_H
#define SHAPECALC_ONNX_RULES_OPERANDS_H

#include "shapecalc/ONNX/Rules/Node.h"

namespace mlir::shapecalc::onnx {
/// Requires the input to have `rank`. The result has that rank even if the
/// requirement fails.
Shape readShape(Node &node, size_t input, const char *role, size_t rank);

/// Gives up if the rank is not known, and fails if it is out of these bounds.
bool hasRankBetween(Node &node, size_t input, size_t least, size_t most);

Predicate hasExtents(const Shape &shape, ArrayRef<Dim> extents);

/// Whether a shape is `[]` or `[1]`.
Predicate isScalar(const Shape &shape);

/// Whether `shape` broadcasts to `target` without `target` expanding.
Predicate expandsTo(const Shape &shape, ArrayRef<Dim> target);

/// `shape` with another last extent.
Shape withLast(Shape shape, Dim extent);

void requireShape(Node &node, size_t input, const char *role,
                  ArrayRef<Dim> extents);
void requireAnyShape(Node &node, size_t input, const char *role,
                     ArrayRef<Shape> choices);
void requireExpandsTo(Node &node, size_t input, const char *role,
                      ArrayRef<Dim> target);
void requireScalars(Node &node, ArrayRef<size_t> inputs);
/// Like `requireScalars`, but refuses `[1]`.
void requireRankZero(Node &node, ArrayRef<size_t> inputs);
void requireNotEmpty(Node &node, size_t input, const char *role);

/// Requires `axis` of `shape` not to be empty. Many kernels crash if it is.
void requireNotEmpty(Node &node, const Shape &shape, size_t axis,
                     const char *role = "the input");

/// For a list of `length` numbers that ONNX Runtime reads without a check. Any
/// tensor with enough elements runs, and a shorter one is read out of bounds.
void requireUncheckedList(Node &node, size_t input, const char *role,
                          Dim length);

/// Requires the elements of an input to be from `least` to `extent - 1`. They
/// index `axis` of another tensor.
void requireIndicesBelow(Node &node, size_t input, Dim extent, size_t axis,
                         Dim least = 0);

/// For a use of an op that is valid, but that ONNX Runtime implements only
/// where `predicate` holds. If `predicate` is always false, the shapes follow
/// the specification and the answer is not exact.
void requireImplemented(Node &node, Predicate predicate, const char *what);

/// An attribute that counts something, and so must be at least 1. It is
/// required unless there is a `fallback`.
int64_t readCount(Node &node, StringRef name,
                  std::optional<int64_t> fallback = std::nullopt);

/// Requires `parts` to divide `whole`, and returns the quotient.
Dim divideEvenly(Node &node, Dim whole, Dim parts, const char *what);

/// The rule of an op whose output has the shape and type of its first input.
void keepShape(Node &node);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_OPERANDS_H
