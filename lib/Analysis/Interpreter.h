//===- Interpreter.h - Runs a function on shapes --------------------------===//
//
// The analysis is an abstract interpreter: it visits the ops in order, and
// gives each value `Facts` in place of data. One such visit is a sweep.
//
// A loop that no rule describes is handled optimistically. A sweep assumes that
// the loop keeps its shapes, and checks that at the back edge. If an extent has
// changed, it is marked as unknown and the whole function is swept again. So
// the cost does not grow with the depth of loops.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_INTERPRETER_H
#define SHAPECALC_LIB_ANALYSIS_INTERPRETER_H

#include "FactsTable.h"
#include "MemoTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Support/AddressMap.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Quantifier.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::shapecalc::detail {
/// When a place in the function is reached.
struct Path {
  bool isAlways() const { return isCertain && taken.isTrue(); }
  /// Whether the input sizes alone say if it is reached.
  bool isDecided() const { return isCertain && !taken.isOpaque(); }

  /// Holds whenever it is reached.
  Predicate taken = true;
  /// Whether it is reached whenever that holds.
  bool isCertain = true;
  /// Whether an op on the way here fails whenever it runs.
  bool hasFailed = false;
};

/// What one sweep tells the next about loops and recursion.
struct LoopFacts {
  /// The axes that change from one round of a loop to the next.
  DenseMap<Value, llvm::SmallBitVector> changingAxes;
  DenseSet<Value> changingRanks, changingElements;
  /// The result types that are assumed for a function's calls of itself. Empty
  /// until a sweep has seen what the function returns without such a call.
  DenseMap<Operation *, SmallVector<Type>> recursiveResults;
  /// Set for a loop with two entries, or after too many sweeps.
  bool distrustsLoops = false;
};

/// The answer is exact only if the accepted sizes imply `unless`.
struct Doubt {
  InexactOp cause;
  Predicate unless;
};

/// One sweep.
class Interpreter {
public:
  enum class Goal {
    /// Each condition simplifies the expressions after it.
    AcceptedSizes,
    /// None does, so that the solver can tell which of them conflict.
    Blame,
    /// None does, and code that fails or never runs gets ranks all the same.
    Types,
  };

  /// Sweeps until loops are stable. `options` must outlive the result.
  static std::unique_ptr<Interpreter> run(FunctionOpInterface function,
                                          ArrayRef<Type> argumentTypes,
                                          SymbolTableCollection *symbolTables,
                                          const AnalysisOptions &options,
                                          Goal goal);

  /// What holds for a value of the function each time that it is computed.
  const Facts *getFacts(Value value);
  size_t getValueCount() const { return root.size(); }

  FunctionOpInterface function;
  DimContext symbols;
  FactsTable table;
  std::vector<InputSize> inputs;
  /// What `AnalysisOptions::condition` says of the inputs.
  Predicate userCondition;
  /// The limits that the answer takes for granted, as conditions.
  SmallVector<Predicate> getAssumedLimits() const;
  SmallVector<const Facts *> results;
  /// What holds whenever a block of the function runs.
  DenseMap<Block *, Predicate> blockConditions;
  /// Those of the function's ops that are not 0.
  AddressMap<Operation *, Dim> multiplyAdds;
  DenseMap<Block *, Dim> runCounts;

  /// The blocks of the function that their parent op always skips.
  DenseSet<Block *> ruledOutBlocks;
  /// For `Goal::Types`: every condition of the function's own ops, each under
  /// its path, repeats included.
  std::vector<std::pair<Operation *, Predicate>> conditionsOfOps;

  /// What every accepted input meets, each under its op's path.
  std::vector<Requirement> requirements;
  /// Those of ops that may or may not run, and those on opaque sizes.
  std::vector<Requirement> possibleRequirements;
  std::optional<Requirement> failure, possibleFailure;
  std::vector<Doubt> doubts;
  /// Conditions that only a portable answer has.
  std::vector<Requirement> remarks;
  std::vector<Observation> assumptions;
  /// With opaque symbols.
  std::vector<DataSize> dataSizes;
  /// The functions that call themselves with other shapes than they were given.
  DenseSet<Operation *> changingRecursions;
  bool isPastCallLimit = false;

private:
  class Call;
  using Frame = AddressMap<Value, const Facts *>;
  /// A way into a block or out of an op, with the source of each target.
  struct Edge {
    explicit Edge(Path path) : path(path) {}

