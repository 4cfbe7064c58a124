//===- Questions.h - Questions about the accepted sizes -------------------===//
//
// Answers are proved, and cover the sizes that the report's `bind` and `assume`
// options leave. An `llvm::Error` means that the question is malformed. Nothing
// here prints or emits a diagnostic. A size may be named as the model spells it
// or as formulas do, so `batch size` or `batch_size`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_REPORT_QUESTIONS_H
#define SHAPECALC_REPORT_QUESTIONS_H

#include "shapecalc/Report/Answers.h"
#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
/// The function that questions are about. Fails if that is ambiguous.
llvm::Expected<FunctionReport &> getEntryReport(ModuleReport &report);

/// Analyses that function again, for only the sizes that meet `condition`, such
/// as `H <= 4096`. Fails if no accepted size meets it.
llvm::Error assumeCondition(ModuleReport &report, StringRef condition);

/// Whether `sizes` are accepted, with some positive values for the others.
llvm::Expected<Decision> checkSizes(FunctionReport &report,
                                    const NamedSizes &sizes);

/// Whether every size that meets `condition` is accepted. Fails if no size
/// meets it.
llvm::Expected<Decision> checkRequirement(FunctionReport &report,
                                          StringRef condition);

/// Whether `report` accepts every size that `old` does, with the same result
/// shapes. A counterexample uses the names of `old`. Inputs and results are
/// paired by position. With `goesByNames` they are paired by name if both have
/// the same names, since ONNX models are called that way.
llvm::Expected<Decision> checkAgainst(FunctionReport &report,
                                      FunctionReport &old,
                                      bool goesByNames = false);

/// The accepted sizes below and above `sizes` that are nearest by the sum of
/// the differences. Sizes that are not named may take any positive values.
llvm::Expected<NearestSizes> findNearest(FunctionReport &report,
                                         const NamedSizes &sizes);

/// The largest accepted value of the size `name` at which the weights and the
/// peak take at most `memory` bytes. Every other size that they depend on must
/// be bound, or be a function of this one.
llvm::Expected<LargestSize> findLargest(FunctionReport &report, StringRef name,
                                        int64_t memory);

/// Reads `H=720,W=1280`.
llvm::Expected<NamedSizes> parseSizes(StringRef text);
/// Reads a number of bytes, such as `4096`, `1.5GB` or `2GiB`.
llvm::Expected<int64_t> parseBytes(StringRef text);
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_QUESTIONS_H
