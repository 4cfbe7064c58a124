//===- Report.h - Shapes and accepted sizes, for people and tools ---------===//

#ifndef SHAPECALC_TRANSFORMS_REPORT_H
#define SHAPECALC_TRANSFORMS_REPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::shapecalc {
enum class ReportFormat : uint8_t { Text, JSON, Graphviz, FileCheck };

/// By the name that options use: `text`, `json`, `dot` or `filecheck`.
std::optional<ReportFormat> parseReportFormat(StringRef name);

struct ReportOptions {
  ReportFormat format = ReportFormat::Text;
  /// As the options of `--shapecalc-infer-shapes`.
  std::string bind, args, entry;
  /// Colours the text format, with escape sequences.
  bool colours = false;
};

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