    Path path;
    llvm::SmallDenseMap<Value, Value> sources;
  };
  struct Exit {
    Operation *terminator;
    Path path;
  };
  /// A loop whose variables count through known ranges.
  struct CountedLoop {
    SmallVector<Value> variables;
    SmallVector<Counter, 1> ranges;
    /// Whether it makes a trip. Unknown for any other op.
    Predicate runs = Predicate::unknown();
  };
  struct ActiveCounter {
    Operation *loop;
    Counter counter;
  };
  using Incoming = std::pair<Path, const Facts *>;

  Interpreter(LoopFacts &loops, SymbolTableCollection &symbolTables,
              const AnalysisOptions &options, Goal goal)
      : loops(&loops), symbolTables(&symbolTables), options(options),
        goal(goal) {}

  // Values.cpp
  Dim createOpaque(Interval bounds = {0, Interval::noUpper});
  const Facts *complete(Facts &&facts, Type type);
  const Facts *complete(const Shape &shape, Type type, Origin origin);
  const Facts *getUnknown(Type type);
  const Facts *lookUp(Value value);
  void set(Value value, const Facts *facts) { (*frame)[value] = facts; }
  Dim getSize(Value size);
  Predicate getTruth(Value condition);
  const Facts *join(ArrayRef<Incoming> incoming, Type type);

  // Conditions.cpp
  bool mayAssume() const;
  Predicate underPath(Predicate predicate);
  void record(Operation *op, const Condition &condition);
  void doubt(Operation *op, Predicate unless, const Twine &reason,
             const Twine &remedy = "");
  void giveUp(Operation *op, const Twine &reason, const Twine &remedy = "") {
    doubt(op, /*unless=*/false, reason, remedy);
  }
  void assume(Operation *op, const Twine &message);

  // Interpreter.cpp
  void setResults(Operation *op, const RuleContext &call);
  void setMultiplyAdds(Operation *op, Dim count);
  void visit(Operation *op);
  bool visitEachCase(Operation *op);
  const void *identify(Value value);
  void visitRuleOp(ShapeRuleOpInterface op);
  void keepRanks(ShapeRuleOpInterface op);

  // Regions.cpp
  std::optional<std::vector<Facts>>
  runRegion(Region &region, ArrayRef<Facts> arguments, const RegionRun &run);
  void summarize(Region &region);
  void visitUnknownRegions(Operation *op, const Call *call = nullptr);

  // UserCondition.cpp
  void requireUserCondition();

  // Arguments.cpp
  void setArguments(ArrayRef<Type> argumentTypes);
  void setScalarInput(BlockArgument argument, Facts &facts);
  void passArguments(CallOpInterface call, FunctionOpInterface callee,
                     Frame &calleeFrame);

  // Functions.cpp
  void visitCall(CallOpInterface call);
  void visitRecursiveCall(CallOpInterface call, FunctionOpInterface callee,
                          Frame &calleeFrame);
  SmallVector<const Facts *> visitBody(FunctionOpInterface callee);
  void checkRecursion(FunctionOpInterface callee,
                      ArrayRef<const Facts *> returned);

  // ControlFlow.cpp
  void merge(ValueRange targets, ArrayRef<Edge> edges);
  void adoptEqualExtents(Value source, const Shape &carried);
  void checkBackEdge(const Edge &edge);
  Path branch(Predicate condition) const;
  SmallVector<Edge>
  getEdges(Operation *op, size_t count,
           function_ref<bool(ArrayRef<Attribute>, size_t)> mayTake);
  void visitBlock(Block &block);
  void visitTerminator(Operation *terminator);
  void visitRuledOut(Block &block, function_ref<void()> visit);

  SmallVector<Exit, 1> visitRegion(Region &region);
  SmallVector<Exit, 1> visitGraph(Region &region);
  void visitRegionBranch(RegionBranchOpInterface op);

  // Loops.cpp
  CountedLoop readCountedLoop(Operation *op);
  SmallVector<Dim, 1> enterLoop(Operation *op, const CountedLoop &loop);
  void setRunCount(Block *block, Dim count);
  bool isCounter(Dim symbol) const;
  /// Whether a formula has symbols that are neither input sizes nor counters.
  template <typename Formula> bool dependsOnData(Formula formula) const {
    return formula.isOpaque() &&
           (formula.isUnknown() ||
            llvm::any_of(getSymbols(formula), [&](Dim symbol) {
              return symbol.isOpaque() && !isCounter(symbol);
            }));
  }

  // Scalars.cpp
  void setScalar(Value scalar, Number value, Origin otherwise = Origin::Data);
  Origin getOriginOfResult(Operation *op);
  void evaluateElements(Operation *op, Call &call);

  // UpstreamOps.cpp
  void visitUpstreamOp(Operation *op);
  bool visitKnownOp(Operation *op, Call &call);
  void inferByInterfaces(Operation *op, Call &call);

