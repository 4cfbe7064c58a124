//===- OpTable.h - How each op type is imported ---------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_OPTABLE_H
#define SHAPECALC_LIB_IMPORT_ONNX_OPTABLE_H

#include "Node.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shapecalc::importer {
/// The op types of ONNX's default domain.
class OpTable {
public:
  using Importer = std::function<void(Node &)>;
  struct Row {
    /// These come first, and are there when `import` is called.
    unsigned requiredInputs;
    Importer import;
  };

  OpTable() {
    addAlgebraOps();
    addMovementOps();
    addSignatureOps();
    addWindowOps();
  }

  const Row *find(StringRef opType) const {
    auto row = rows.find(opType);
    return row == rows.end() ? nullptr : &row->second;
  }

  auto getOpTypes() const { return rows.keys(); }

private:
  /// Spaces separate the op types.
  void add(StringRef opTypes, unsigned requiredInputs, const Importer &import) {
    for (StringRef opType : llvm::split(opTypes, ' '))
      rows[opType] = {requiredInputs, import};
  }
  void addAlgebraOps();
  void addMovementOps();
  void addSignatureOps();
  void addWindowOps();

  llvm::StringMap<Row> rows;
};

/// `operand`, which must broadcast to the shape of `target` and not widen it.
Value broadcastLike(Node &node, Value operand, Value target);

/// Requires input 1 to hold indices of `axis` of input 0. Those that come with
/// the data, and the file's own for a fixed extent, are taken to be right.
void requireIndices(Node &node, int64_t axis);
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_OPTABLE_H
