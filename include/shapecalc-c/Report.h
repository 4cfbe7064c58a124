//===- Report.h - The report on a model, in the C API -------------*- C -*-===//
//
// A report holds all that `shapecalc-report` knows of a model. These functions
// are thread-safe: calls on different reports run in parallel, and calls on one
// report are serialised. Returned text lives as long as the report.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_C_REPORT_H
#define SHAPECALC_C_REPORT_H

#include "mlir-c/IR.h"
#include "shapecalc-c/Calculate.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ShapecalcReport {
  void *ptr;
} ShapecalcReport;

/// The flags of `shapecalc-report` with the same names. Zero-initialise it for
/// the defaults.
typedef struct ShapecalcReportOptions {
  MlirStringRef bind, args, entry, assume, free;
  /// One signature on each line.
  MlirStringRef signatures;
  bool portable;
  bool allowUnregisteredDialect;
} ShapecalcReportOptions;

/// Whether `shapecalcAnalyzeBytes` would take these for ONNX. If not, they go
/// to MLIR's own parser, which may crash on damaged bytecode or deep nesting.
MLIR_CAPI_EXPORTED bool shapecalcIsONNX(MlirStringRef bytes,
                                        MlirStringRef path);

/// Analyses ONNX, or IR as text or bytecode. `path` names the model in errors,
/// and says where its external data is. It may be empty. `bytes` must outlive
/// the report. On success the caller owns `*report`.
MLIR_CAPI_EXPORTED ShapecalcError shapecalcAnalyzeBytes(
    MlirStringRef bytes, MlirStringRef path,
    const ShapecalcReportOptions *options, ShapecalcReport *report);

/// The same for a valid module, which must outlive the report and not change.
/// Diagnostics that this thread emits during the call are captured in the error
/// or the report.
MLIR_CAPI_EXPORTED ShapecalcError
shapecalcAnalyzeModule(MlirModule module, const ShapecalcReportOptions *options,
                       ShapecalcReport *report);

MLIR_CAPI_EXPORTED void shapecalcReportDestroy(ShapecalcReport report);

/// Gives `callback` the report, piece by piece. `format` is a value of
/// `--format`, such as `json`, which has every shape and cost.
MLIR_CAPI_EXPORTED ShapecalcError
shapecalcReportWrite(ShapecalcReport report, MlirStringRef format,
                     MlirStringCallback callback, void *userData);

/// The warnings of the analysis, each on a line.
MLIR_CAPI_EXPORTED MlirStringRef
shapecalcReportGetWarnings(ShapecalcReport report);

// The functions below are about the report's first function. Set the option
// `entry` to choose another.

/// Whether the conditions are both necessary and sufficient.
MLIR_CAPI_EXPORTED bool shapecalcReportIsExact(ShapecalcReport report);

MLIR_CAPI_EXPORTED intptr_t
shapecalcReportGetNumConditions(ShapecalcReport report);
MLIR_CAPI_EXPORTED MlirStringRef
shapecalcReportGetCondition(ShapecalcReport report, intptr_t position);

/// Whether the function runs at these sizes, with some positive values for the
/// others. It is an error if that can't be decided.
MLIR_CAPI_EXPORTED ShapecalcError
shapecalcReportAccepts(ShapecalcReport report, intptr_t numSizes,
                       const ShapecalcSize *sizes, bool *accepts);

/// Finds the closest accepted sizes on either side, as `--nearest` does.
/// `below` and `above` must have room for `numSizes` values, and are filled
/// with -1 if there are no accepted sizes on that side. `*isProved` is false
/// unless the sizes are proved to be accepted and to be the closest.
MLIR_CAPI_EXPORTED ShapecalcError shapecalcReportFindNearest(
    ShapecalcReport report, intptr_t numSizes, const ShapecalcSize *sizes,
    int64_t *below, int64_t *above, bool *isProved);

/// Bounds on the accepted values of one input size. `*greatest` is `INT64_MAX`
/// if there is none.
MLIR_CAPI_EXPORTED ShapecalcError
shapecalcReportGetRange(ShapecalcReport report, MlirStringRef name,
                        int64_t *least, int64_t *greatest);

#ifdef __cplusplus
}
#endif

#endif // SHAPECALC_C_REPORT_H
