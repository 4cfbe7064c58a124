//===- Bytecode.cpp - A trial reading of bytecode -------------------------===//
//
// MLIR's reader trusts the counts and indices in a file, so a damaged one can
// crash it, exhaust memory or keep it busy for ever. What follows it recurses
// on regions, and MLIR's drivers have no hook in between. So a child process
// with limits reads the file first.
//
//===----------------------------------------------------------------------===//

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Verifier.h"
#include "shapecalc/Support/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::shapecalc;

/// Exit statuses of the trial. Any other means that the reader went wrong.
static constexpr int isHarmless = 0, isTooDeep = 64;

static bool hasDeepRegions(Block &top) {
  SmallVector<std::pair<Block *, size_t>> pending = {{&top, 0}};
  while (!pending.empty()) {
    auto [block, depth] = pending.pop_back_val();
    // Text may leave out the outermost module.
    if (depth > maxBracketNesting + 1)
      return true;
    for (Operation &op : *block)
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          pending.emplace_back(&nested, depth + 1);
  }
  return false;
}

/// Each limit is many times what a sound file of this size takes.
static void confineProcess(size_t fileBytes) {
  auto limit = [](auto resource, rlim_t amount) {
    rlimit bounds = {amount, amount};
    setrlimit(resource, &bounds);
  };
  limit(RLIMIT_CPU, 2 + (fileBytes >> 18));
  // The sanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    limit(RLIMIT_DATA, (rlim_t(1) << 29) + 256 * fileBytes);
  llvm::sys::Process::PreventCoreFiles();
  llvm::sys::unregisterHandlers();
  close(STDERR_FILENO);
}

[[noreturn]] static void runTrial(llvm::MemoryBufferRef bytecode,
                                  const DialectRegistry &registry) {
  confineProcess(bytecode.getBufferSize());
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  // With a source manager, weights are not copied.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(
                                  bytecode, /*RequiresNullTerminator=*/false),
                              SMLoc());
  Block top;
  // An error that is reported in good order is left to the real reading.
  if (failed(readBytecodeFile(
          sources, &top, ParserConfig(&context, /*verifyAfterParse=*/false))))
    _exit(isHarmless);
  if (hasDeepRegions(top))
    _exit(isTooDeep);
  for (Operation &op : top)
    (void)verify(&op);
  _exit(isHarmless);
}

llvm::Error shapecalc::checkBytecode(llvm::MemoryBufferRef bytecode,
                                     const DialectRegistry &registry) {
  pid_t child = fork();
  if (child == 0)
    runTrial(bytecode, registry);
  int status = 0;
  if (child < 0 ||
      llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
    return llvm::createStringError("cannot start a process to read bytecode: " +
                                   llvm::sys::StrError());
  if (WIFEXITED(status) && WEXITSTATUS(status) == isHarmless)
    return llvm::Error::success();
  if (WIFEXITED(status) && WEXITSTATUS(status) == isTooDeep)
    return llvm::createStringError("nesting is past the limit of " +
                                   Twine(maxBracketNesting) + " regions");
  return llvm::createStringError("the bytecode is damaged");
}
