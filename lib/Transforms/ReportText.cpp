//===- ReportText.cpp - The report for people, and its CHECK lines --------===//

#include "FunctionReport.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::shapecalc;

static std::string getOpName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  name.consume_front("shapecalc.");
  return makePrintable(name);
}

namespace {
enum class Style : uint8_t {
  Plain = 0,
  Bold = 1,
  Faint = 2,
  Green = 32,
  Yellow = 33
};

class TextWriter {
public:
  TextWriter(FunctionReport &report, bool colours, raw_ostream &os)
      : report(report), colours(colours), os(os) {}
  void write();

private:
  struct Row {
    Style style;
    SmallVector<std::string, 5> cells;
  };

  void writeStyled(Style style, const Twine &text);
  /// The columns from `firstNumber` on are aligned to the right.
  void writeTable(ArrayRef<Row> rows, size_t firstNumber);
  void writeSignature();
  void writeLayers();
  void writeAccepts();
  std::string describe(Operation *op) {
    return makePrintable(report.getName(op)) + " (" + getOpName(op) + ")";
  }

  FunctionReport &report;
  bool colours;
  raw_ostream &os;
};
} // namespace

void TextWriter::writeStyled(Style style, const Twine &text) {
  if (colours && style != Style::Plain)
    os << "\033[" << int(style) << 'm' << text << "\033[0m";
  else
    os << text;
}

void TextWriter::writeTable(ArrayRef<Row> rows, size_t firstNumber) {
  // One long formula is not to push every other row apart.
  constexpr int widest = 64;
  auto getWidth = [](StringRef cell) {
    return llvm::sys::unicode::columnWidthUTF8(cell);
  };
  SmallVector<int> widths;
  for (const Row &row : rows) {
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (auto [width, cell] : llvm::zip(widths, row.cells))
      width = std::max(width, std::min(getWidth(cell), widest));
  }
  for (const Row &row : rows) {
    std::string line;
    for (auto [column, cell] : llvm::enumerate(row.cells)) {
      std::string space(std::max(widths[column] - getWidth(cell), 0), ' ');
      line += "  " + (column < firstNumber ? cell + space : space + cell);
    }
    writeStyled(row.style, StringRef(line).rtrim());
    os << '\n';
  }
}

void TextWriter::writeSignature() {
  FunctionOpInterface function = report.function;
  SmallVector<std::string> arguments, results;
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      arguments.push_back(makePrintable(FunctionReport::getName(argument)) +
                          ": " + report.analysis.getShape(argument).str());
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    if (const Shape *shape = report.analysis.getResultShape(index))
      results.push_back(shape->str());
  writeStyled(Style::Bold, "@" + makePrintable(function.getName()) + "(" +
                               llvm::join(arguments, ", ") + ")" +
                               (results.empty() ? "" : " -> ") +
                               llvm::join(results, ", "));
  os << '\n';
  llvm::SmallDenseSet<Dim> seen;
  for (const InputSize &input : report.getUnbound().getInputs())
    if (input.axis && input.size.isSymbolic() &&
        input.size.getName() != input.name && seen.insert(input.size).second)
      os << "  " << input.size << " is \"" << makePrintable(input.name)
         << "\"\n";
}

static std::string formatCount(Dim count) {
  if (!count.isConstant())
    return count.fits() ? "?" : "over 2^63";
  std::string digits = count.str();
  for (auto at = int64_t(digits.size()) - 3; at > 0; at -= 3)
    digits.insert(at, ",");
  return digits;
}

static Dim getBytes(const FunctionReport::Layer &layer) {
  Type elements = getElementTypeOrSelf(layer.value);
  int64_t parts = 1;
  if (auto complex = dyn_cast<ComplexType>(elements))
    elements = complex.getElementType(), parts = 2;
  if (!elements.isIntOrIndexOrFloat())
    return Dim::unknown();
  int64_t bits = elements.isIndex() ? 64 : elements.getIntOrFloatBitWidth();
  return layer.shape->getElementCount() * parts * ceilDiv(bits, 8);
}

