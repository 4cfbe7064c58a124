//===- Options.h - What to report on, and in which form -------------------===//

#ifndef SHAPECALC_REPORT_OPTIONS_H
#define SHAPECALC_REPORT_OPTIONS_H

#include "mlir/Support/LLVM.h"

#include <cstdint>
#include <optional>
#include <string>

namespace mlir::shapecalc {
enum class ReportFormat : uint8_t {
  Text,
  JSON,
  Graphviz,
  FileCheck,
  Summary,
  HTML,
  /// Needs the original model's bytes, so only `Model::write` supports it.
  ONNX
};

struct ReportFormatInfo {
  ReportFormat format;
  /// As options spell it, such as `dot`.
  const char *name;
  const char *description;
};
ArrayRef<ReportFormatInfo> getReportFormats();
std::optional<ReportFormat> parseReportFormat(StringRef name);

/// Callers initialise this by position, so add a member last, with a default.
struct ReportOptions {
  ReportFormat format = ReportFormat::Text;
  /// As the options of `--shapecalc-infer-shapes`.
  std::string bind, args, entry;
  /// Colours the text format, with escape sequences.
  bool colours = false;
  /// Adds the costs to the text format even where they are formulas.
  bool costs = false;
  /// Leaves the costs out of JSON, which saves the time to count them.
  bool omitsCosts = false;
  /// Accepts only the sizes on which ONNX and ONNX Runtime agree.
  bool isPortable = false;
  /// Considers only the sizes that meet this condition, as in `H <= 4096`.
  std::string assume = "";
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_OPTIONS_H
