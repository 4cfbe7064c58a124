//===- onnx-op-table.cpp - Prints docs/onnx-ops.md ------------------------===//

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <set>

using namespace mlir;
using namespace mlir::shapecalc::onnx;

int main() {
  // The op types of each domain, by the first opset at which they have a rule.
  std::map<StringRef, std::map<int64_t, std::set<StringRef>>> domains;
  for (const auto &[opType, entries] : RuleTable::get().getEntries()) {
    std::set<StringRef> seen;
    for (const RuleTable::Entry &entry : entries)
      if (seen.insert(entry.domain).second)
        domains[entry.domain][entry.since].insert(opType);
  }

  raw_ostream &os = llvm::outs();
  os << "<!-- Generated from the table of rules by the target shapecalc-docs. "
        "-->\n\n# ONNX ops\n\n"
        "These ops have a rule, from the opset in the first column on. "
        "[ONNX Runtime](onnx-runtime.md)\nsays which sizes the rules accept, "
        "and [ONNX models](onnx.md) what happens to other ops.\n";
  for (const auto &[domain, rows] : domains) {
    os << "\n## `" << (domain.empty() ? "ai.onnx" : domain) << "`, up to opset "
       << getNewestOpset(domain) << "\n\n| From | Ops |\n|---|---|\n";
    for (const auto &[since, opTypes] : rows)
      os << "| " << since << " | `" << llvm::join(opTypes, "`, `") << "` |\n";
  }
}
