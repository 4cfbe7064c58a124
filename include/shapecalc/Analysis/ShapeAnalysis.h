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

/// An extent or a value that a function is given.
struct InputSize {
  BlockArgument argument;
  /// Nothing for an `index` argument.
  std::optional<int64_t> axis;
  /// As written, or else generated, as in `arg0_2`. Empty for a size that is
  /// fixed and has no name.
  std::string name;
  /// A constant, or a symbol that axes of one name share. The symbol's own name
  /// is an identifier, even where `name` is none.
  Dim size;
  /// False for a name that occurs only in the formula of this axis, as `h` does
  /// in `2 * h`.
  bool isExtent = true;
  /// For an extent that is a formula of other input sizes. An analysis does not
  /// list these among its inputs.
  StringRef formula = "";
};

/// The input sizes of `function` if its arguments had `types`, where a null or
/// missing type leaves an argument as it is. Their `size` is a constant, or
/// unknown.
std::vector<InputSize> getInputSizes(FunctionOpInterface function,
                                     ArrayRef<Type> types = {});

/// The identifier that stands for `name` in formulas, unless that is taken.
std::string spellAsSymbol(StringRef name);

/// The name by which a value can be given to an argument that holds one integer
/// or truth value. Empty for any other argument.
std::string getScalarInputName(BlockArgument argument);

/// The rank and the extents that both have, and unknown for the rest.
Shape getCommonShape(const Shape &lhs, const Shape &rhs);

/// A condition of one op. It may be in a function that the analysed one calls.
struct Requirement {
  Operation *op;
  Condition condition;
};

/// A size that the inputs' elements decide, such as the length of a `NonZero`.
struct DataSize {
  Operation *op;
  /// Stands for it in the results of `ShapeAnalysis::nameDataSizes`.
  Dim symbol;
  /// Formulas of the input sizes and of earlier data sizes, or unknown.
  Dim least, most;
};

/// What an answer takes for granted, or remarks on, at one op.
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
  /// The values of scalar inputs, and of input sizes that are no extents.
  llvm::StringMap<int64_t> values;
  /// Refuses the sizes on which a specification and its runtime disagree.
  bool isPortable = false;
  /// Considers only the input sizes that meet this, as in `H <= 4096`. It has
  /// no effect unless `UserCondition::parse` takes it.
  std::string condition = "";

  /// What a caller knows of an argument that no type can state.
  struct Argument {
    ElementType type;
    /// All of them, if they are constant.
    std::vector<Number> elements;
  };
  std::vector<Argument> arguments = {};
  /// Without this, `getMultiplyAdds` means nothing, and the analysis is faster.
  bool countsWork = true;
  /// Whether inputs may be taken to keep their default values, and sizes to
  /// stay where floats and narrow integers are exact. A report lists these as
  /// assumptions, but a type can't.
  bool assumesDefaults = true, assumesLimits = true;
};

/// Gives every value of a function a shape in terms of the input sizes, and
/// solves the ops' conditions for the sizes that the function accepts. It
/// follows index arithmetic, calls and control flow.
///
/// Expressions live as long as the analysis. They hold for accepted sizes.
class ShapeAnalysis {
public:
  /// Calls that nest deeper than this have unknown results.
  static constexpr unsigned maxCallDepth = 128;
  /// No more calls are followed once one call has been followed with this many
  /// lists of shapes, or once this many ops have been visited inside calls.
  static constexpr size_t maxShapesOfCall = 1 << 12;
  static constexpr size_t maxCalledOps = 1 << 22;
  /// Rules may run the bodies of loops again and again. In all they may compute
  /// this many values anew, and this many more for each op of those bodies.
  static constexpr size_t freeRevisits = 1 << 17, revisitsPerOp = 1 << 10;
  /// Regions that nest deeper than this, through calls too, are passed over.
  static constexpr unsigned maxNesting = 1024;

  /// For `getAnalysis<ShapeAnalysis>()` on a function with a body.
  explicit ShapeAnalysis(Operation *function);
  /// As if the arguments had these more precise types. `symbols`, if given,
  /// resolves the callees.
  ShapeAnalysis(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                SymbolTableCollection *symbols = nullptr,
                AnalysisOptions options = {});
  ~ShapeAnalysis();

  FunctionOpInterface getFunction() const;
  const AnalysisOptions &getOptions() const { return options; }
  ArrayRef<InputSize> getInputs() const;

  /// The shape of a tensor of the function. An extent that is no formula of the
  /// input sizes is opaque, and prints as `?`. Equal shapes have one address.
  const Shape &getShape(Value tensor);
  /// All that is known of a value of the function. Unlike `getShape`, this does
  /// not simplify its formulas.
  const Facts &getFacts(Value value);
  /// What the rules found, where the IR has no builtin type for the elements.
  Type getElementType(Value value);
  /// The value of an `index`.
  Dim getSize(Value size);
  /// Null for a result of the function that is no tensor.
  const Shape *getResultShape(unsigned index);
  /// What one run of an op with a rule takes.
  Dim getMultiplyAdds(Operation *op);
  /// How often a rule runs this block of its op each time that the op runs.
  /// Opaque if data decides it, and unknown if no rule tells.
  Dim getRunCount(Block *block);

  ArrayRef<DataSize> getDataSizes();
  /// `dim`, with the symbols of `getDataSizes` in place of opaque ones. Such a
  /// formula is for printing, and the solver knows nothing of it.
  Dim nameDataSizes(Dim dim);
  /// One more such symbol, for a report to stand for a formula of the others.
  Dim createDataSizeName();

  /// Whether these are proved for all accepted sizes.
  bool proves(Predicate predicate) {
    return predicate.isSymbolic() ? getSolver().proves(predicate)
                                  : predicate.isTrue();
  }
  bool areEqual(Value lhs, int64_t lhsAxis, Value rhs, int64_t rhsAxis);

  /// False for a block that is proved never to run.
  bool mayRun(Block *block);
  /// Whether `callee` may be called with more shapes than were followed: it
  /// calls itself with new ones, or the work on calls is past its limit.
  bool hasEndlessShapes(FunctionOpInterface callee) const;

  /// The accepted sizes, as conditions whose causes index `getRequirements`.
  Solver &getSolver();
  ArrayRef<Requirement> getRequirements() const;

  /// Whether the conditions hold for just the sizes at which the function runs.
  bool isExact();
  /// The first op whose conditions could not be taken into account, or null.
  Operation *findInexactOp();
  /// All such ops, but for those that only lack what an earlier one left
  /// unknown.
  std::vector<InexactOp> findInexactOps();
  /// What the shapes and the accepted sizes take for granted.
  ArrayRef<Observation> getAssumptions() const;
  /// Those assumptions that are limits on the input sizes, as conditions.
  SmallVector<Predicate> getAssumedLimits() const;
  /// `AnalysisOptions::condition`, which is among the requirements.
  Predicate getUserCondition() const;
  /// The accepted sizes that a portable answer would refuse.
  std::vector<Observation> findRemarks();

  /// The first condition that is false whatever the input sizes, or null.
  /// Values after that op have the shapes of their types.
  const Requirement *getFailure() const;
  /// Such a condition in an op that runs or not by what the analysis can't see.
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
