//===- Harness.h - What the fuzzers share ---------------------------------===//

#ifndef SHAPECALC_TEST_FUZZ_HARNESS_H
#define SHAPECALC_TEST_FUZZ_HARNESS_H

#include "Require.h"
#include "mlir/IR/BuiltinOps.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

namespace mlir::shapecalc::test {
/// A context that prints nothing. It is replaced now and then, because it keeps
/// every attribute.
MLIRContext &getContext();

/// Prints a verified module in both forms, and reads each back.
void requireRoundTrip(ModuleOp module);

/// Reports on a verified module, and runs some of the passes, which must leave
/// IR that verifies. `choice` picks them.
void exercise(ModuleOp module, uint64_t choice);

/// Replaces a fuzzer's input, if `contents` fits, and gives its size.
size_t replaceInput(uint8_t *data, size_t size, size_t maxSize,
                    StringRef contents);

/// Mutates IR so that it mostly still parses, or starts on a random program.
std::string mutateProgram(std::string text, unsigned seed);
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_FUZZ_HARNESS_H
