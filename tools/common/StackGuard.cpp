//===- StackGuard.cpp - An error in place of a stack overflow -------------===//
//
// MLIR recurses on whatever nests: regions, attributes, affine expressions and
// chains of locations. It does so while it parses, verifies, rewrites and
// prints, and no check of the input could foresee them all. So the programs let
// the stack overflow, catch the fault on a spare stack, and exit with an error.
//
//===----------------------------------------------------------------------===//

#include "StackGuard.h"
#include "mlir/IR/MLIRContext.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/Support/ProgramStack.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/ThreadPool.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;
using namespace mlir::shapecalc;

// Prepared in advance, because the signal handler can't allocate.
static std::string message;
static uintptr_t stackBytes;
static struct sigaction previousHandler;
static thread_local uintptr_t stackStart = 0;

static void handleFault(int signal, siginfo_t *fault, void *) {
  // A large frame may reach some way past the end of the stack.
  constexpr uintptr_t slack = 1 << 20;
  auto address = reinterpret_cast<uintptr_t>(fault->si_addr);
  if (address < stackStart && stackStart - address < stackBytes + slack) {
    llvm::sys::RunInterruptHandlers();
    (void)!write(STDERR_FILENO, message.data(), message.size());
    _exit(EXIT_FAILURE);
  }
  sigaction(signal, &previousHandler, nullptr);
  raise(signal);
}

namespace {
/// While it lives, the signal handlers of its thread run on this stack.
class SpareStack {
public:
  SpareStack() : memory(new char[size]) {
    stack_t spare = {};
    spare.ss_sp = memory.get();
    spare.ss_size = size;
    sigaltstack(&spare, &previous);
  }
  /// Otherwise a signal to a thread that is ending would use freed memory.
  ~SpareStack() { sigaltstack(&previous, nullptr); }

private:
  static constexpr size_t size = 1 << 16;
  std::unique_ptr<char[]> memory;
  stack_t previous = {};
};
} // namespace

static void guardThisThread() {
  if (stackStart)
    return;
  stackStart = llvm::getStackPointer();
  thread_local SpareStack spare;
}

std::string shapecalc::describeStackOverflow() {
  return "nesting is past the limit that a stack of " +
         std::to_string(llvm::getDefaultStackSize() >> 10) +
         " KiB sets; 'ulimit -s' raises it";
}

void shapecalc::exitOnStackOverflow(StringRef path) {
  message = makePrintable(path == "-" ? "<stdin>" : path) +
            ": error: " + describeStackOverflow() + "\n";
  stackBytes = llvm::getDefaultStackSize();
  guardThisThread();
  struct sigaction handler = {}, replaced = {};
  handler.sa_sigaction = handleFault;
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &handler, &replaced);
  if (replaced.sa_sigaction != handleFault)
    previousHandler = replaced;
}

namespace {
/// A new thread has no alternate signal stack, so each task first installs one.
class GuardedThreadPool : public llvm::ThreadPoolInterface {
public:
  void wait() override { pool.wait(); }
  void wait(llvm::ThreadPoolTaskGroup &group) override { pool.wait(group); }
  unsigned getMaxConcurrency() const override {
    return pool.getMaxConcurrency();
  }

private:
  void asyncEnqueue(llvm::unique_function<void()> task,
                    llvm::ThreadPoolTaskGroup *group) override {
    auto guarded = [task = std::move(task)]() mutable {
      guardThisThread();
      task();
    };
    group ? pool.async(*group, std::move(guarded))
          : pool.async(std::move(guarded));
  }

  llvm::DefaultThreadPool pool;
};
} // namespace

void shapecalc::guardThreads(MLIRContext &context) {
  if (!context.isMultithreadingEnabled())
    return;
  static GuardedThreadPool pool;
  context.disableMultithreading();
  context.setThreadPool(pool);
}
