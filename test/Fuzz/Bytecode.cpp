//===- Bytecode.cpp - Fuzzes bytecode -------------------------------------===//

#include "Harness.h"
#include "Input.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::shapecalc::test;

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  // Sections state their lengths, so only changes in place get far.
  if (size > 64 && seed % 32) {
    size_t at = seed / 32 % size, length = std::min<size_t>(size - at, 2);
    LLVMFuzzerMutate(data + at, length, length);
    return size;
  }
  std::string text = mutateProgram(mutateProgram("", seed), seed + 1), bytes;
  auto module = parseSourceString<ModuleOp>(
      text, ParserConfig(&getContext(), /*verifyAfterParse=*/false));
  llvm::raw_string_ostream os(bytes);
  if (!module || failed(writeBytecodeToFile(*module, os)))
    return size;
  return replaceInput(data, size, maxSize, bytes);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string bytes(data, data + size);
  llvm::MemoryBufferRef buffer(bytes, "");
  MLIRContext &context = getContext();
  if (!isBytecode(buffer) || errorToBool(shapecalc::checkBytecode(
                                 buffer, context.getDialectRegistry())))
    return 0;
  // Bytecode can hold types that text can't, so it need not read back.
  if (auto module = parseSourceString<ModuleOp>(bytes, &context))
    exercise(*module, llvm::xxh3_64bits(bytes));
  return 0;
}