  LoopFacts *loops;
  SymbolTableCollection *symbolTables;
  const AnalysisOptions &options;
  Goal goal;
  bool isStable = true;

  // Where the sweep is.
  Frame root;
  Frame *frame = &root;
  Path path;
  /// The counters of the loops around this place, outermost first.
  SmallVector<ActiveCounter> counters;
  /// The equations that the ops of the current block require, and those of the
  /// block that was finished last.
  SmallVector<Predicate, 0> equations, lastEquations;
  Block *lastBlock = nullptr;
  /// Nothing is recorded during a trial run of a region.
  bool isTrial = false;
  /// The functions that are running.
  DenseMap<Operation *, Frame *> activeFrames;
  /// The result of a recursive call, until the callee's results are known.
  const Facts *pending = nullptr;

  // The work so far, for the limits.
  size_t calledOps = 0;
  int64_t revisitsLeft = ShapeAnalysis::freeRevisits;
  DenseMap<Operation *, size_t> timesFollowed;
  unsigned nesting = 0, caseNesting = 0;
  size_t opaqueCount = 0;

  bool hasCases = false;
  /// The regions that rules have run, and whether that was more than a trial.
  DenseMap<Region *, bool> visitedRegions;
  /// For a value in a region that a rule runs, what all runs have in common.
  Frame summaries;
  llvm::StringMap<Dim> inputsByName;
  /// The products of extents of the tensors that the program measures.
  llvm::SetVector<Dim> measuredCounts;
  llvm::SetVector<const Shape *> measuredShapes;
  size_t countedShapes = 0;
  /// Replaces each input size by one that stays within `Findings::sizeLimit`.
  std::optional<Substitution> withinSizeLimit;

  DenseSet<Predicate> recorded, recordedAsPossible, remarked;
  DenseSet<std::pair<Operation *, Findings::Assumption>> assumed;
  DenseMap<Type, const Facts *> factsOfTypes;
  llvm::SmallDenseMap<Type, ElementType> elementTypes;
  MemoTable memos;
  /// For each kind of op, its misses in `memos` less its hits.
  llvm::SmallDenseMap<OperationName, int64_t, 16> excessMisses;
};

/// One op's view of the sweep. Its conditions are recorded when it ends.
class Interpreter::Call : public RuleContext {
public:
  Call(Interpreter &sweep, Operation *op);
  ~Call() override;

  Shape getShape(Value tensor) override;
  Dim getSize(Value size) override { return sweep.getSize(size); }
  Predicate getTruth(Value condition) override {
    return sweep.getTruth(condition);
  }
  const Facts &getFacts(Value value) override { return *sweep.lookUp(value); }
  void nameElement(Value tensor, size_t position, Dim symbol) override;
  std::optional<std::vector<Facts>> runRegion(Region &region,
                                              ArrayRef<Facts> arguments,
                                              const RegionRun &run) override;

  Dim getCounter(Operation *loop, size_t position) override;

  Dim createDataSize(Dim least, Dim most) override;
  Dim createUnknown(Interval bounds) override {
    return sweep.createOpaque(bounds);
  }
  std::optional<Dim> findInputSize(StringRef name) override;
  using RuleContext::giveUp;
  void giveUp(const Twine &reason, const Twine &remedy = "") override;
  void requireForAnyData(Predicate predicate, const Twine &reason) override;
  void assume(Assumption assumption) override;
  bool mayAssumeDefaults() const override {
    return sweep.options.assumesDefaults;
  }
  void forbidReuse() override { hasFindings = true; }
  void noteAssumedRange(Predicate isInRange) override;
  bool isPortable() const override { return sweep.options.isPortable; }
  void remark(Condition condition) override;
  Interval getBoundsWithinSizeLimit(Dim value) override;
  void noteMeasured(const Shape &shape) override;
  bool isWithinElementLimit(Dim value) override;

  /// Whether the rule has run this region, or found that it never runs.
  bool hasRun(Region &region) const { return runs.contains(&region); }
  /// Whether an op like this one would add nothing to what this has recorded.
  bool isRepeatable() const;

private:
  void recordOpenConditions();
  Predicate forEachTrip(Predicate predicate);

  Interpreter &sweep;
  Operation *op;
  size_t opaqueBefore, recordedCount = 0;
  bool hasReason = false, hasFindings = false;
  llvm::SmallDenseMap<Region *, Dim, 2> runs;
  /// Those of the last run.
  SmallVector<RegionRun::Loop, 1> loops;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_INTERPRETER_H
