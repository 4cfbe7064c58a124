//===- Graphviz.cpp - The report as a graph -------------------------------===//

#include "Abbreviations.h"
#include "TextStream.h"
#include "shapecalc/Report/ModuleReport.h"
#include "shapecalc/Support/Terminal.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// In a quoted label Graphviz acts on backslashes and on HTML entities.
static std::string escape(StringRef text) {
  std::string escaped;
  for (char c : text) {
    if (c == '"' || c == '\\')
      escaped += '\\';
    escaped += c == '&' ? "&amp;" : std::string(1, c);
  }
  return escaped;
}

/// Graphviz refuses a string of 16 KiB, and can't place a very wide node. So
/// lines are wrapped and cut short, and a label is a sum of strings.
static void writeLabel(ArrayRef<std::string> paragraphs, bool alignsLeft,
                       raw_ostream &os) {
  constexpr size_t width = 80, maxLines = 20, maxParagraphs = 200;
  constexpr size_t linesPerString = 16;
  SmallVector<std::string> lines;
  for (const std::string &paragraph : paragraphs.take_front(maxParagraphs)) {
    std::string printable = makePrintable(paragraph);
    SmallVector<StringRef> wrapped = wrapText(printable, width);
    for (StringRef line : ArrayRef(wrapped).take_front(maxLines))
      lines.push_back(escape(line));
    if (wrapped.size() > maxLines)
      lines.back() += " ...";
  }
  if (paragraphs.size() > maxParagraphs)
    lines.push_back("...");
  os << "label=\"";
  for (auto [index, line] : llvm::enumerate(lines)) {
    if (index != 0 && index % linesPerString == 0)
      os << "\" + \"";
    os << line << (alignsLeft ? "\\l" : index + 1 < lines.size() ? "\\n" : "");
  }
  os << '"';
}

static void writeEdges(const FunctionReport &report,
                       const DenseMap<Value, size_t> &nodes, raw_ostream &os) {
  for (const ReportedValue &layer : report.values) {
    if (layer.isWeight)
      continue;
    Operation *op = layer.value.getDefiningOp();
    SmallVector<Value> sources(op->getOperands());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          llvm::append_range(sources, block.back().getOperands());
    for (Value source : sources)
      if (nodes.contains(source))
        os << "    n" << nodes.at(source) << " -> n" << nodes.at(layer.value)
           << ";\n";
  }
}

static void writeFunction(const FunctionReport &report, size_t &nodeCount,
                          raw_ostream &os) {
  SmallVector<Dim> shown;
  for (const ReportedValue &layer : report.values)
    llvm::append_range(shown, *layer.getMostPreciseShape());
  Abbreviations names(report, shown);

  const AcceptedSizes &accepts = report.getUnboundAccepts();
  SmallVector<std::string> title = {
      ("@" + report.name + (accepts.isExact ? " accepts" : " accepts at most"))
          .str()};
  DenseMap<Operation *, SmallVector<std::string>> conditions;
  for (const AcceptedSizes::Condition &condition : accepts.conditions) {
    title.push_back("  " + condition.predicate.str());
    for (const AcceptedSizes::Cause &cause : condition.causes)
      conditions[cause.op.op].push_back(condition.predicate.str());
  }
  if (accepts.conditions.empty())
    title.push_back("  any sizes");
  for (const auto &[name, formula] : names.getDefinitions())
    title.push_back((name + " = " + Twine(formula)).str());
  os << "  subgraph cluster_" << nodeCount++ << " {\n    ";
  writeLabel(title, /*alignsLeft=*/true, os);
  os << ";\n";

  DenseMap<Value, size_t> nodes;
  auto addNode = [&](Value value, ArrayRef<std::string> label,
                     StringRef colour) {
    os << "    n" << (nodes[value] = nodeCount++) << " [";
    writeLabel(label, /*alignsLeft=*/false, os);
    os << ", fillcolor=\"" << colour << "\"];\n";
  };
  for (const ReportedValue &argument : report.arguments)
    addNode(argument.value, {argument.name.str(), names.print(argument.shape)},
            "lightblue");
  for (const ReportedValue &layer : report.values) {
    if (layer.isWeight)
      continue;
    auto [dialect, mnemonic] = layer.kind.split('.');
    SmallVector<std::string> label = {
        (layer.name + ": " + (mnemonic.empty() ? dialect : mnemonic)).str(),
        names.print(layer.getMostPreciseShape())};
    auto caused = conditions.lookup(layer.value.getDefiningOp());
    llvm::append_range(label, caused);
    addNode(layer.value, label, caused.empty() ? "white" : "gold");
  }
  writeEdges(report, nodes, os);
  os << "  }\n";
}

void shapecalc::writeGraphviz(const ModuleReport &report, raw_ostream &os) {
  os << "digraph shapes {\n"
        "  graph [fontname=\"Helvetica\", labeljust=l, ranksep=0.25];\n"
        "  node [fontname=\"Helvetica\", fontsize=11, shape=box, "
        "style=\"rounded,filled\"];\n";
  size_t nodeCount = 0;
  for (const auto &function : report.functions)
    writeFunction(*function, nodeCount, os);
  os << "}\n";
}
