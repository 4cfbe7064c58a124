//===- TensorOps.cpp - Which rule each other op has -----------------------===//

#include "RuleInputs.h"
#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Signature.h"

using namespace mlir;
using namespace mlir::shapecalc;

void MatmulOp::applyRule(RuleInputs &in) {
  in.requireSharedElementType(in.tensors);
  Shape lhs = in.getShape(0);
  in.addResult(rules::matmul(in.context, lhs, in.getShape(1)));
}

void GemmPackOp::applyRule(RuleInputs &in) {
  auto rule = in.clauses.getKind() == Kind::Lhs ? rules::gemmPackLhs
                                                : rules::gemmPackRhs;
  in.addResult(rule(in.context, in.getShape(),
                    {in.getSizes(Clause::Block),
                     in.clauses.getInteger(Clause::Interleave).value_or(1)}));
}

void ElementwiseOp::applyRule(RuleInputs &in) {
  constexpr EnumSet<Kind> comparisons = {Kind::Eq, Kind::Ne, Kind::Lt,
                                         Kind::Le, Kind::Gt, Kind::Ge};
  Kind kind = in.clauses.getKind();
  size_t firstData = kind == Kind::Select;
  in.requireSharedElementType(in.tensors.drop_front(firstData));
  in.addResult(rules::elementwise(in.context, in.context.getShapes(in.tensors)),
               comparisons.contains(kind)
                   ? IntegerType::get(in.clauses.getContext(), 1)
                   : in.getElementType(firstData));
}

/// Integers can't be divided by 0, as a negative power of 0 would do too.
bool ElementwiseOp::canFailOnElements() {
  constexpr EnumSet<Kind> divisions = {Kind::Div, Kind::Mod, Kind::Rem,
                                       Kind::Pow};
  auto operand = cast<TensorType>(getOperand(0).getType());
  return divisions.contains(getKind()) &&
         operand.getElementType().isIntOrIndex();
}

void DropoutOp::applyRule(RuleInputs &in) {
  in.addResult(rules::dropout(in.context, in.getShape(),
                              {*in.clauses.getFloat(Clause::Rate),
                               in.clauses.getInteger(Clause::SpatialRank)}));
}

void ReduceOp::applyRule(RuleInputs &in) {
  Kind kind = in.clauses.getKind();
  in.addResult(rules::reduce(in.context, in.getShape(),
                             {in.clauses.getIntegers(Clause::Axes),
                              in.clauses.has(Clause::KeepDims),
                              kind == Kind::Max || kind == Kind::Min}));
}

void ResizeOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  rules::ResizeOptions options;
  options.sizes = in.getOptionalSizes(Clause::Sizes);
  if (in.clauses.has(Clause::Scales))
    options.scales.emplace(in.clauses.getFloats(Clause::Scales));
  options.axes = in.clauses.getIntegers(Clause::Axes);
  in.addResult(rules::resize(in.context, input, options));
}

void BroadcastOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  in.addResult(rules::broadcast(in.context, input, in.getSizes(Clause::To)));
}

void ReshapeOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  // Only a literal asks to be solved for, though a value may be a constant.
  for (auto [axis, entry] : llvm::enumerate(in.clauses.getEntries(Clause::To)))
    if (entry.isValue && in.getSize(entry).is(-1))
      in.context.require(false, Label::EntryNonNegative, "to", axis, -1);
  in.addResult(rules::reshape(in.context, input, in.getSizes(Clause::To)));
}

void FlattenOp::applyRule(RuleInputs &in) {
  in.addResult(
      rules::flatten(in.context, in.getShape(),
                     in.clauses.getInteger(Clause::From).value_or(0),
                     in.clauses.getInteger(Clause::ToAxis).value_or(-1)));
}

void SqueezeOp::applyRule(RuleInputs &in) {
  auto axes = in.clauses.getIntegers(Clause::Axes);
  in.addResult(axes ? rules::squeeze(in.context, in.getShape(), *axes)
                    : rules::squeezeAll(in.context, in.getShape()));
}

void UnsqueezeOp::applyRule(RuleInputs &in) {
  in.addResult(rules::unsqueeze(in.context, in.getShape(),
                                *in.clauses.getIntegers(Clause::Axes)));
}

