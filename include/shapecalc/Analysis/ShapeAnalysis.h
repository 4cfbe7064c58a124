//===- ShapeAnalysis.h - Shapes as formulas, and accepted sizes -----------===//

#ifndef SHAPECALC_ANALYSIS_SHAPEANALYSIS_H
#define SHAPECALC_ANALYSIS_SHAPEANALYSIS_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Rules/Findings.h"
#include "shapecalc/Symbolic/Solver.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shapecalc {
namespace detail {
class Interpreter;
class DataSizeNames;
} // namespace detail

/// An extent of one of a function's arguments, or an `index` argument.
struct InputSize {
  BlockArgument argument;
  /// Nothing for an `index` argument.
  std::optional<int64_t> axis;
  /// As written, or else generated, as in `arg0_2`. Empty for a size that is
  /// fixed and has no name.
  std::string name;
  /// A constant, or a symbol that all axes of this name share. The symbol's
  /// name is always an identifier, so it may differ from `name`.
  Dim size;
  /// False for a name that occurs only in the formula of this axis, as `h` does
  /// in `2 * h`.
  bool isExtent = true;
  /// Set for an extent that is a formula of other input sizes.
  /// `ShapeAnalysis::getInputs` leaves these out.
  StringRef formula = "";
};

/// The input sizes of `function` if its arguments had `types`, where a null or
/// missing type leaves an argument as it is. Their `size` is a constant, or
/// unknown.
std::vector<InputSize> getInputSizes(FunctionOpInterface function,
                                     ArrayRef<Type> types = {});

/// Turns `name` into an identifier for formulas: `batch size` is `batch_size`.
/// The analysis adds a suffix if that is already in use.
std::string spellAsSymbol(StringRef name);

/// The name under which `bind` sets an argument that holds a single integer or
/// boolean. Empty for any other argument.
std::string getScalarInputName(BlockArgument argument);

/// The rank and the extents that both have, and unknown for the rest.
Shape getCommonShape(const Shape &lhs, const Shape &rhs);

/// A condition of one op. It may be in a function that the analysed one calls.
struct Requirement {
  Operation *op;
  Condition condition;
};

/// A data-dependent size, such as the length of a `NonZero`.
struct DataSize {
  Operation *op;
  /// The named symbol that `ShapeAnalysis::nameDataSizes` uses for it.
  Dim symbol;
  /// Formulas of the input sizes and of earlier data sizes, or unknown.
  Dim least, most;
};

/// An assumption or a remark about one op.
struct Observation {
  /// The function itself, if it is about an argument.
  Operation *op;
  std::string message;
};

/// An op whose conditions could not all be taken into account.
struct InexactOp {
  Operation *op;
  /// In a user's words, as in "its indices are computed from data".
  std::string reason;
  /// What the user can do about it. May be empty.
  std::string remedy;
};

struct AnalysisOptions {
  /// The values of scalar inputs, and of sizes that no tensor type can hold.
  llvm::StringMap<int64_t> values;
  /// Refuses the sizes on which a specification and its runtime disagree.
  bool isPortable = false;
  /// Considers only the input sizes that meet this, as in `H <= 4096`. It is
  /// ignored if malformed, so validate it with `UserCondition::parse`.
  std::string condition = "";

  /// What the caller knows of an argument beyond its type.
  struct Argument {
    ElementType type;
    /// Empty unless all are constant.
    std::vector<Number> elements;
  };
  std::vector<Argument> arguments = {};
  /// Turn this off for a faster analysis if `getMultiplyAdds` is not needed.
  bool countsWork = true;
  /// Whether inputs may be taken to keep their default values, and sizes to
  /// stay where floats and narrow integers are exact. A report lists these as
  /// assumptions, but a type can't.
  bool assumesDefaults = true, assumesLimits = true;
};

/// Gives every value of a function a shape in terms of the input sizes, and
/// solves the ops' conditions for the sizes that the function accepts. It sees
/// through index arithmetic, calls and control flow.
///
/// Expressions live as long as the analysis, and are only valid at accepted
/// sizes.
class ShapeAnalysis {
public:
  /// Calls that nest deeper than this have unknown results.
  static constexpr unsigned maxCallDepth = 128;
  /// The analysis stops entering callees once a call site has been analysed
  /// with `maxShapesOfCall` different operands, or once `maxCalledOps` ops have
  /// been visited in callees.
  static constexpr size_t maxShapesOfCall = 1 << 12;
  static constexpr size_t maxCalledOps = 1 << 22;
  /// A rule may analyse a loop body several times. The budget for that, in
  /// values recomputed, is `freeRevisits` plus `revisitsPerOp` for each op in
  /// such a body.
  static constexpr size_t freeRevisits = 1 << 17, revisitsPerOp = 1 << 10;
  /// Regions nested deeper than this, counting through calls, are skipped.
  static constexpr unsigned maxNesting = 1024;

