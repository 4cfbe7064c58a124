//===- ShapeAnalysis.h - Shapes as formulas, and accepted sizes -----------===//

#ifndef SHAPECALC_ANALYSIS_SHAPEANALYSIS_H
#define SHAPECALC_ANALYSIS_SHAPEANALYSIS_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Rules/Checks.h"
#include "shapecalc/Symbolic/Solver.h"

namespace mlir::shapecalc {
namespace detail {
class Interpreter;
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
};

/// The input sizes of `function` if its arguments had `types`, where a null or
/// missing type leaves an argument as it is. Their `size` is a constant, or
/// unknown.
std::vector<InputSize> getInputSizes(FunctionOpInterface function,
                                     ArrayRef<Type> types = {});

/// The rank and the extents that both have, and unknown for the rest.
Shape getCommonShape(const Shape &lhs, const Shape &rhs);

/// A condition of one op. It may be in a function that the analysed one calls.
struct Requirement {
  Operation *op;
  Condition condition;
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
  /// So do all further calls once one call has been followed with this many
  /// lists of shapes, or this many ops have been followed inside calls.
  static constexpr size_t maxShapesOfCall = 1 << 12;
  static constexpr size_t maxCalledOps = 1 << 22;
  /// Regions that nest deeper than this, through calls too, are passed over.
  static constexpr unsigned maxNesting = 1024;

  /// For `getAnalysis<ShapeAnalysis>()` on a function with a body.
  explicit ShapeAnalysis(Operation *function);
  /// As if the arguments had these more precise types. `symbols`, if given,
  /// resolves the callees.
  ShapeAnalysis(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                SymbolTableCollection *symbols = nullptr);
  ~ShapeAnalysis();

  FunctionOpInterface getFunction() const;
  ArrayRef<InputSize> getInputs() const;

  /// The shape of a tensor of the function. An extent that is no formula of the
  /// input sizes is opaque, and prints as `?`. Equal shapes have one address.
  const Shape &getShape(Value tensor);
  /// The value of an `index`.
  Dim getSize(Value size);
  /// Null for a result of the function that is no tensor.
  const Shape *getResultShape(unsigned index);
  /// What one run of an op with a rule takes.
  Dim getMultiplyAdds(Operation *op);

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

  /// The accepted sizes, as clauses whose causes index `getRequirements`.
  Solver &getSolver();
  ArrayRef<Requirement> getRequirements() const;

  /// Whether the clauses hold for just the sizes at which the function runs.
  bool isExact();
  /// The first op whose conditions could not be taken into account, or null.
  Operation *findInexactOp();

  /// The first condition that is false whatever the input sizes, or null.
  /// Values after that op have the shapes of their types.
  const Requirement *getFailure() const;
  /// Such a condition in an op that runs or not by what the analysis can't see.
  const Requirement *getPossibleFailure() const;
  bool acceptsNothing() { return getFailure() || getSolver().acceptsNothing(); }

private:
  friend class CheckedShapes;

  const Shape &simplify(const Shape *shape);

  std::unique_ptr<detail::Interpreter> interpreter;
  std::unique_ptr<Solver> solver;
  DenseMap<const Shape *, const Shape *> simplified;
  std::optional<Operation *> inexactOp;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_SHAPEANALYSIS_H
