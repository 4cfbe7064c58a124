//===- Questions.h - Questions about the accepted sizes -------------------===//
//
// Each is answered by proof, among the sizes that the report binds and assumes.
// An error means that the question is malformed. Nothing here prints, and no
// diagnostic is emitted. A size goes by its name in the model or in formulas.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_REPORT_QUESTIONS_H
#define SHAPECALC_REPORT_QUESTIONS_H

#include "shapecalc/Report/Answers.h"
#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
/// The function that questions are about. Fails if several could be meant.
llvm::Expected<FunctionReport &> getEntryReport(ModuleReport &report);

/// Replaces the report on that function by one for the sizes that meet
/// `condition`, such as `H <= 4096`. Fails if no accepted size meets it.
llvm::Error assumeCondition(ModuleReport &report, StringRef condition);

/// Whether `sizes` are accepted, with some positive values for the others.
llvm::Expected<Decision> checkSizes(FunctionReport &report,
                                    const NamedSizes &sizes);

/// Whether every size that meets `condition` is accepted. Fails if none does.
llvm::Expected<Decision> checkRequirement(FunctionReport &report,
                                          StringRef condition);

/// Whether every size that `old` accepts is accepted, with the same result
/// shapes. A counterexample has the names of `old`. Inputs and results are
/// paired by position, or with `goesByNames` by name if they have the same
/// names, as callers of ONNX models do.
llvm::Expected<Decision> checkAgainst(FunctionReport &report,
                                      FunctionReport &old,
                                      bool goesByNames = false);

/// The accepted sizes on either side of `sizes` whose differences from them
/// have the least sum. Other sizes may take any positive values.
llvm::Expected<NearestSizes> findNearest(FunctionReport &report,
                                         const NamedSizes &sizes);

/// The largest accepted value of the size `name` at which the weights and the
/// peak take at most `memory` bytes. It must decide all sizes that they depend
/// on.
llvm::Expected<LargestSize> findLargest(FunctionReport &report, StringRef name,
                                        int64_t memory);

/// The values of one input size that the answer's conditions allow.
struct AcceptedValues {
  Dim symbol;
  /// The symbol itself, or the constant or formula that it always equals.
  Dim formula;
  /// By the conditions on it alone. Nothing if they are too irregular.
  std::optional<std::vector<SizeRange>> ranges;
  /// Whether a condition relates it to another size.
  bool isTied;
};
/// One for each of `report.accepts.symbols`.
std::vector<AcceptedValues> getAcceptedValues(FunctionReport &report);

/// Reads `H=720,W=1280`.
llvm::Expected<NamedSizes> parseSizes(StringRef text);
/// Reads a number of bytes, such as `4096`, `1.5GB` or `2GiB`.
llvm::Expected<int64_t> parseBytes(StringRef text);
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_QUESTIONS_H
