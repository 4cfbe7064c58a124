//===- BytecodeTrial.cpp - A trial reading of bytecode --------------------===//
//
// MLIR's reader trusts the counts and indices in a file, so a damaged one can
// crash it, exhaust memory or keep it busy for ever. A child process with
// limits therefore reads the file first.
//
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "StackGuard.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Verifier.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::shapecalc;

/// The reader doesn't verify types, and no op expects such a one.
static bool hasNegativeExtent(Block &top) {
  auto isBroken = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped && shaped.hasRank() &&
           llvm::any_of(shaped.getShape(), [](int64_t extent) {
             return extent < 0 && ShapedType::isStatic(extent);
           });
  };
  auto visit = [&](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), isBroken) ||
                   llvm::any_of(op->getResultTypes(), isBroken)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return top.walk(visit).wasInterrupted();
}

/// Each limit is many times what a sound file of this size takes.
static void confineProcess(size_t fileBytes) {
  auto limit = [](auto resource, rlim_t amount) {
    rlimit bounds = {amount, amount};
    setrlimit(resource, &bounds);
  };
  limit(RLIMIT_NOFILE, 0);
  limit(RLIMIT_CPU, 2 + (fileBytes >> 18));
  // These sanitizers reserve terabytes.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  limit(RLIMIT_DATA, (rlim_t(1) << 29) + 256 * fileBytes);
#endif
  llvm::sys::Process::PreventCoreFiles();
  llvm::sys::unregisterHandlers();
  close(STDERR_FILENO);
  exitOnStackOverflow("");
}

/// Writes to `complaints` why the file can't be read, if it can't.
[[noreturn]] static void runTrial(llvm::MemoryBufferRef bytecode,
                                  const DialectRegistry &registry,
                                  raw_ostream &complaints) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  SmallVector<std::string> errors;
  context.getDiagEngine().registerHandler([&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errors.push_back(diagnostic.str());
  });
  // With a source manager, weights are not copied.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(
                                  bytecode, /*RequiresNullTerminator=*/false),
                              SMLoc());
  Block top;
  // A reading that fails in good order must not be repeated in the parent: if
  // a file lists more attributes than it has announced, the reader writes them
  // past the end of its table before it notices.
  if (failed(readBytecodeFile(
          sources, &top, ParserConfig(&context, /*verifyAfterParse=*/false))))
    complaints << "cannot read the bytecode: " << llvm::join(errors, "; ");
  else if (hasNegativeExtent(top))
    complaints << "the bytecode is damaged: a type has a negative extent";
  else
    // An invalid op is left to the real reading, which shows where it is.
    for (Operation &op : top)
      (void)verify(&op);
  complaints.flush();
  _exit(EXIT_SUCCESS);
}

static llvm::Error tryBytecode(llvm::MemoryBufferRef bytecode,
                               const DialectRegistry &registry) {
  int ends[2];
  pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0)
    return llvm::createStringError("cannot start a process to read bytecode: " +
                                   llvm::sys::StrError());
  if (child == 0) {
    llvm::raw_fd_ostream complaints(ends[1], /*shouldClose=*/false);
    confineProcess(bytecode.getBufferSize());
    runTrial(bytecode, registry, complaints);
  }
  close(ends[1]);
  SmallString<128> complaint;
  llvm::Error error = llvm::sys::fs::readNativeFileToEOF(ends[0], complaint);
  close(ends[0]);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  if (error)
    return error;
  if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE)
    return llvm::createStringError("the bytecode is damaged, or its " +
                                   describeStackOverflow());
  if (status != 0)
    return llvm::createStringError("the bytecode is damaged");
  return complaint.empty() ? llvm::Error::success()
                           : llvm::createStringError(complaint);
}

llvm::Error shapecalc::checkBytecode(llvm::MemoryBufferRef file,
                                     const DialectRegistry &registry) {
  if (!isBytecode(file))
    return llvm::Error::success();
  if (llvm::Error error = tryBytecode(file, registry))
    return llvm::createStringError(
        makePrintable(file.getBufferIdentifier().str() +
                      ": error: " + llvm::toString(std::move(error))));
  return llvm::Error::success();
}
