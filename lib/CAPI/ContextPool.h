//===- ContextPool.h - MLIR contexts for the reports of the C API ---------===//

#ifndef SHAPECALC_LIB_CAPI_CONTEXTPOOL_H
#define SHAPECALC_LIB_CAPI_CONTEXTPOOL_H

#include "mlir/IR/MLIRContext.h"

namespace mlir::shapecalc::capi {
/// An `MLIRContext` for the exclusive use of one report. Loading the dialects
/// takes longer than analysing most ONNX models, so the next ONNX model reuses
/// the last one's context. A context never frees its attributes, so it is
/// discarded after many values.
class LeasedContext {
public:
  explicit LeasedContext(bool isForONNX);
  ~LeasedContext();

  MLIRContext &get() { return *context; }
  /// Allows the context to be reused, and counts `valueCount` towards its
  /// limit.
  void allowReuse(size_t valueCount) {
    valuesSeen += valueCount;
    isReusable = isForONNX;
  }

private:
  std::unique_ptr<MLIRContext> context;
  size_t valuesSeen = 0;
  bool isForONNX, isReusable = false;
};
} // namespace mlir::shapecalc::capi

#endif // SHAPECALC_LIB_CAPI_CONTEXTPOOL_H