void TextWriter::writeLayers() {
  bool isBound =
      llvm::none_of(report.analysis.getInputs(), [](const InputSize &input) {
        return input.axis && input.size.isSymbolic();
      });
  std::vector<Row> rows = {{Style::Faint, {"layer", "op", "shape"}}};
  Dim totalBytes, totalWork;
  for (const FunctionReport::Layer &layer : report.layers) {
    if (!layer.number)
      continue;
    Operation *op = layer.value.getOwner();

    rows.push_back({Style::Plain,
                    {makePrintable(FunctionReport::getName(layer)),
                     getOpName(op), layer.shape->str()}});
    if (!isBound)
      continue;
    Dim bytes = getBytes(layer);
    Dim work =
        layer.value.getResultNumber() ? 0 : report.analysis.getMultiplyAdds(op);
    rows.back().cells.append(
        {formatCount(bytes), work.is(0) ? "" : formatCount(work)});
    totalBytes += bytes;
    totalWork += work;
  }
  if (rows.size() == 1)
    return;
  if (isBound) {
    rows.front().cells.append({"bytes", "multiply-adds"});
    rows.push_back(
        {Style::Bold,
         {"total", "", "", formatCount(totalBytes), formatCount(totalWork)}});
  }
  os << '\n';
  writeTable(rows, /*firstNumber=*/3);
}

void TextWriter::writeAccepts() {
  ShapeAnalysis &analysis = report.getUnbound();
  ArrayRef<Solver::Clause> clauses = analysis.getSolver().getClauses();
  bool isExact = analysis.isExact();
  os << '\n';
  if (analysis.acceptsNothing())
    return writeStyled(Style::Yellow, "Accepts nothing.\n");
  if (clauses.empty())
    writeStyled(Style::Bold,
                isExact ? "Accepts any sizes.\n" : "No condition is known.\n");
  else
    writeStyled(Style::Bold, isExact ? "Accepts just these sizes:\n"
                                     : "Accepts at most these sizes:\n");

  std::vector<Row> rows;
  for (const Solver::Clause &clause : clauses) {
    std::string predicate = clause.predicate.str();
    for (size_t cause : clause.causes) {
      const auto &[op, condition] = analysis.getRequirements()[cause];
      rows.push_back({Style::Plain,
                      {std::exchange(predicate, ""), describe(op),
                       "[" + getLabelName(condition.label).str() + "]"}});
    }
  }
  writeTable(rows, /*firstNumber=*/3);
  for (const auto &[op, message] : report.accidents)
    writeStyled(Style::Yellow,
                "At " + makePrintable(report.getName(op) + ": " + message) +
                    ".\n");
  if (isExact)
    writeStyled(Style::Green, "The answer is exact.\n");
  else if (Operation *op = analysis.findInexactOp())
    writeStyled(Style::Yellow, "The answer is not exact: what " + describe(op) +
                                   " needs is not known.\n");
  else
    writeStyled(
        Style::Yellow,
        "The answer is not exact: it is past the solver's limit of work.\n");
}

void TextWriter::write() {
  writeSignature();
  writeLayers();
  writeAccepts();
}

void shapecalc::writeText(ArrayRef<FunctionReport *> reports, bool colours,
                          raw_ostream &os) {
  llvm::interleave(
      reports,
      [&](FunctionReport *report) { TextWriter(*report, colours, os).write(); },
      [&] { os << '\n'; });
}

/// Keeps a name from opening a pattern or a variable, or from being read as a
/// directive of FileCheck or lit, such as `RUN:` and `END.`.
static void writePattern(StringRef line, raw_ostream &os) {
  for (auto [at, c] : llvm::enumerate(line)) {
    char before = at ? line[at - 1] : ' ';
    if (c == '{' || (c == '[' && before == '[') ||
        ((c == ':' || c == '.' || c == '=') && llvm::isUpper(before)) ||
        (c == ':' && before == '}'))
      os << "{{[" << c << "]}}";
    else
      os << c;
  }
}

void shapecalc::writeFileCheck(ArrayRef<FunctionReport *> reports,
                               raw_ostream &os) {
  std::string text;
  llvm::raw_string_ostream textStream(text);
  writeText(reports, /*colours=*/false, textStream);
  bool isFirst = true;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    if (line.empty()) {
      os << (isFirst ? "" : "// CHECK-EMPTY:\n");
      continue;
    }
    os << (std::exchange(isFirst, false) ? "// CHECK:      "
                                         : "// CHECK-NEXT: ");
    writePattern(line, os);
    os << "{{$}}\n";
  }
}