  /// For `getAnalysis<ShapeAnalysis>()` on a function with a body.
  explicit ShapeAnalysis(Operation *function);
  /// Analyses the function as if its arguments had these more precise types.
  /// `symbols`, if given, resolves the callees.
  ShapeAnalysis(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                SymbolTableCollection *symbols = nullptr,
                AnalysisOptions options = {});
  ~ShapeAnalysis();

  FunctionOpInterface getFunction() const;
  const AnalysisOptions &getOptions() const { return options; }
  ArrayRef<InputSize> getInputs() const;
  /// How many values the analysis has met, for sizing a table of them.
  size_t getValueCount() const;

  /// The shape of a tensor of the function. An extent that is no formula of the
  /// input sizes is opaque, and prints as `?`. Equal shapes have one address.
  const Shape &getShape(Value tensor);
  /// All that is known of a value of the function. Unlike `getShape`, this does
  /// not simplify its formulas.
  const Facts &getFacts(Value value);
  /// The declared element type, or the one that the rules inferred if that is
  /// not an integer or float type, as in imported ONNX.
  Type getElementType(Value value);
  /// The value of an `index`.
  Dim getSize(Value size);
  /// Null for a result that is neither a tensor nor a memref.
  const Shape *getResultShape(unsigned index);
  /// The multiply-adds of one execution of `op`. Unknown if it has no rule.
  Dim getMultiplyAdds(Operation *op);
  /// How often `block` runs each time that its parent op does. Opaque if that
  /// depends on data, and unknown if the analysis can't determine it.
  Dim getRunCount(Block *block);

  ArrayRef<DataSize> getDataSizes();
  /// Replaces the opaque symbols of data-dependent sizes with the named ones of
  /// `getDataSizes`. The result is for printing: the solver doesn't know these
  /// symbols.
  Dim nameDataSizes(Dim dim);
  /// Creates one more named symbol, for a report to abbreviate a formula with.
  Dim createDataSizeName();

  /// Whether these are proved for all accepted sizes.
  bool proves(Predicate predicate) {
    return predicate.isSymbolic() ? getSolver().proves(predicate)
                                  : predicate.isTrue();
  }
  bool areEqual(Value lhs, int64_t lhsAxis, Value rhs, int64_t rhsAxis);

  /// False for a block that is proved never to run.
  bool mayRun(Block *block);
  /// Whether `callee` may be called with shapes that were not analysed, because
  /// it recurses with new shapes or the limits on calls were reached.
  bool hasEndlessShapes(FunctionOpInterface callee) const;

  /// The accepted sizes, as conditions whose causes index `getRequirements`.
  Solver &getSolver();
  ArrayRef<Requirement> getRequirements() const;

  /// Whether the conditions are both necessary and sufficient.
  bool isExact();
  /// The first op whose conditions could not be taken into account, or null.
  Operation *findInexactOp();
  /// All such ops, except those that are only inexact because an earlier one
  /// left their operands unknown.
  std::vector<InexactOp> findInexactOps();
  /// What the shapes and the accepted sizes take for granted.
  ArrayRef<Observation> getAssumptions() const;
  /// Those assumptions that are limits on the input sizes, as conditions.
  SmallVector<Predicate> getAssumedLimits() const;
  /// `AnalysisOptions::condition`, which is among the requirements.
  Predicate getUserCondition() const;
  /// Describes the accepted sizes that a portable answer would refuse.
  std::vector<Observation> findRemarks();

  /// The first condition that is false whatever the input sizes, or null.
  /// Values after that op have the shapes of their types.
  const Requirement *getFailure() const;
  /// The same for an op that may or may not run, as under a data-dependent
  /// branch.
  const Requirement *getPossibleFailure() const;
  bool acceptsNothing() { return getFailure() || getSolver().acceptsNothing(); }

private:
  friend class CheckedShapes;

  const Shape &simplify(const Facts *facts);
  Dim simplify(Dim dim);
  /// Stops when `visit` returns false.
  void forEachInexactOp(function_ref<bool(InexactOp)> visit);
  detail::DataSizeNames &getDataSizeNames();

  AnalysisOptions options;
  std::unique_ptr<detail::Interpreter> interpreter;
  std::unique_ptr<Solver> solver;
  std::unique_ptr<detail::DataSizeNames> dataSizeNames;
  DenseMap<const Facts *, const Shape *> simplified;
  std::optional<Operation *> inexactOp;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_SHAPEANALYSIS_H
