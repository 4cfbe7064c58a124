//===- Clauses.cpp - Fuzzes the text of ops -------------------------------===//

#include "Harness.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  if (seed % 5 == 0)
    return LLVMFuzzerMutate(data, size, maxSize);
  return replaceInput(data, size, maxSize,
                      mutateProgram(std::string(data, data + size), seed));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string text(data, data + size);
  // Only the programs turn an overflow of the stack into an error.
  if (llvm::count_if(text, [](char c) { return strchr("([{<-", c); }) > 2048)
    return -1;
  // Upstream takes this number for a dynamic pad, but doesn't verify that the
  // op has an operand for it, and then crashes in its own printer.
  for (StringRef line : llvm::split(text, '\n'))
    if (line.contains("tensor.pad") && line.contains("-9223372036854775808"))
      return -1;
  if (auto module = parseSourceString<ModuleOp>(text, &getContext())) {
    requireRoundTrip(*module);
    exercise(*module, llvm::xxh3_64bits(text));
  }
  return 0;
}
