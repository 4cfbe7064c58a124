//===- StockOps.cpp - Upstream's ops in random programs -------------------===//
//
// Our passes add no checks to these, so each is valid at any size, or follows
// assertions that make it so.
//
//===----------------------------------------------------------------------===//

#include "ProgramWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shapecalc::test;
using llvm::formatv;
using std::string;

string ProgramWriter::readExtent(const Tensor &tensor, size_t axis) {
  return define(formatv("tensor.dim {0}, {1} : {2}", tensor.name,
                        defineConstant(axis), tensor.type));
}

std::vector<string> ProgramWriter::readExtents(const Tensor &tensor) {
  std::vector<string> extents;
  for (size_t axis = 0; axis < tensor.shape.size(); ++axis)
    extents.push_back(readExtent(tensor, axis));
  return extents;
}

void ProgramWriter::addAssertion() {
  int64_t extent;
  string size = readExtent(extent);
  if (int64_t divisor = random->between(2, 4); random->chance(40)) {
    size = define(
        formatv("arith.remsi {0}, {1} : index", size, defineConstant(divisor)));
    extent %= divisor;
  }
  string holds = define(formatv("arith.cmpi {0}, {1}, {2} : index",
                                random->pick({"eq", "eq", "sge", "sle"}), size,
                                defineConstant(extent)));
  functions.back().body += "  cf.assert " + holds + ", \"its own\"\n";
}

Tensor ProgramWriter::addLinalgOp(const Tensor &input) {
  std::vector<string> extents = readExtents(input);
  Tensor other = input;
  if (random->chance(50)) {
    Tensor operand = getOperand(input.shape);
    if (!StringRef(operand.type).contains('*'))
      other = castToDynamic(operand);
    for (auto [own, extent] : llvm::zip_equal(extents, readExtents(other)))
      functions.back().body +=
          "  cf.assert " +
          define(formatv("arith.cmpi eq, {0}, {1} : index", own, extent)) +
          ", \"equal\"\n";
  }
  string empty =
      define("tensor.empty(" + llvm::join(extents, ", ") + ") : " + input.type);
  return {define(formatv(
              "linalg.add ins({0}, {1} : {2}, {2}) outs({3} : {2}) -> {2}",
              input.name, other.name, input.type, empty)),
          input.type, input.shape};
}

Tensor ProgramWriter::addPad(const Tensor &input) {
  Tensor result = input;
  std::vector<string> padding, indices;
  for (int64_t &extent : result.shape) {
    bool pads = random->chance(30);
    extent += pads ? 2 : 0;
    padding.emplace_back(pads ? "1" : "0");
    indices.push_back(createName() + ": index");
  }
  string filler = define("arith.constant 1.0 : f32");
  result.name = define(formatv("tensor.pad {0} low[{1}] high[{1}] {{\n"
                               "  ^bb0({2}):\n    tensor.yield {3} : f32\n"
                               "  } : {4} to {4}",
                               input.name, llvm::join(padding, ", "),
                               llvm::join(indices, ", "), filler, input.type));
  return result;
}

/// Negates `input` in tiles along one axis, of which the last may be short.
Tensor ProgramWriter::addTiles(const Tensor &input) {
  size_t rank = input.shape.size(), axis = random->below(rank);
  int64_t step = random->pick({2, 4});
  std::vector<string> sizes = readExtents(input), offsets(rank, "0");
  string counter = offsets[axis] = createName(), carried = createName();
  string header =
      formatv("scf.for {0} = {1} to {2} step {3} iter_args({4} = {5}) -> {6}",
              counter, defineConstant(0), sizes[axis], defineConstant(step),
              carried, input.name, input.type);

  string outer = std::exchange(functions.back().body, "");
  sizes[axis] =
      define(formatv("affine.min affine_map<(i, n) -> ({0}, n - i)>({1}, {2})",
                     step, counter, sizes[axis]));
  string box = formatv("[{0}] [{1}] [{2}]", llvm::join(offsets, ", "),
                       llvm::join(sizes, ", "),
                       llvm::join(std::vector<string>(rank, "1"), ", "));
  string tile = define(formatv("tensor.extract_slice {0}{1} : {2} to {2}",
                               input.name, box, input.type));
  tile = define(formatv("linalg.negf ins({0} : {1}) outs({0} : {1}) -> {1}",
                        tile, input.type));
  tile = define(formatv("tensor.insert_slice {0} into {1}{2} : {3} into {3}",
                        tile, carried, box, input.type));
  string body = std::exchange(functions.back().body, outer);
  return {define(header + " {\n" + body + "  scf.yield " + tile + " : " +
                 input.type + "\n  }"),
          input.type, input.shape};
}

Tensor ProgramWriter::addStockOp(const Tensor &input) {
  if (input.shape.empty() || input.element != "f32" ||
      StringRef(input.type).contains('*'))
    return input;
  auto add = random->pick({&ProgramWriter::addLinalgOp, &ProgramWriter::addPad,
                           &ProgramWriter::addTiles});
  return (this->*add)(castToDynamic(input));
}
