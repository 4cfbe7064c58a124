//===- RuleTable.cpp - The rule of each ONNX op ---------------------------===//

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

namespace mlir::shapecalc::onnx {
#define SHAPECALC_ONNX_FAMILY(name) void add##name##Rules(RuleTable &table);
#include "Families.def"
} // namespace mlir::shapecalc::onnx

std::optional<int64_t> onnx::getNewestOpset(StringRef domain) {
  return llvm::StringSwitch<std::optional<int64_t>>(domain)
      .Case(defaultDomain, 26)
      .Case(mlDomain, 5)
      .Case(trainingDomain, 1)
      .Case(microsoftDomain, 1)
      .Case(nchwcDomain, 1)
      .Default(std::nullopt);
}

RuleTable::RuleTable() {
#define SHAPECALC_ONNX_FAMILY(name) add##name##Rules(*this);
#include "Families.def"
}

const RuleTable &RuleTable::get() {
  static const RuleTable table;
  return table;
}

void RuleTable::add(StringRef opTypes, int64_t since, Rule rule,
                    StringRef domain) {
  for (StringRef opType : llvm::split(opTypes, ' ')) {
    SmallVector<Entry, 1> &versions = entries[opType];
    auto *later = llvm::partition_point(
        versions, [&](const Entry &entry) { return entry.since <= since; });
    versions.insert(later, {domain, since, rule});
  }
}

RuleTable::Rule RuleTable::find(StringRef domain, StringRef opType,
                                int64_t opset) const {
  auto found = entries.find(opType);
  if (found == entries.end())
    return nullptr;
  for (const Entry &entry : llvm::reverse(found->second))
    if (entry.since <= opset && entry.domain == domain)
      return entry.rule;
  return nullptr;
}
