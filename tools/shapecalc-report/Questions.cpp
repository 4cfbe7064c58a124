//===- Questions.cpp - The flags that ask questions -----------------------===//

#include "Questions.h"
#include "shapecalc/Report/Questions.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace cl = llvm::cl;
using llvm::Expected;

QuestionFlags::QuestionFlags(cl::OptionCategory &category)
    : assume("assume", cl::desc("Consider only sizes that meet a condition"),
             cl::value_desc("'H <= 4096'"), cl::cat(category)),
      require(
          "require",
          cl::desc("Prove that all sizes that meet a condition are accepted"),
          cl::value_desc("'H mod 32 == 0'"), cl::cat(category)),
      nearest("nearest",
              cl::desc("Find the accepted sizes below and above these"),
              cl::value_desc("H=720,W=1280"), cl::cat(category)),
      against("against",
              cl::desc("Prove that all sizes of another model are accepted, "
                       "with the same result shapes"),
              cl::value_desc("old model"), cl::cat(category)),
      largest("largest",
              cl::desc("Find the largest accepted size that fits in --memory"),
              cl::value_desc("name"), cl::cat(category)),
      memory("memory", cl::desc("The room for weights and activations"),
             cl::value_desc("2GiB"), cl::cat(category)) {}

/// Joins the conditions of a repeated flag with `and`. An empty one, as from an
/// unset shell variable, must stay an error.
static std::string joinConditions(const cl::list<std::string> &flag) {
  if (flag.size() == 1 && !flag.front().empty())
    return flag.front();
  return flag.empty() ? "" : "(" + llvm::join(flag, ") and (") + ")";
}

bool QuestionFlags::areAsked() const {
  return !assume.empty() || !require.empty() || !nearest.empty() ||
         against.getNumOccurrences() || largest.getNumOccurrences() ||
         memory.getNumOccurrences();
}

std::string QuestionFlags::getAssumption() const {
  return joinConditions(assume);
}

std::optional<std::string> QuestionFlags::getOldPath() const {
  return against.getNumOccurrences() ? std::optional(against.getValue())
                                     : std::nullopt;
}

static Expected<Decision> askAgainst(FunctionReport &report, ModuleReport &old,
                                     bool areONNX) {
  Expected<FunctionReport &> oldEntry = getEntryReport(old);
  if (!oldEntry)
    return oldEntry.takeError();
  return checkAgainst(report, *oldEntry, /*goesByNames=*/areONNX);
}

static Expected<NearestSizes> askNearest(FunctionReport &report,
                                         StringRef text) {
  Expected<NamedSizes> sizes = parseSizes(text);
  if (!sizes)
    return sizes.takeError();
  return findNearest(report, *sizes);
}

static Expected<LargestSize> askLargest(FunctionReport &report, StringRef name,
                                        StringRef memory) {
  if (name.empty() || memory.empty())
    return llvm::createStringError(
        "it needs both a size and --memory, as in --largest H --memory 2GiB");
  Expected<int64_t> bytes = parseBytes(memory);
  if (!bytes)
    return bytes.takeError();
  return findLargest(report, name, *bytes);
}

/// Emits a diagnostic for each answer that is not "yes", so that it is seen in
/// any output format.
static Status emitVerdicts(const Answers &answers, Location location) {
  bool hasFailed = false, isUndecided = false;
  auto fail = [&](StringRef flag, const Twine &message) {
    hasFailed = true;
    emitError(location, flag + " fails" + message);
  };
  auto warn = [&](StringRef flag, StringRef doubt) {
    isUndecided |= !doubt.empty();
    if (!doubt.empty())
      emitWarning(location, flag + " can't be decided: " + doubt);
  };
  auto judge = [&](StringRef flag, const std::optional<Decision> &decision) {
    if (decision && decision->isNo())
      fail(flag, (decision->counterexample.empty() ? "" : " at ") +
                     printSizes(decision->counterexample) + ": " +
                     decision->reason);
    else if (decision)
      warn(flag, decision->reason);
  };
  judge("--require", answers.require);
  judge("--against", answers.against);
  if (answers.nearest)
    warn("--nearest", answers.nearest->doubt);
  if (const std::optional<LargestSize> &largest = answers.largest) {
    warn("--largest", largest->doubt);
    if (!largest->value && largest->doubt.empty())
      fail("--largest",
           ": no accepted size fits in " + Twine(largest->memory) + " bytes");
  }
  return hasFailed     ? Status::Failure
         : isUndecided ? Status::Undecided
                       : Status::Success;
}

FailureOr<Status> QuestionFlags::answer(ModuleReport &report, ModuleReport *old,
                                        bool areONNX) const {
  if (!areAsked())
    return Status::Success;
  Location location = UnknownLoc::get(
      report.functions.front()->analysis.getFunction().getContext());
  Expected<FunctionReport &> entry = getEntryReport(report);
  if (!entry)
    return emitError(location, llvm::toString(entry.takeError()));

  bool isMalformed = false;
  auto keep = [&](StringRef flag, auto answer, auto &slot) {
    if (answer) {
      slot = std::move(*answer);
      return;
    }
    isMalformed = true;
    emitError(location, flag + ": " + llvm::toString(answer.takeError()));
  };
  Answers &answers = entry->answers;
  if (!require.empty())
    keep("--require", checkRequirement(*entry, joinConditions(require)),
         answers.require);
  if (old)
    keep("--against", askAgainst(*entry, *old, areONNX), answers.against);
  if (!nearest.empty())
    keep("--nearest", askNearest(*entry, llvm::join(nearest, ",")),
         answers.nearest);
  if (largest.getNumOccurrences() || memory.getNumOccurrences())
    keep("--largest", askLargest(*entry, largest, memory), answers.largest);
  if (isMalformed)
    return failure();
  return emitVerdicts(answers, location);
}
