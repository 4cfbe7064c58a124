//===- RuleTable.h - The rule of each ONNX op -----------------------------===//

#ifndef SHAPECALC_ONNX_RULES_RULETABLE_H
#define SHAPECALC_ONNX_RULES_RULETABLE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shapecalc::onnx {
class Node;

inline constexpr StringLiteral defaultDomain = "";
inline constexpr StringLiteral mlDomain = "ai.onnx.ml";
inline constexpr StringLiteral trainingDomain = "ai.onnx.preview.training";
inline constexpr StringLiteral microsoftDomain = "com.microsoft";
/// ONNX Runtime's own ops for images in the blocked NCHWc layout.
inline constexpr StringLiteral nchwcDomain = "com.microsoft.nchwc";

/// The newest version of `domain` that the rules follow. Nothing for a domain
/// that has no rules.
std::optional<int64_t> getNewestOpset(StringRef domain);

/// Finds rules by domain, op type and version.
class RuleTable {
public:
  using Rule = void (*)(Node &);

  struct Entry {
    StringRef domain;
    /// The rule holds from this version on, until that of the next entry.
    int64_t since;
    Rule rule;
  };

  /// The table of all rules, which is built when first asked for.
  static const RuleTable &get();

  /// Null if there is no such op at this version of the domain.
  Rule find(StringRef domain, StringRef opType, int64_t opset) const;

  /// The entries of each op type, oldest first.
  const llvm::StringMap<SmallVector<Entry, 1>> &getEntries() const {
    return entries;
  }

  /// Spaces separate the op types. `domain` must outlive the table.
  void add(StringRef opTypes, int64_t since, Rule rule,
           StringRef domain = defaultDomain);

private:
  RuleTable();

  llvm::StringMap<SmallVector<Entry, 1>> entries;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_RULETABLE_H
