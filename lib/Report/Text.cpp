//===- Text.cpp - The report and its summary, for people ------------------===//

#include "Abbreviations.h"
#include "AnswerWriters.h"
#include "TextStream.h"
#include "shapecalc/Report/ModuleReport.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// The summary lists this many names or ops, and counts the rest.
static constexpr size_t maxListed = 3;
/// It leaves out a cost whose formula is longer than this.
static constexpr size_t maxSummaryFormula = 500;

static std::string printKind(StringRef kind) {
  kind.consume_front("shapecalc.");
  return makePrintable(kind);
}

static std::string printOp(const ReportedOp &op) {
  return makePrintable(op.name) + " (" + printKind(op.kind) + ")";
}

static std::string listNames(ArrayRef<std::string> names, size_t limit) {
  std::string list =
      llvm::join(llvm::map_range(names.take_front(limit), makePrintable), ", ");
  if (names.size() > limit)
    list += " and " + std::to_string(names.size() - limit) + " more";
  return list;
}

static bool fitsSummary(ArrayRef<Dim> formulas) {
  size_t length = 0;
  for (Dim formula : formulas)
    length += formula.str().size();
  return length <= maxSummaryFormula;
}

/// Every formula that the text or the summary shows, but for the conditions.
static SmallVector<Dim> getShownFormulas(const FunctionReport &report,
                                         bool isSummary) {
  SmallVector<Dim> shown;
  for (const Shape *shape : report.dataResults)
    if (shape)
      llvm::append_range(shown, *shape);
  for (const ReportedValue &value : report.values)
    if (!isSummary && !value.isWeight)
      llvm::append_range(shown, *value.getMostPreciseShape());
  if (report.cost)
    for (ArrayRef<Dim> formulas :
         {ArrayRef(report.cost->multiplyAdds), ArrayRef(report.cost->peaks)})
      if (!isSummary || fitsSummary(formulas))
        llvm::append_range(shown, formulas);
  return shown;
}

namespace {
class TextWriter {
public:
  TextWriter(const FunctionReport &report, bool isSummary, TextStream &out)
      : report(report), isSummary(isSummary), out(out),
        names(report, getShownFormulas(report, isSummary)) {}
  void write();

private:
  std::string printCount(Dim count) const;
  void writeSignature();
  void writeLongSignature();
  void writeNames();
  void writeLayers();
  void writeDataSizes();
  void writeConditions();
  void writeCauses(const AcceptedSizes &accepts);
  void writeNotes(Style style, ArrayRef<Note> notes);
  void writeAssumptions();
  void writeCost(StringRef title, ArrayRef<Dim> formulas, bool isBytes);
  void writeCosts();
  void writeVerdict();

  const FunctionReport &report;
  bool isSummary;
  TextStream &out;
  Abbreviations names;
};
} // namespace

std::string TextWriter::printCount(Dim count) const {
  if (!count.isConstant())
    return count.fits() ? names.print(count) : "over 2^63";
  std::string digits = count.str();
  for (auto at = int64_t(digits.size()) - 3; at > 0; at -= 3)
    digits.insert(at, ",");
  return digits;
}

void TextWriter::writeSignature() {
  SmallVector<std::string> arguments, results;
  for (const ReportedValue &argument : report.arguments)
    arguments.push_back(makePrintable(argument.name) + ": " +
                        names.print(argument.shape));
  for (const Shape *shape : report.dataResults)
    if (shape)
      results.push_back(names.print(shape));
  std::string line =
      "@" + makePrintable(report.name) + "(" + llvm::join(arguments, ", ") +
      ")" + (results.empty() ? "" : " -> ") + llvm::join(results, ", ");
  if (line.size() <= TextStream::maxWidth)
    out.writeLine(Style::Bold, line);
  else
    writeLongSignature();
}

/// A line for each tensor. The summary has one for each shape, since a decoder
/// takes and returns a cache for each of its layers.
void TextWriter::writeLongSignature() {
  using Entry = std::pair<std::string, const Shape *>;
  auto writeEntries = [&](ArrayRef<Entry> entries) {
    llvm::MapVector<const void *, SmallVector<const Entry *>> groups;
    for (const Entry &entry : entries)
      groups[isSummary ? static_cast<const void *>(entry.second) : &entry]
          .push_back(&entry);
    for (const auto &[key, group] : groups) {
      auto list = llvm::map_to_vector(
          group, [](const Entry *entry) { return entry->first; });
      out.writeWrapped(Style::Bold, "  ",
                       listNames(list, list.size() <= 2 ? 2 : 1) + ": " +
                           names.print(group.front()->second));
    }
  };
  SmallVector<Entry> arguments, results;
  for (const ReportedValue &argument : report.arguments)
    arguments.emplace_back(argument.name.str(), argument.shape);
  for (auto [name, shape] : llvm::zip(report.resultNames, report.dataResults))
    if (shape)
      results.emplace_back(name, shape);
  out.writeLine(Style::Bold, "@" + makePrintable(report.name) + "(");
  writeEntries(arguments);
  out.writeLine(Style::Bold, results.empty() ? ")" : ") ->");
  writeEntries(results);
}

