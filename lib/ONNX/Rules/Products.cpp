//===- Products.cpp - Matrix products, plain and quantized ----------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// ONNX Runtime broadcasts batch extents by taking the larger, so unlike NumPy
/// it can't broadcast 1 to 0. Two special cases: a single matrix on the right
/// is not broadcast unless the left is transposed, and with a vector on the
/// right the left's rows count as a batch axis.
static void requireNoEmptyBroadcast(Node &node, ArrayRef<Dim> lhs,
                                    ArrayRef<Dim> rhs, bool isTransposed) {
  Predicate isOneMatrix =
      rhs.size() >= 2 && lhs.size() >= rhs.size() && !isTransposed;
  lhs = lhs.drop_back(std::min<size_t>(lhs.size(), rhs.size() == 1 ? 1 : 2));
  rhs = rhs.drop_back(std::min<size_t>(rhs.size(), 2));
  for (Dim extent : rhs)
    isOneMatrix = isOneMatrix && extent == 1;
  if (isOneMatrix.isTrue())
    return;
  for (auto [left, right] :
       llvm::zip_longest(llvm::reverse(lhs), llvm::reverse(rhs))) {
    Dim first = left.value_or(1), second = right.value_or(1);
    if (!first.is(second))
      node.require(
          isOneMatrix || first == second || (first >= 1 && second >= 1),
          "cannot broadcast batches of {0} and {1} matrices", first, second);
  }
}

static Shape multiply(Node &node, const Shape &lhs, const Shape &rhs,
                      bool isTransposed = false) {
  if (!lhs.hasRank() || !rhs.hasRank()) {
    node.giveUp("the rank of an operand is not known");
    node.setMultiplyAdds(Dim::unknown());
    return Shape::unranked();
  }
  Shape result = rules::matmul(node, lhs, rhs);
  requireNoEmptyBroadcast(node, lhs, rhs, isTransposed);
  return result;
}

static Shape multiplyInputs(Node &node, size_t rhs = 1) {
  return multiply(node, node.getShape(0), node.getShape(rhs));
}

static Dim getColumns(const Shape &matrices) {
  return !matrices.hasRank()   ? Dim::unknown()
         : matrices.size() < 2 ? 1
                               : matrices.back();
}

static void matMul(Node &node) { node.setOutput(0, multiplyInputs(node)); }

/// With the attribute `movesBatch`, the rows come before the batch axes.
static Shape transpose(Node &node, size_t input, StringRef flips,
                       StringRef movesBatch) {
  Shape shape = node.getShape(input);
  if (node.getInt(movesBatch, 0) && node.hasRankAtLeast(input, 3)) {
    requireNotEmpty(node, shape, 0, "an operand");
    readShape(node, 1 - input, "the other operand", shape.size());
    std::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
  }
  if (node.getInt(flips, 0) && shape.size() >= 2)
    std::swap(shape.back(), shape[shape.size() - 2]);
  return shape;
}

static void fusedMatMul(Node &node) {
  Shape lhs = transpose(node, 0, "transA", "transBatchA");
  Shape rhs = transpose(node, 1, "transB", "transBatchB");
  bool isTransposed = node.getInt("transA", 0) ||
                      node.getInt("transBatchA", 0) ||
                      node.getInt("transBatchB", 0);
  node.setOutput(0, multiply(node, lhs, rhs, isTransposed));
}

static void gemmFastGelu(Node &node) {
  requireShape(node, 2, "the bias", readShape(node, 1, "the weight", 2)[1]);
  matMul(node);
}

static Shape multiplyMatrices(Node &node, size_t rhsInput, size_t bias) {
  // A model that squeezes a batch of 1 away has a vector here.
  bool isVector = node.getShape(0).size() == 1;
  node.requirePortable(!isVector, "the left operand should be a matrix");
  Shape lhs = isVector ? Shape{1, node.getShape(0)[0]}
                       : readShape(node, 0, "the left operand", 2);
  Shape rhs = readShape(node, rhsInput, "the right operand", 2);
  if (node.getInt("transA", 0))
    std::swap(lhs[0], lhs[1]);
  if (node.getInt("transB", 0))
    std::swap(rhs[0], rhs[1]);
  Shape result = rules::matmul(node, lhs, rhs);
  requireExpandsTo(node, bias, "the bias", result);
  return result;
}

