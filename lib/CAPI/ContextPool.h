//===- ContextPool.h - MLIR contexts for the reports of the C API ---------===//

#ifndef SHAPECALC_LIB_CAPI_CONTEXTPOOL_H
#define SHAPECALC_LIB_CAPI_CONTEXTPOOL_H

#include "mlir/IR/MLIRContext.h"

namespace mlir::shapecalc::capi {
/// A context that one report has to itself. Loading the dialects takes longer
/// than analysing most ONNX models, so the next such model gets the context of
/// the last. A context never frees a name, so after many ops it is retired.
class LeasedContext {
public:
  explicit LeasedContext(bool isForONNX);
  ~LeasedContext();

  MLIRContext &get() { return *context; }
  /// Lets the context be used again, once it has held this many more values.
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
