//===- Interpreter.h - Runs a function on shapes --------------------------===//
//
// A sweep visits each op once, and hopes that loops keep their shapes. Where a
// back edge shows otherwise, that extent is marked as changing and the whole
// function is swept again. So the cost does not grow with the depth of loops.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_INTERPRETER_H
#define SHAPECALC_LIB_ANALYSIS_INTERPRETER_H

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::shapecalc::detail {
struct ExtentsInfo {
  using Keys = DenseMapInfo<const Dim *>;
  static ArrayRef<Dim> getEmptyKey() {
    return {Keys::getEmptyKey(), size_t(0)};
  }
  static ArrayRef<Dim> getTombstoneKey() {
    return {Keys::getTombstoneKey(), size_t(0)};
  }
  static unsigned getHashValue(ArrayRef<Dim> extents) {
    unsigned hash = 0;
    for (Dim extent : extents)
      hash = hash * 37 + DenseMapInfo<Dim>::getHashValue(extent);
    return hash;
  }
  static bool isEqual(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
    if (rhs.data() == Keys::getEmptyKey() ||
        rhs.data() == Keys::getTombstoneKey())
      return lhs.data() == rhs.data();
    return llvm::equal(lhs, rhs, DenseMapInfo<Dim>::isEqual);
  }
};

/// Keeps one copy of each shape, so that its address stands for it.
class ShapeTable {
public:
  const Shape *intern(const Shape &shape);
  /// A copy with an address of its own.
  const Shape *add(const Shape &shape) {
    return new (allocator.Allocate()) Shape(shape);
  }

private:
  llvm::SpecificBumpPtrAllocator<Shape> allocator;
  DenseMap<ArrayRef<Dim>, const Shape *, ExtentsInfo> shapes;
  Shape unranked = Shape::unranked();
};

/// When a place in the function is reached.
struct Path {
  bool isAlways() const { return isCertain && taken.isTrue(); }
  /// Whether the input sizes alone say if it is reached.
  bool isDecided() const { return isCertain && !taken.isOpaque(); }

  /// Holds whenever it is reached.
  Predicate taken = true;
  /// Whether it is reached whenever that holds.
  bool isCertain = true;
};

/// What outlives a sweep.
struct LoopFacts {
  /// The axes that change from one round of a loop to the next.
  DenseMap<Value, llvm::SmallBitVector> changingAxes;
  DenseSet<Value> changingRanks;
  /// What a function that calls itself with its own shapes is hoped to return.
  /// Empty until a sweep has seen what it returns without that call.
  DenseMap<Operation *, SmallVector<Type>> recursiveResults;
  /// Set for a loop with two entries, or after too many sweeps.
  bool distrustsLoops = false;
};

/// One sweep. A value is a shape, and a size is a shape with that one extent.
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

  /// Sweeps until loops are stable.
  static std::unique_ptr<Interpreter> run(FunctionOpInterface function,
                                          ArrayRef<Type> argumentTypes,
                                          SymbolTableCollection *symbolTables,
                                          Goal goal);

  const Shape *lookUp(Value value);
  /// A tensor from branches of two ranks has a shape for each.
  ArrayRef<const Shape *> getAlternatives(const Shape *shape) const;

  FunctionOpInterface function;
  DimContext symbols;
  ShapeTable table;
  std::vector<InputSize> inputs;
  /// Null for a result that is not followed.
  SmallVector<const Shape *> results;
  /// What holds whenever a block of the function runs.
  DenseMap<Block *, Predicate> blockConditions;

  /// The blocks of the function that their parent op always skips.
  DenseSet<Block *> ruledOutBlocks;
  /// For `Goal::Types`: every condition of the function's own ops, each under
  /// its path, repeats included.
  std::vector<std::pair<Operation *, Predicate>> conditionsOfOps;

  /// What every accepted input meets, each under its op's path.
  std::vector<Requirement> requirements;
  /// Those of ops that may or may not run.
  std::vector<Requirement> possibleRequirements;
  std::optional<Requirement> failure, possibleFailure;
  /// The first op with a condition that can't be stated.
  Operation *incompleteOp = nullptr;
  /// The functions that call themselves with other shapes than they were given.
  DenseSet<Operation *> changingRecursions;
  bool isPastCallLimit = false;

private:
  class Call;
  struct Frame {
    DenseMap<Value, const Shape *> shapes;
    DenseMap<Value, Predicate> truths;
  };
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
  using Incoming = std::pair<Path, const Shape *>;
  using MemoKey = SmallVector<const void *, 8>;
  struct Memo {
    ArrayRef<const Shape *> results;
    bool hasNewSymbols;
  };

  Interpreter(LoopFacts &loops, SymbolTableCollection &symbolTables, Goal goal)
      : loops(&loops), symbolTables(&symbolTables), goal(goal) {}

  // Interpreter.cpp
  static bool isFollowed(Type type);
  Dim createOpaque(Type type);
  const Shape *complete(Shape shape, Type type);
  const Shape *getUnknown(Type type);
  Predicate getTruth(Value condition);
  void giveUp(Operation *op) {
    incompleteOp = incompleteOp ? incompleteOp : op;
  }
  void record(Operation *op, const Condition &condition);
  void setResults(Operation *op, const RuleContext &call);
  const Memo *findMemo(const MemoKey &key) const;
  void addMemo(const MemoKey &key, ArrayRef<const Shape *> shapes,
               bool hasNewSymbols);
  void visit(Operation *op);
  bool visitEachRank(Operation *op);
  void visitRuleOp(ShapeRuleOpInterface op);
  void keepRanks(ShapeRuleOpInterface op);

  // Functions.cpp
  void visitRoot(ArrayRef<Type> argumentTypes);
  void visitCall(CallOpInterface call);
  void passArguments(CallOpInterface call, FunctionOpInterface callee,
                     Frame &calleeFrame);
  void visitRecursiveCall(CallOpInterface call, FunctionOpInterface callee,
                          Frame &calleeFrame);
  SmallVector<const Shape *> visitBody(FunctionOpInterface callee);
  void checkRecursion(FunctionOpInterface callee,
                      ArrayRef<const Shape *> returned);

  // ControlFlow.cpp
  const Shape *join(ArrayRef<Incoming> incoming, Type type);
  void merge(ValueRange targets, ArrayRef<Edge> edges);
  void checkBackEdge(const Edge &edge);
  Path branch(Predicate condition) const;
  SmallVector<Edge>
  getEdges(Operation *op, size_t count,
           function_ref<bool(ArrayRef<Attribute>, size_t)> mayTake);
  void visitBlock(Block &block);
  void visitTerminator(Operation *terminator);
  void visitRuledOut(Block &block, function_ref<void()> visit);
  Predicate getLoopRuns(Operation *op);
  SmallVector<Exit, 1> visitRegion(Region &region);
  SmallVector<Exit, 1> visitGraph(Region &region);
  void visitRegionBranch(RegionBranchOpInterface op);
  void visitUnknownRegions(Operation *op);

  // UpstreamOps.cpp
  void visitUpstreamOp(Operation *op);
  bool visitKnownOp(Operation *op, Call &call);
  void inferByInterfaces(Operation *op, Call &call);

  LoopFacts *loops;
  SymbolTableCollection *symbolTables;
  Goal goal;
  bool isStable = true;

  Frame root;
  Frame *frame = &root;
  Path path;
  /// The functions that are running.
  DenseMap<Operation *, Frame *> activeFrames;
  /// Stands for what a recursive call gives, until there is a hope for that.
  const Shape *pending = nullptr;
  size_t calledOps = 0;
  DenseMap<Operation *, size_t> timesFollowed;
  unsigned nesting = 0;
  size_t opaqueCount = 0;
  size_t failureCount = 0;

  DenseSet<Predicate> recorded;
  DenseMap<Type, const Shape *> staticShapes;
  DenseMap<const Shape *, SmallVector<const Shape *, 2>> alternatives;
  llvm::BumpPtrAllocator allocator;
  DenseMap<ArrayRef<const void *>, Memo> memos;
};

/// One op's view of the sweep. Its conditions are recorded when it ends.
class Interpreter::Call : public RuleContext {
public:
  Call(Interpreter &sweep, Operation *op);
  ~Call() override;

  Shape getShape(Value tensor) override { return *sweep.lookUp(tensor); }
  Dim getSize(Value size) override;
  Predicate getTruth(Value condition) override {
    return sweep.getTruth(condition);
  }

private:
  Interpreter &sweep;
  Operation *op;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_INTERPRETER_H