static void gemm(Node &node) {
  node.setOutput(0, multiplyMatrices(node, 1, 2));
}

static void gemmFloat8(Node &node) {
  requireScalars(node, {3, 4, 5});
  node.setOutput(0, multiplyMatrices(node, 1, 2),
                 node.getElementType("dtype", ElementType::F32));
}

static void distances(Node &node) {
  Shape rhs = readShape(node, 1, "the right operand", 2);
  requireNotEmpty(node, rhs, 1, "an operand");
  node.setOutput(0,
                 rules::matmul(node, readShape(node, 0, "the left operand", 2),
                               {rhs[1], rhs[0]}));
}

/// Requires input 0 to be square matrices, and returns its batch shape. The
/// multiply-adds depend on the algorithm, so they are left uncounted.
static Shape readSquareMatrices(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  if (!node.hasRankAtLeast(0, 2))
    return Shape::unranked();
  Shape batch = node.getShape(0);
  Dim columns = batch.pop_back_val(), rows = batch.pop_back_val();
  node.same(rows, columns, "a matrix must be square, but is {0} by {1}");
  return batch;
}

static void inverse(Node &node) {
  readSquareMatrices(node);
  keepShape(node);
}

//===----------------------------------------------------------------------===//
// Quantized products
//===----------------------------------------------------------------------===//

/// A scale or zero point of the right operand, `rhs`: one number, or one for
/// each column.
static void requirePerColumn(Node &node, size_t input, const char *role,
                             const Shape &rhs) {
  if (!node.has(input) || isScalar(node.getShape(input)).isTrue())
    return;
  SmallVector<Shape, 4> choices = {{}, {1}};
  if (rhs.size() == 2)
    choices.push_back({rhs[1]});
  if (rhs.size() >= 2)
    choices.emplace_back(rhs)[rhs.size() - 2] = 1;
  if (rhs.size() >= 2 && node.getShape(input).size() >= 2)
    requireNotEmpty(node, rhs, rhs.size() - 2, "the right operand");
  if (rhs.hasRank())
    requireAnyShape(node, input, role, choices);
}

/// The same for the left operand, for which the specification also allows a
/// number for each row.
static void requirePerRow(Node &node, size_t input, const char *role) {
  const Shape &lhs = node.getShape(0);
  if (!node.has(input) || !lhs.hasRank())
    return;
  Predicate isOneNumber = isScalar(node.getShape(input));
  if (isOneNumber.isTrue())
    return;
  SmallVector<Shape, 4> choices = {{}, {1}, withLast(lhs, 1)};
  if (lhs.size() == 2)
    choices.push_back({lhs[0]});
  requireAnyShape(node, input, role, choices);
  requireImplemented(node, isOneNumber, "quantization by rows");
}

static void matMulInteger(Node &node) {
  node.setOutput(0, multiplyInputs(node), ElementType::I32);
  requirePerRow(node, 2, "the left zero point");
  requirePerColumn(node, 3, "the right zero point", node.getShape(1));
}

static void matMulInteger16(Node &node) {
  bool hasSign = !isUnsigned(node.getType(0)) || !isUnsigned(node.getType(1));
  node.setOutput(0, multiplyInputs(node),
                 hasSign ? ElementType::I32 : ElementType::U32);
}

static void qLinearMatMul(Node &node) {
  node.setOutput(0, multiplyInputs(node, 3), node.getType(7));
  requirePerRow(node, 1, "the left scale");
  requirePerRow(node, 2, "the left zero point");
  requirePerColumn(node, 4, "the right scale", node.getShape(3));
  requirePerColumn(node, 5, "the right zero point", node.getShape(3));
  requireScalars(node, {6, 7});
}

static void dynamicQuantizeMatMul(Node &node) {
  matMul(node);
  requirePerColumn(node, 2, "the right scale", node.getShape(1));
  requirePerColumn(node, 3, "the right zero point", node.getShape(1));
  requireUncheckedList(node, 4, "the bias", getColumns(node.getShape(1)));
}

static void matMulIntegerToFloat(Node &node) {
  Shape result = multiplyInputs(node);
  // ONNX Runtime's optimizer can't tell the two scales apart, and may swap
  // them.
  requireExpandsTo(node, 2, "the left scale", result);
  requireExpandsTo(node, 3, "the right scale", result);
  requireScalars(node, {4});
  requirePerColumn(node, 5, "the right zero point", node.getShape(1));
  requireUncheckedList(node, 6, "the bias", getColumns(node.getShape(1)));
  node.setOutput(0, std::move(result), node.getType(2));
}

