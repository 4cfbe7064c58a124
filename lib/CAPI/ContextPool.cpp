//===- ContextPool.cpp - MLIR contexts for the reports of the C API -------===//

#include "ContextPool.h"
#include "mlir/IR/DialectRegistry.h"
#include "shapecalc/Driver/Dialects.h"
#include <mutex>

using namespace mlir;
using shapecalc::capi::LeasedContext;

namespace {
struct IdleContext {
  std::mutex lock;
  std::unique_ptr<MLIRContext> context;
  size_t valuesSeen = 0;
};
} // namespace

static IdleContext &getIdleContext() {
  // Never destroyed, since a thread may end a report while the process exits.
  static auto *idle = new IdleContext;
  return *idle;
}

LeasedContext::LeasedContext(bool isForONNX) : isForONNX(isForONNX) {
  if (isForONNX) {
    IdleContext &idle = getIdleContext();
    std::lock_guard turn(idle.lock);
    context = std::move(idle.context);
    valuesSeen = std::exchange(idle.valuesSeen, 0);
  }
  if (context)
    return;
  DialectRegistry registry;
  if (!isForONNX)
    shapecalc::registerToolDialects(registry);
  // A library should not start threads in its host's process.
  context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
}

LeasedContext::~LeasedContext() {
  // Each value leaves a few hundred bytes in the context.
  constexpr size_t maxValues = 1 << 15;
  if (!isReusable || valuesSeen > maxValues)
    return;
  IdleContext &idle = getIdleContext();
  std::lock_guard turn(idle.lock);
  std::swap(idle.context, context);
  idle.valuesSeen = valuesSeen;
}
