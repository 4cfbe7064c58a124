//===- Layouts.cpp - Fuzzes layouts ---------------------------------------===//
//
// An input is a line each for the data, kernel and output layouts of a
// convolution, and a line whose bytes give the logical extents.
//
//===----------------------------------------------------------------------===//

#include "Require.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using test::require;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string text(data, data + size);
  SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n', 3);
  lines.resize(4);
  WindowOptions options;
  options.dataLayout = lines[0];
  options.kernelLayout = lines[1];
  options.outLayout = lines[2];

  Checks checks;
  size_t spatialRank = options.dataLayout.getSpatialRank();
  Shape logical = Shape::filled(spatialRank + 2, 1);
  for (auto [extent, byte] : llvm::zip(logical, lines[3].bytes()))
    extent = byte < 128 ? byte : INT64_MAX >> (byte % 64);
  Shape input = logical;
  if (options.dataLayout.verify(checks, Layout::Family::Data, "data_layout") &&
      spatialRank) {
    // Laying out and reading back only rounds blocked axes up.
    input = options.dataLayout.toResult(checks, logical);
    Shape back =
        options.dataLayout.toLogical(checks, input, spatialRank, "the input");
    for (size_t axis = 0; !checks.getFailure() && axis < back.size(); ++axis) {
      Dim spare = back[axis] - logical[axis];
      int64_t block = std::max<int64_t>(options.dataLayout.getBlock(axis), 1);
      require((spare >= 0 && spare < block).isTrue(), "an extent is lost");
    }
  }

  for (auto rule : {rules::conv, rules::convTranspose})
    for (const Shape &operand : {input, Shape::unranked()}) {
      Checks opChecks;
      Shape result =
          rule(opChecks, operand, Shape::unranked(), std::nullopt, options);
      if (const Condition *failure = opChecks.getFailure())
        require(!failure->str().empty(), "a failure has no message");
      else if (size_t rank = options.outLayout->getSpatialRank())
        require(result.size() == options.outLayout->getRank(rank + 2),
                "the result is not in its layout");
    }
  return 0;
}