void TransposeOp::applyRule(RuleInputs &in) {
  in.addResult(rules::transpose(in.context, in.getShape(),
                                *in.clauses.getIntegers(Clause::Permutation)));
}

void FlipOp::applyRule(RuleInputs &in) {
  in.addResult(rules::flip(in.context, in.getShape(),
                           *in.clauses.getIntegers(Clause::Axes)));
}

static void applyJoin(RuleInputs &in, decltype(rules::concat) rule) {
  in.requireSharedElementType(in.tensors);
  in.addResult(
      rule(in.context, in.context.getShapes(in.tensors), in.getAxis()));
}

void ConcatOp::applyRule(RuleInputs &in) { applyJoin(in, rules::concat); }
void StackOp::applyRule(RuleInputs &in) { applyJoin(in, rules::stack); }

void SplitOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  std::optional<int64_t> parts = in.clauses.getInteger(Clause::Parts);
  bool hasSizes = in.clauses.has(Clause::Sizes);
  in.context.require(parts || hasSizes, Label::ClauseMissing,
                     "'sizes' or 'parts'");
  in.context.require(!parts || !hasSizes, Label::ClauseConflict, "sizes",
                     "parts");
  in.addResults(
      parts ? rules::splitEvenly(in.context, input, in.getAxis(), *parts)
            : rules::split(in.context, input, in.getAxis(),
                           in.getSizes(Clause::Sizes)));
}

void UnstackOp::applyRule(RuleInputs &in) {
  in.addResults(rules::unstack(in.context, in.getShape(), in.getAxis(),
                               in.context.getDeclaredResultCount()));
}

void SliceOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  in.addResult(
      rules::slice(in.context, input,
                   {in.getSizes(Clause::Starts), in.getSizes(Clause::Ends),
                    in.getOptionalSizes(Clause::Steps),
                    in.clauses.getIntegers(Clause::Axes)}));
}

void InsertSliceOp::applyRule(RuleInputs &in) {
  in.requireSharedElementType(in.tensors);
  Shape part = in.getShape(0), whole = in.getShape(1);
  in.addResult(rules::insertSlice(in.context, part, whole,
                                  in.getSizes(Clause::Offsets)));
}

static void applyGather(RuleInputs &in, decltype(rules::gather) rule) {
  in.requireIntegerElements(1, "the indices");
  Shape input = in.getShape(0);
  in.addResult(rule(in.context, input, in.getShape(1), in.getAxis()));
}

void GatherOp::applyRule(RuleInputs &in) { applyGather(in, rules::gather); }
void GatherElementsOp::applyRule(RuleInputs &in) {
  applyGather(in, rules::gatherElements);
}

void PadOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  in.addResult(
      rules::pad(in.context, input, in.getPadding(),
                 in.clauses.getWord(Clause::Mode, rules::PadMode::Constant)));
}

void TileOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  in.addResult(rules::tile(in.context, input, in.getSizes(Clause::Repeats)));
}

void DilateOp::applyRule(RuleInputs &in) {
  Shape input = in.getShape();
  in.addResult(
      rules::dilate(in.context, input, in.getSizes(Clause::Dilations)));
}

void AssumeOp::applyRule(RuleInputs &in) {
  in.addResult(rules::assume(in.context, in.getShape(),
                             in.clauses.getText(Clause::Shape),
                             in.clauses.getText(Clause::Where)));
}

void CustomOp::applyRule(RuleInputs &in) {
  SmallVector<Shape, 2> operands = in.context.getShapes(in.tensors);
  std::vector<Shape> results;
  if (in.clauses.has(Clause::Signature)) {
    results = rules::custom(in.context, operands,
                            {in.clauses.getText(Clause::Signature),
                             in.clauses.getText(Clause::Where),
                             in.getSizes(Clause::Sizes)});
  } else {
    in.context.require(!in.clauses.has(Clause::Where), Label::ClauseMissing,
                       "a 'signature' for the names in 'where'");
    in.context.giveUp();
    results.assign(in.context.getDeclaredResultCount().value_or(1),
                   Shape::unranked());
  }
  for (Shape &result : results)
    in.context.addResult(std::move(result));
}