void TextWriter::writeNames() {
  for (const auto &[symbol, written] : report.getUnboundAccepts().symbols)
    if (symbol.getName() != written)
      out.writeLine(Style::Plain, "  " + symbol.getName() + " is \"" +
                                      makePrintable(written) + "\"");
  for (const auto &[name, formula] : names.getDefinitions())
    out.writeWrapped(Style::Plain, "  " + name + " = ", formula);
}

void TextWriter::writeDataSizes() {
  ArrayRef<ReportedDataSize> sizes = report.dataSizes;
  ArrayRef<ReportedDataSize> shown =
      isSummary ? sizes.take_back(2 * maxListed) : sizes;
  if (shown.size() < sizes.size())
    out.writeLine(Style::Plain, "  data decides " +
                                    Twine(sizes.size() - shown.size()) +
                                    " sizes before these:");
  for (const auto &[symbol, from, least, most] : shown) {
    std::string range = symbol.getName().str();
    if (!least.isOpaque())
      range.insert(0, names.print(least) + " <= ");
    if (!most.isOpaque())
      range += " <= " + names.print(most);
    out.writeWrapped(Style::Plain, "  ",
                     range + ", which data decides at " + printOp(from));
  }
}

void TextWriter::writeLayers() {
  TextTable table(/*firstNumber=*/3);
  table.addRow(Style::Faint);
  table.addCells({"layer", "op", "shape"});
  if (report.cost)
    table.addCells({"bytes", "multiply-adds"});
  Dim totalBytes;
  for (const ReportedValue &value : report.values) {
    if (value.isWeight)
      continue;
    table.addRow(Style::Plain);
    table.addCells({makePrintable(value.name), printKind(value.kind),
                    names.print(value.getMostPreciseShape())});
    if (!report.cost)
      continue;
    table.addCells(
        {printCount(value.bytes),
         value.multiplyAdds.is(0) ? "" : printCount(value.multiplyAdds)});
    if (report.accepts.symbols.empty())
      totalBytes += value.bytes;
  }
  if (table.getRowCount() == 1)
    return;
  if (report.cost && report.accepts.symbols.empty()) {
    table.addRow(Style::Bold);
    table.addCells({"total", "", "", printCount(totalBytes),
                    printCount(report.cost->multiplyAdds)});
  }
  out.skipLine();
  table.write(out);
}

void TextWriter::writeConditions() {
  const AcceptedSizes &accepts = report.getUnboundAccepts();
  out.skipLine();
  if (accepts.isEmpty)
    return out.writeLine(Style::Yellow, "Accepts nothing.");
  if (accepts.conditions.empty())
    out.writeLine(Style::Bold, accepts.isExact ? "Accepts any sizes."
                                               : "No condition is known.");
  else
    out.writeLine(Style::Bold, accepts.isExact
                                   ? "Accepts just these sizes:"
                                   : "Accepts at most these sizes:");
  writeCauses(accepts);
  // Binding some sizes may reveal conditions on the others.
  const AcceptedSizes &rest = report.accepts;
  if (accepts.isExact || &rest == &accepts || rest.conditions.empty())
    return;
  out.writeLine(Style::Bold, rest.isExact
                                 ? "With the bound sizes, just these:"
                                 : "With the bound sizes, at most these:");
  writeCauses(rest);
}

void TextWriter::writeCauses(const AcceptedSizes &accepts) {
  TextTable table(/*firstNumber=*/3);
  for (const AcceptedSizes::Condition &condition : accepts.conditions) {
    std::string predicate = condition.predicate.str();
    ArrayRef<AcceptedSizes::Cause> causes = condition.causes;
    for (const auto &[op, label] : isSummary ? causes.take_front() : causes) {
      table.addRow(Style::Plain);
      table.addCells({std::exchange(predicate, ""), printOp(op),
                      "[" + getLabelName(label).str() + "]"});
    }
  }
  table.write(out);
}

/// Says each message once, with the ops that it is about.
void TextWriter::writeNotes(Style style, ArrayRef<Note> notes) {
  llvm::MapVector<StringRef, SmallVector<std::string>> opsByMessage;
  for (const Note &note : notes)
    opsByMessage[note.message].push_back(printOp(note.op));
  size_t count = isSummary ? std::min(opsByMessage.size(), maxListed)
                           : opsByMessage.size();
  for (const auto &[message, ops] :
       opsByMessage.getArrayRef().take_front(count))
    out.writeWrapped(style, "  ",
                     listNames(ops, isSummary ? 1 : ops.size()) + ": " +
                         makePrintable(message));
  if (count < opsByMessage.size())
    out.writeLine(style, "  and " + Twine(opsByMessage.size() - count) +
                             " more, in the full report");
}

