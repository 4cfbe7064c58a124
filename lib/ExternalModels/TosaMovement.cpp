//===- TosaMovement.cpp - Shape rules of TOSA's data movement -------------===//

#include "Tosa.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Resizing.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::tosa_rules;
using namespace mlir::shapecalc::upstream;
using namespace mlir::tosa;

/// For the lists in which MLIR lets -1 stand for an entry that is not known.
static SmallVector<Dim> readPartialList(RuleContext &context, Value list) {
  return llvm::map_to_vector(readList(context, list), [](Dim entry) {
    return entry.is(-1) ? Dim::unknown() : entry;
  });
}

static void concatRule(ConcatOp op, RuleContext &context) {
  int64_t axis = op.getAxisAttr().getInt();
  addJoined(
      context, op.getInput1(), axis,
      rules::concat(context, readAtOneRank(context, op.getInput1()), axis));
}

static Shape padRule(PadOp op, RuleContext &context) {
  requireScalars(context, op.getPadConst());
  SmallVector<Padding> padding =
      pairUp(readPartialList(context, op.getPadding()));
  for (auto [axis, ends] : llvm::enumerate(padding))
    for (Dim end : {ends.low, ends.high})
      context.require(end >= 0, Label::EntryNonNegative, "padding", axis, end);
  return rules::pad(context,
                    read(context, op.getInput1(), "the input", padding.size()),
                    padding, rules::PadMode::Constant);
}

static void reshapeRule(ReshapeOp op, RuleContext &context) {
  Shape shape = rules::reshape(context, read(context, op.getInput1()),
                               readList(context, op.getShape()));
  addMoved(context, op.getInput1(), nonEmpty(context, shape, "the result"),
           Keeps::AllInOrder);
}

static void reverseRule(ReverseOp op, RuleContext &context) {
  addMoved(context, op.getInput1(),
           rules::flip(context, read(context, op.getInput1()),
                       op.getAxisAttr().getInt()),
           Keeps::All);
}

static void sliceRule(SliceOp op, RuleContext &context) {
  SmallVector<Dim> starts = readPartialList(context, op.getStart());
  Shape sizes = ArrayRef<Dim>(readList(context, op.getSize()));
  Shape input = read(context, op.getInput1(), "the input", starts.size());
  for (auto [size, start, extent] : llvm::zip(sizes, starts, input))
    if (size.is(-1))
      size = extent - start;
  // The bounds check is the same as for inserting the slice.
  rules::insertSlice(context, sizes, input, starts);
  addMoved(context, op.getInput1(), nonEmpty(context, sizes, "the result"),
           Keeps::Some);
}

static void tileRule(TileOp op, RuleContext &context) {
  SmallVector<Dim> repeats = readPartialList(context, op.getMultiples());
  Shape input = read(context, op.getInput1(), "the input", repeats.size());
  addMoved(
      context, op.getInput1(),
      nonEmpty(context, rules::tile(context, input, repeats), "the result"),
      Keeps::All);
}

static void transposeRule(TransposeOp op, RuleContext &context) {
  auto permutation = llvm::to_vector_of<int64_t>(op.getPerms());
  Shape input = read(context, op.getInput1(), "the input", permutation.size());
  addMoved(context, op.getInput1(),
           rules::transpose(context, input, permutation), Keeps::All);
}

/// `[N, K, C]` and `[N, W]` give `[N, W, C]`.
static Shape readGathered(Operation *op, RuleContext &context) {
  Shape values = read(context, op->getOperand(0), "the values", 3);
  Shape indices = read(context, op->getOperand(1), "the indices", 2);
  context.requireIndices(op->getOperand(1), values[1], 1);
  return {context.same(values[0], indices[0], Label::ExtentsMatch, 0),
          indices[1], values[2]};
}

static void gatherRule(GatherOp op, RuleContext &context) {
  addMoved(context, op.getValues(), readGathered(op, context), Keeps::Some);
}

/// No index may repeat within a row of `length`.
static void requireDistinct(RuleContext &context, const Facts &indices,
                            Dim length) {
  if (indices.origin == Origin::Input)
    return;
  bool areDistinct = !indices.elements.empty() && length.isConstant();
  DenseSet<std::pair<int64_t, int64_t>> seen;
  for (auto [position, element] : llvm::enumerate(indices.elements)) {
    std::optional<int64_t> index = element.getInteger().asConstant();
    areDistinct = areDistinct && index &&
                  seen.insert({position / length.getConstant(), *index}).second;
  }
  context.requireForAnyData(areDistinct || length == 1,
                            "its indices may repeat");
}

/// The input must have the shape that `gather` would return.
static Shape scatterRule(ScatterOp op, RuleContext &context) {
  Shape part = readGathered(op, context);
  requireDistinct(context, context.getFacts(op.getIndices()), part[1]);
  Shape input = read(context, op.getInput(), "the input", 3);
  for (auto [axis, extent] : llvm::enumerate(part))
    extent = context.same(extent, input[axis], Label::ExtentsMatch, axis);
  Dim rows = read(context, op.getValuesIn(), "the values", 3)[1];
  return rules::insertSlice(context, part, {part[0], rows, part[2]}, {0, 0, 0});
}

/// A variable keeps the shape that it is declared with.
static void variableRule(Operation *op, RuleContext &context) {
  Shape shape = Shape::unranked();
  auto name = op->getAttrOfType<StringAttr>("name");
  if (auto variable =
          SymbolTable::lookupNearestSymbolFrom<VariableOp>(op, name))
    shape = getTypeShape(getVariableType(variable));
  if (!shape.isStatic())
    context.giveUp("the shape of its variable is not known");
  if (isa<VariableReadOp>(op))
    context.addResult(shape);
  else
    requireShape(context, op->getOperand(0), shape, "the input");
}

void tosa_rules::attachMovementRules(MLIRContext &context) {
  attach<concatRule, ConcatOp>(context);
  attach<gatherRule, GatherOp>(context);
  attach<padRule, PadOp>(context);
  attach<reshapeRule, ReshapeOp>(context);
  attach<reverseRule, ReverseOp>(context);
  attach<scatterRule, ScatterOp>(context);
  attach<sliceRule, SliceOp>(context);
  attach<tileRule, TileOp>(context);
  attach<transposeRule, TransposeOp>(context);
  attachShapeRule<variableRule, VariableReadOp, VariableWriteOp>(context);
}
