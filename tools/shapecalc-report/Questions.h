//===- Questions.h - The flags that ask questions -------------------------===//

#ifndef SHAPECALC_TOOLS_REPORT_QUESTIONS_H
#define SHAPECALC_TOOLS_REPORT_QUESTIONS_H

#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/CommandLine.h"

namespace mlir::shapecalc {
/// The statuses that the program exits with.
enum class Status : uint8_t { Success, Failure, Undecided };

class QuestionFlags {
public:
  explicit QuestionFlags(llvm::cl::OptionCategory &category);

  bool areAsked() const;
  /// The conditions of `--assume`, as one.
  std::string getAssumption() const;
  /// The model of `--against`, if the flag is given.
  std::optional<std::string> getOldPath() const;

  /// Puts the answers into `report`, and emits an error for each "no" and a
  /// warning for each that is undecided. Fails if a question is malformed.
  /// `old` is the report on the model of `--against`, or null.
  FailureOr<Status> answer(ModuleReport &report, ModuleReport *old = nullptr,
                           bool areONNX = false) const;

private:
  llvm::cl::list<std::string> assume, require, nearest;
  llvm::cl::opt<std::string> against, largest, memory;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_REPORT_QUESTIONS_H
