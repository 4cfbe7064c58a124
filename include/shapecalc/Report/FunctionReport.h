//===- FunctionReport.h - The answer for one function ---------------------===//

#ifndef SHAPECALC_REPORT_FUNCTIONREPORT_H
#define SHAPECALC_REPORT_FUNCTIONREPORT_H

#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Report/Answers.h"

#include <deque>

namespace mlir::shapecalc {
/// An op as a user knows it.
struct ReportedOp {
  Operation *op = nullptr;
  /// The name of its first result, or else where it is.
  std::string name;
  /// What it does, as in `shapecalc.conv`.
  StringRef kind;
};

/// A tensor argument of the function, or a tensor result of one of its ops.
struct ReportedValue {
  const Shape *getMostPreciseShape() const {
    return dataShape ? dataShape : shape;
  }

  Value value;
  StringRef name;
  /// The kind of its op. Empty for an argument.
  StringRef kind;
  /// Equal shapes have one address.
  const Shape *shape = nullptr;
  /// The shape with data-dependent sizes by name. Null if it has none.
  const Shape *dataShape = nullptr;
  Type elementType;
  /// Whether it comes from an op without inputs. Only JSON lists those.
  bool isWeight = false;
  /// Set by `countCosts`, as upper bounds if they depend on data. An op's first
  /// result has the multiply-adds of all the op's executions.
  Dim bytes, multiplyAdds;
};

/// An input size that is not bound.
struct ReportedSymbol {
  Dim symbol;
  /// As the model spells it, which need not be an identifier.
  std::string writtenAs;
};

/// A remark or an assumption about one op.
struct Note {
  ReportedOp op;
  std::string message;
};

/// A data-dependent size.
struct ReportedDataSize {
  /// A named symbol, such as `n`.
  Dim symbol;
  ReportedOp from;
  /// Formulas of the input sizes and of earlier such sizes. May be unknown.
  Dim least, most;
};

/// The input sizes at which a function runs.
struct AcceptedSizes {
  struct Cause {
    ReportedOp op;
    Label label;
  };
  struct Condition {
    Predicate predicate;
    SmallVector<Cause, 1> causes;
  };
  /// An op that needs more than the conditions say.
  struct InexactOp {
    ReportedOp op;
    /// The remedy may be empty.
    std::string reason, remedy;
  };

  std::vector<ReportedSymbol> symbols;
  /// They all hold together.
  std::vector<Condition> conditions;
  bool isEmpty = false;
  /// If false, the conditions are necessary but may not be sufficient.
  bool isExact = false;
  /// Empty if the answer is exact, or if only a limit on work makes it inexact.
  std::vector<InexactOp> inexactOps;
  /// What the answer takes for granted.
  std::vector<Note> assumptions;
};

/// What one run of a function takes, with all that it calls.
struct Cost {
  /// An allocation or a release of activations.
  struct Event {
    /// Null for the function's arguments.
    Operation *op;
    Dim bytes;
    bool isRelease;
  };

  Dim multiplyAdds, weightBytes;
  /// The most that activations take at any op: the greatest of `peaks`.
  Dim peakBytes;
  /// The bytes of the activations at each op where the peak may be.
  SmallVector<Dim> peaks;
  /// In program order. The greatest running sum is `peakBytes`.
  std::vector<Event> timeline;
  /// The names of the ops and values that the formulas leave out.
  std::vector<std::string> uncounted;
  /// Whether a size or a branch depends on data, so that a run may cost less.
  bool isUpperBound = false;
  /// False if `uncounted` names anything that takes memory.
  bool isMemoryComplete = true;
};

/// Everything that the report's formats show of one function. Its formulas live
/// as long as it does, and the IR must outlive it.
struct FunctionReport {
  /// Analyses `function` as if its arguments had these more precise types.
  FunctionReport(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                 SymbolTableCollection &symbols,
                 const AnalysisOptions &options = {});
  ~FunctionReport();

  /// Computes `cost` and the costs of the values on the first call. `symbols`,
  /// if given, resolves the callees.
  const Cost &countCosts(SymbolTableCollection *symbols = nullptr);
  /// `op` may be in a function that this one calls.
  ReportedOp describe(Operation *op) const;

  /// The analysis and the answer with no sizes bound.
  ShapeAnalysis &getUnboundAnalysis() { return unbound ? *unbound : analysis; }
  const AcceptedSizes &getUnboundAccepts() const {
    return unboundAccepts ? *unboundAccepts : accepts;
  }

  /// The analysis with the bound sizes. All formulas below come from it.
  ShapeAnalysis analysis;
  SmallVector<Type> argumentTypes;
  StringRef name;
  /// False if only other functions call it. Their answers then cover it.
  bool isEntry = true;
  std::vector<ReportedValue> arguments, values;
  /// Null for a result that is no tensor.
  std::vector<const Shape *> results;
  /// The same with data-dependent sizes by name.
  std::vector<const Shape *> dataResults;
  std::vector<std::string> resultNames;
  std::vector<ReportedDataSize> dataSizes;
  AcceptedSizes accepts;
  std::vector<Note> remarks;
  std::optional<Cost> cost;
  /// The answers that the writers show. Callers of Questions.h store them here.
  Answers answers;

private:
  void collectValues();
  void collectDataSizes();
  AcceptedSizes collectAccepts(ShapeAnalysis &source) const;

  /// Owns the generated names.
  llvm::BumpPtrAllocator nameStorage;
  std::deque<Shape> dataShapes;
  std::optional<ShapeAnalysis> unbound;
  std::optional<AcceptedSizes> unboundAccepts;
  /// The index in `values` of each op's first tensor result. Built on demand.
  mutable DenseMap<Operation *, size_t> positions;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_FUNCTIONREPORT_H
