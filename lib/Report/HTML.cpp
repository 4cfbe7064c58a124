//===- HTML.cpp - The report as one page to explore -----------------------===//
//
// The page is the files in `Page/`, with its data in the middle: the JSON
// report, and what only the page needs. `Page/types.d.ts` describes that data.
//
//===----------------------------------------------------------------------===//

#include "JSONText.h"
#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace json = llvm::json;

static constexpr StringLiteral page =
#include "Page.inc"
    ;

/// Splits the message of `condition` into alternating text and formulas, so
/// that the page can evaluate the formulas.
static json::Array splitMessage(Condition condition) {
  constexpr char separator = '\0';
  for (Detail &detail : condition.details) {
    if (detail.text)
      llvm::erase(*detail.text, separator);
    else if (detail.number.isSymbolic())
      detail.text = separator + detail.number.str() + separator;
  }
  json::Array parts;
  std::string message = condition.str();
  for (StringRef part : llvm::split(message, separator))
    parts.push_back(json::isUTF8(part) ? part.str() : json::fixUTF8(part));
  return parts;
}

static void writeChecks(const FunctionReport &report, json::OStream &out) {
  // The page shows the first condition that fails, so repeats can be left out.
  DenseSet<Predicate> seen;
  for (const auto &[op, condition] : report.analysis.getRequirements()) {
    if (!condition.predicate.isPrintable() ||
        !seen.insert(condition.predicate).second)
      continue;
    ReportedOp reported = report.describe(op);
    out.object([&, &condition = condition] {
      out.attribute("name", toJSONText(reported.name));
      out.attribute("op", toJSONText(reported.kind));
      out.attribute("condition", condition.predicate.str());
      out.attribute("message", splitMessage(condition));
    });
  }
}

static void writeMemory(const FunctionReport &report, json::OStream &out) {
  DenseMap<Operation *, int64_t> rows;
  int64_t layerCount = 0;
  for (const ReportedValue &value : report.values)
    if (!value.isWeight)
      rows.try_emplace(value.value.getDefiningOp(), layerCount++);
  DenseMap<Dim, std::string> formulas;
  // An op without a row of its own is charged to the last op that has one.
  int64_t row = -1;
  for (const Cost::Event &event : report.cost->timeline) {
    row = std::max(row, rows.lookup_or(event.op, row));
    std::string &formula = formulas[event.bytes];
    if (formula.empty())
      formula = toJSONFormula(event.bytes);
    out.value({row, event.isRelease ? -1 : 1, StringRef(formula)});
  }
}

static void writeDetails(const FunctionReport &report, json::OStream &out) {
  out.attributeArray("result_names", [&] {
    for (const std::string &name : report.resultNames)
      out.value(toJSONText(name));
  });
  out.attributeArray("inexact", [&] {
    for (const AcceptedSizes::InexactOp &inexact : report.accepts.inexactOps)
      out.object([&] {
        out.attribute("name", toJSONText(inexact.op.name));
        out.attribute("op", toJSONText(inexact.op.kind));
        out.attribute("message",
                      toJSONText(inexact.reason +
                                 (inexact.remedy.empty() ? "" : "; ") +
                                 inexact.remedy));
      });
  });
  out.attributeArray("weights", [&] {
    for (auto [position, value] : llvm::enumerate(report.values))
      if (value.isWeight)
        out.value(position);
  });
  out.attributeArray("limits", [&] {
    for (Predicate limit : report.analysis.getAssumedLimits())
      out.value(limit.isPrintable() ? limit.str() : "?");
  });
  out.attributeArray("checks", [&] { writeChecks(report, out); });
  out.attributeArray("memory", [&] { writeMemory(report, out); });
}

/// Leaves out the directory, because the page is meant to be shared.
static StringRef getFileName(const ModuleReport &report) {
  if (report.functions.empty())
    return "";
  Operation *function = report.functions.front()->analysis.getFunction();
  auto file = function->getLoc()->findInstanceOf<FileLineColRange>();
  return file ? llvm::sys::path::filename(file.getFilename().getValue()) : "";
}

void shapecalc::writeHTML(const ModuleReport &report, raw_ostream &os) {
  std::string data;
  llvm::raw_string_ostream dataStream(data);
  json::OStream out(dataStream);
  out.object([&] {
    out.attribute("title", toJSONText(getFileName(report)));
    out.attributeBegin("report");
    out.rawValue([&](raw_ostream &raw) { writeJSON(report, raw); });
    out.attributeEnd();
    out.attributeArray("entries", [&] {
      // Entry functions come first, unless a helper was chosen alone.
      for (auto [position, function] : llvm::enumerate(report.functions))
        if (function->isEntry || position == 0)
          out.object([&, position = position, &function = function] {
            out.attribute("position", int64_t(position));
            writeDetails(*function, out);
          });
    });
  });

  // In JSON, `<` only occurs inside strings. Escape it, so that a name in the
  // model can't close the script element or open a comment.
  auto [before, after] = page.split("@PAGE_DATA@");
  os << before;
  llvm::ListSeparator escaped("\\u003c");
  for (StringRef part : llvm::split(data, '<'))
    os << escaped << part;
  os << after;
}