void TextWriter::writeAssumptions() {
  const AcceptedSizes &accepts = report.getUnboundAccepts();
  if (accepts.assumptions.empty() || accepts.isEmpty)
    return;
  out.writeLine(Style::Bold, "Assumes:");
  writeNotes(Style::Plain, accepts.assumptions);
}

/// As in ` (1.5 GiB)`. Empty for a count that is short as it is.
static std::string printRoughly(Dim count, bool isBytes) {
  double value = double(count.asConstant().value_or(0));
  double step = isBytes ? 1024 : 1000;
  size_t power = 0;
  for (; value >= step; value /= step)
    ++power;
  if (power < (isBytes ? 1 : 2))
    return "";
  return llvm::formatv(" ({0:F1} {1}{2})", value, " KMGTPE"[power],
                       isBytes ? "iB" : "");
}

/// The cost is the greatest of `formulas`.
void TextWriter::writeCost(StringRef title, ArrayRef<Dim> formulas,
                           bool isBytes) {
  std::string lead = llvm::formatv("  {0,-15}", title);
  if (isSummary && !fitsSummary(formulas))
    return out.writeLine(Style::Plain,
                         lead + "a long formula: bind the sizes for a number, "
                                "or see it with --costs");
  if (llvm::any_of(formulas, [](Dim one) { return one.str() == "?"; }))
    return out.writeLine(Style::Plain, lead + "?");
  if (formulas.size() == 1)
    return out.writeWrapped(Style::Plain, lead,
                            printCount(formulas.front()) +
                                printRoughly(formulas.front(), isBytes));
  for (auto [index, formula] : llvm::enumerate(formulas))
    out.writeWrapped(
        Style::Plain,
        index == 0 ? lead + "max(" : std::string(lead.size() + 4, ' '),
        names.print(formula) + (index + 1 == formulas.size() ? ")" : ","));
}

void TextWriter::writeCosts() {
  const Cost &cost = *report.cost;
  out.skipLine();
  out.writeLine(Style::Bold, cost.isUpperBound ? "Costs at most:" : "Costs:");
  writeCost("multiply-adds", cost.multiplyAdds, /*isBytes=*/false);
  writeCost("weight bytes", cost.weightBytes, /*isBytes=*/true);
  writeCost("peak bytes", cost.peaks, /*isBytes=*/true);
  if (!cost.uncounted.empty())
    out.writeWrapped(Style::Yellow, "  not counted    ",
                     listNames(cost.uncounted,
                               isSummary ? maxListed : cost.uncounted.size()));
}

/// The verdict is for the bound sizes, as the exit status is.
void TextWriter::writeVerdict() {
  const AcceptedSizes &accepts = report.accepts;
  if (accepts.isEmpty)
    return;
  if (accepts.isExact)
    return out.writeLine(Style::Green,
                         report.getUnboundAccepts().isExact
                             ? "The answer is exact."
                             : "The answer is exact at the bound sizes.");
  if (!report.isEntry)
    return out.writeLine(Style::Plain,
                         "What else it needs is in its callers' answers.");
  if (accepts.inexactOps.empty())
    return out.writeLine(
        Style::Yellow,
        "The answer is not exact: it is past the solver's limit of work.");
  out.writeLine(Style::Yellow, "The answer is not exact:");
  std::vector<Note> notes;
  for (const auto &[op, reason, remedy] : accepts.inexactOps)
    notes.push_back(
        {op, remedy.empty() ? reason : (reason + "; " + Twine(remedy)).str()});
  writeNotes(Style::Yellow, notes);
}

void TextWriter::write() {
  writeSignature();
  writeNames();
  writeDataSizes();
  if (!isSummary)
    writeLayers();
  writeConditions();
  writeAssumptions();
  if (!isSummary)
    writeVerdict();
  if (report.cost && !report.accepts.isEmpty && (isSummary || report.isEntry))
    writeCosts();
  if (isSummary) {
    out.skipLine();
    writeVerdict();
  }
  writeAnswers(report.answers, out);
}

static void writeFunctions(const ModuleReport &report, bool isSummary,
                           bool colours, raw_ostream &os) {
  TextStream out(os, colours);
  bool isFirst = true;
  for (const auto &function : report.functions) {
    if (isSummary && !function->isEntry)
      continue;
    if (!std::exchange(isFirst, false))
      out.skipLine();
    TextWriter(*function, isSummary, out).write();
  }
  for (const std::string &function : report.writtenFunctions)
    if (!function.empty())
      os << (std::exchange(isFirst, false) ? "" : "\n") << function;
}

void shapecalc::writeText(const ModuleReport &report, bool colours,
                          raw_ostream &os) {
  writeFunctions(report, /*isSummary=*/false, colours, os);
}

void shapecalc::writeSummary(const ModuleReport &report, bool colours,
                             raw_ostream &os) {
  writeFunctions(report, /*isSummary=*/true, colours, os);
}
