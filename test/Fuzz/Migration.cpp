//===- Migration.cpp - Fuzzes the reading of version 1's ops --------------===//
//
// An input is one op in the generic form of version 1, as a line each for its
// mnemonic, its clauses and its type. Whatever is accepted must be an op of
// today: it reads back from text and from bytecode, and the passes take it.
// The bytecode of version 1 is among the seeds of the fuzzer for bytecode.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::shapecalc::test;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string input(data, data + size);
  SmallVector<StringRef> lines;
  StringRef(input).split(lines, '\n', 3);
  lines.resize(3);
  MLIRContext &context = getContext();
  // A longer input could nest deeply enough to overflow the stack.
  auto type =
      size < 2048
          ? dyn_cast_if_present<FunctionType>(parseType(lines[2], &context))
          : nullptr;
  if (!type)
    return -1;

  SmallVector<std::string> arguments, operands;
  for (Type operand : type.getInputs()) {
    operands.push_back("%x" + std::to_string(operands.size()));
    arguments.push_back(operands.back() + ": " + llvm::to_string(operand));
  }
  std::string text = llvm::formatv(
      "func.func @main({0}) {{\n"
      "  \"shapecalc.{1}\"({2}) <{{clauses = #shapecalc.clauses<{3}>}> : {4}\n"
      "  return\n}",
      llvm::join(arguments, ", "), lines[0], llvm::join(operands, ", "),
      lines[1], lines[2]);
  auto module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return 0;
  requireRoundTrip(*module);

  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  require(succeeded(writeBytecodeToFile(*module, os)), "there is no bytecode");
  auto copy = parseSourceString<ModuleOp>(bytes, &context);
  require(copy && llvm::to_string(*copy) == llvm::to_string(*module),
          "the bytecode does not read back");
  exercise(*module, llvm::xxh3_64bits(input));
  return 0;
}