static void qGemm(Node &node) {
  Shape result = multiplyMatrices(node, 3, 6);
  requireScalars(node, {1, 2, 7, 8});
  requireAnyShape(node, 4, "the right scale", {{}, {1}, {getColumns(result)}});
  if (node.hasRank(4))
    requireShape(node, 5, "the right zero point", node.getShape(4));
  node.setOutput(0, std::move(result),
                 node.has(8) ? node.getType(8) : ElementType::F32);
}

/// The weight is packed in blocks along `K`, each with a scale of its own.
static void matMulNBits(Node &node) {
  Dim inner = readCount(node, "K"), columns = readCount(node, "N");
  Dim bits = readCount(node, "bits", 4), block = readCount(node, "block_size");
  node.setOutput(0, multiply(node, node.getShape(0), {inner, columns}));

  Dim blocks = ceilDiv(inner, block);
  auto requireRows = [&](size_t input, const char *role, Dim length) {
    requireAnyShape(node, input, role, {{columns * length}, {columns, length}});
  };
  Dim bytes = columns * blocks * floorDiv(block * bits, 8);
  node.same(node.getShape(1).getElementCount(), bytes,
            "the packed weight has {0} bytes, but needs {1}");
  requireRows(2, "the tensor of scales", blocks);
  if (node.has(3))
    requireRows(3, "the tensor of zero points",
                node.getType(3) == ElementType::U8 ? ceilDiv(blocks * bits, 8)
                                                   : blocks);
  requireAnyShape(node, 4, "the list of groups", {{inner}, {blocks * block}});
  requireShape(node, 5, "the bias", columns);
}

static void matMulBnb4(Node &node) {
  Shape weight = {readCount(node, "K"), readCount(node, "N")};
  Dim count = product(weight);
  if (!node.getInt("transB", 1))
    std::swap(weight[0], weight[1]);
  node.setOutput(0, multiply(node, node.getShape(0), weight));
  requireUncheckedList(node, 1, "the packed weight", ceilDiv(count, 2));
  requireUncheckedList(node, 2, "the list of scales",
                       ceilDiv(count, readCount(node, "block_size")));
}

static void matMulFpQ4(Node &node) {
  node.setMultiplyAdds(Dim::unknown());
  requireShape(node, 2, "the weight's shape", {2});
  if (std::optional<SmallVector<Dim, 4>> weight = node.getSizes(2))
    node.setOutput(0, multiply(node, node.getShape(0), ArrayRef<Dim>(*weight)));
}

static void qOrderedMatMul(Node &node) {
  Shape result = multiplyInputs(node, 2);
  requireShape(node, 5, "the bias", getColumns(result));
  requireExpandsTo(node, 6, "the summand", result);
  node.setOutput(0, std::move(result));
}

namespace mlir::shapecalc::onnx {
void addProductRules(RuleTable &table) {
  table.add("MatMul", 1, matMul);
  table.add("Gemm", 1, gemm);
  table.add("Det", 11,
            [](Node &node) { node.setOutput(0, readSquareMatrices(node)); });
  table.add("MatMulInteger", 10, matMulInteger);
  table.add("QLinearMatMul", 10, qLinearMatMul);

  auto add = [&](StringRef opTypes, RuleTable::Rule rule) {
    table.add(opTypes, 1, rule, microsoftDomain);
  };
  add("FusedMatMul FusedMatMulActivation TransposeMatMul", fusedMatMul);
  add("FusedGemm", gemm);
  add("GemmFastGelu", gemmFastGelu);
  add("GemmFloat8", gemmFloat8);
  add("CDist", distances);
  add("Inverse", inverse);
  add("MatMulInteger16", matMulInteger16);
  add("DynamicQuantizeMatMul", dynamicQuantizeMatMul);
  add("MatMulIntegerToFloat", matMulIntegerToFloat);
  add("QGemm", qGemm);
  add("MatMulNBits", matMulNBits);
  add("MatMulBnb4", matMulBnb4);
  add("MatMulFpQ4", matMulFpQ4);
  add("QOrderedMatMul", qOrderedMatMul);
}
} // namespace mlir::shapecalc::onnx
