//===- ReportGraphviz.cpp - The report as a graph -------------------------===//

#include "FunctionReport.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// In a quoted label Graphviz acts on backslashes and on HTML entities.
static std::string escape(StringRef text) {
  std::string escaped;
  for (char c : makePrintable(text)) {
    if (c == '"' || c == '\\')
      escaped += '\\';
    escaped += c == '&' ? "&amp;" : std::string(1, c);
  }
  return escaped;
}

static void writeFunction(FunctionReport &report, size_t &nodeCount,
                          raw_ostream &os) {
  ShapeAnalysis &unbound = report.getUnbound();
  DenseMap<Operation *, std::string> conditions;
  os << "  subgraph cluster_" << nodeCount++ << " {\n    label=\"@"
     << escape(report.function.getName())
     << (unbound.isExact() ? " accepts" : " accepts at most") << "\\l";
  for (const Solver::Clause &clause : unbound.getSolver().getClauses()) {
    os << "  " << clause.predicate << "\\l";
    for (size_t cause : clause.causes)
      conditions[unbound.getRequirements()[cause].op] +=
          "\\n" + clause.predicate.str();
  }
  os << (unbound.getSolver().getClauses().empty() ? "  any sizes\\l" : "")
     << "\";\n";

  DenseMap<Value, size_t> nodes;
  auto addNode = [&](Value value, const Twine &title, const Twine &extra,
                     StringRef colour) {
    os << "    n" << (nodes[value] = nodeCount++) << " [label=\"" << title
       << "\\n"
       << report.analysis.getShape(value).str() << extra << "\", fillcolor=\""
       << colour << "\"];\n";
  };
  for (BlockArgument argument : report.function.getArguments())
    if (isa<TensorType>(argument.getType()))
      addNode(argument, escape(FunctionReport::getName(argument)), "",
              "lightblue");
  for (const FunctionReport::Layer &layer : report.layers) {
    if (!layer.number)
      continue;
    Operation *op = layer.value.getOwner();
    std::string caused = conditions.lookup(op);
    addNode(layer.value,
            escape(FunctionReport::getName(layer) + ": " +
                   op->getName().stripDialect().str()),
            caused, caused.empty() ? "white" : "gold");
  }

  for (const FunctionReport::Layer &layer : report.layers) {
    Operation *op = layer.value.getOwner();
    SmallVector<Value> sources(op->getOperands());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          llvm::append_range(sources, block.back().getOperands());
    for (Value source : sources)
      if (layer.number && nodes.contains(source))
        os << "    n" << nodes.at(source) << " -> n" << nodes.at(layer.value)
           << ";\n";
  }
  os << "  }\n";
}

void shapecalc::writeGraphviz(ArrayRef<FunctionReport *> reports,
                              raw_ostream &os) {
  os << "digraph shapes {\n"
        "  graph [fontname=\"Helvetica\", labeljust=l, ranksep=0.25];\n"
        "  node [fontname=\"Helvetica\", fontsize=11, shape=box, "
        "style=\"rounded,filled\"];\n";
  size_t nodeCount = 0;
  for (FunctionReport *report : reports)
    writeFunction(*report, nodeCount, os);
  os << "}\n";
}
