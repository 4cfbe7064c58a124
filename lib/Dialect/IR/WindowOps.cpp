//===- WindowOps.cpp - Which rule each op on images has -------------------===//

#include "RuleInputs.h"
#include "shapecalc/Rules/Convolution.h"
#include "shapecalc/Rules/Image.h"

using namespace mlir;
using namespace mlir::shapecalc;

static void applyConvolution(RuleInputs &in, decltype(rules::conv) rule) {
  in.requireSharedElementType(in.tensors.take_front(2));
  Shape input = in.getShape(0), filter = in.getShape(1);
  std::optional<Shape> bias = in.getOptionalShape(2);
  Type elements = in.addResult(
      rule(in.context, input, filter, bias, in.getWindowOptions()));
  if (bias)
    in.context.requireElementType(in.tensors[2], elements, "the bias");
}

static void applyUnary(RuleInputs &in, decltype(rules::pool) rule) {
  Shape input = in.getShape();
  in.addResult(rule(in.context, input, in.getWindowOptions()));
}

static void applyBinary(RuleInputs &in, decltype(rules::unpool) rule) {
  Shape first = in.getShape(0), second = in.getShape(1);
  in.addResult(rule(in.context, first, second, in.getWindowOptions()));
}

void ConvOp::applyRule(RuleInputs &in) { applyConvolution(in, rules::conv); }
void ConvTransposeOp::applyRule(RuleInputs &in) {
  applyConvolution(in, rules::convTranspose);
}
void DeconvUpsampleOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::deconvUpsample);
}
void Im2colOp::applyRule(RuleInputs &in) { applyUnary(in, rules::im2col); }
void Col2imOp::applyRule(RuleInputs &in) { applyUnary(in, rules::col2im); }
void SpaceToDepthOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::spaceToDepth);
}
void DepthToSpaceOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::depthToSpace);
}
void SpaceToBatchOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::spaceToBatch);
}
void BatchToSpaceOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::batchToSpace);
}
void RoiAlignOp::applyRule(RuleInputs &in) { applyBinary(in, rules::roiAlign); }

void FilterToMatrixOp::applyRule(RuleInputs &in) {
  in.requireSharedElementType(in.tensors);
  Shape filter = in.getShape();
  in.addResult(rules::filterToMatrix(in.context, filter, in.getOptionalShape(1),
                                     in.getWindowOptions()));
}

void WinogradTransformOp::applyRule(RuleInputs &in) {
  Kind kind = in.clauses.getKind();
  applyUnary(in, kind == Kind::Filter  ? rules::winogradFilter
                 : kind == Kind::Input ? rules::winogradInput
                                       : rules::winogradOutput);
}

void PoolOp::applyRule(RuleInputs &in) {
  applyUnary(in, rules::pool);
  if (in.clauses.has(Clause::WithIndices))
    in.addResult(in.context.getResults().front().shape,
                 IntegerType::get(in.clauses.getContext(), 64));
}

void UnpoolOp::applyRule(RuleInputs &in) {
  in.requireIntegerElements(1, "the indices");
  applyBinary(in, rules::unpool);
}

void PriorBoxOp::applyRule(RuleInputs &in) {
  auto count = [&](Clause clause) {
    return int64_t(in.clauses.getFloats(clause).size());
  };
  in.addResult(rules::priorBox(
      in.context, in.getShape(),
      {count(Clause::MinSizes), count(Clause::MaxSizes),
       count(Clause::AspectRatios),
       in.clauses.getLayout(Clause::DataLayout).value_or(Layout())}));
}
