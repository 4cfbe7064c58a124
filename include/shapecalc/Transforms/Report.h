//===- Report.h - Shapes and accepted sizes, for people and tools ---------===//

#ifndef SHAPECALC_TRANSFORMS_REPORT_H
#define SHAPECALC_TRANSFORMS_REPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "shapecalc/Report/Options.h"

namespace mlir::shapecalc {
struct Report {
  std::string text;
  /// Whether the accepted sizes of every entry function are exact.
  bool isExact;
};

/// Fails with an error if an entry function accepts nothing, or not the sizes
/// that the options give it.
FailureOr<Report> createReport(ModuleOp module,
                               const ReportOptions &options = {});
} // namespace mlir::shapecalc

#endif // SHAPECALC_TRANSFORMS_REPORT_H
