//===- Resize.cpp - Resize and Upsample -----------------------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

// ONNX Runtime computes extents in `f32`, where 10 times 0.7 is 7.
// `rules::resize` uses `f64` and gives 6, so it can't be used here.
static constexpr ElementType f32 = ElementType::F32;

namespace {
/// An input, and the axes to which the scales or the sizes apply.
struct Resizing {
  Shape input;
  SmallVector<size_t> axes;
};
} // namespace

/// `entries` is the number of scales or sizes.
static std::optional<Resizing> readResizing(Node &node, size_t entries) {
  ArrayRef<int64_t> listed = node.getInts("axes").value_or(ArrayRef<int64_t>());
  if (listed.empty())
    return Resizing{readShape(node, 0, "the input", entries),
                    llvm::to_vector(llvm::seq(entries))};

  if (!node.require(listed.size() == entries, Label::ListLength, "axes",
                    entries, listed.size()) ||
      !node.hasRank(0))
    return std::nullopt;
  Resizing resizing = {node.getShape(0), {}};
  for (int64_t entry : listed) {
    std::optional<size_t> axis = node.resolveAxis(entry, resizing.input.size());
    if (!axis || !node.require(!llvm::is_contained(resizing.axes, *axis),
                               Label::AxisRepeated, *axis))
      return std::nullopt;
    resizing.axes.push_back(*axis);
  }
  return resizing;
}

/// Whether ONNX Runtime can interpolate, given whether each axis has a scale of
/// 1. It only supports the spatial axes of images and volumes.
static Predicate canInterpolate(Node &node, ArrayRef<Predicate> isKept) {
  StringRef mode = node.getString("mode", "nearest");
  if (mode == "nearest")
    return true;
  bool isLinear = mode.ends_with("linear");
  node.require(isLinear || mode == "cubic", "has the unknown mode '{0}'", mode);
  switch (isKept.size()) {
  case 2:
    return true;
  case 3:
    return isLinear;
  case 4:
    return isKept[0] &&
           (isKept[1] ||
            (isKept[3] && (isLinear || node.getInt("antialias", 0))));
  case 5:
    return isKept[0] && isKept[1] && isLinear;
  default:
    return false;
  }
}

static Number multiply(Node &node, Dim extent, const Number &scale) {
  return Number::apply(node, Number::Op::Mul, Number(extent).convert(node, f32),
                       scale, f32);
}

/// Whether a scale is above 0, or at least 1 for `Upsample`.
static Predicate isValidScale(Node &node, const Number &scale) {
  bool onlyGrows = node.getOpType() == "Upsample";
  return Number::apply(
             node, onlyGrows ? Number::Op::GreaterOrEqual : Number::Op::Greater,
             scale, Number::getFloat(onlyGrows, f32), f32)
             .getInteger() == 1;
}

static void applyScales(Node &node, ArrayRef<Number> scales,
                        Origin origin = Origin::Constants) {
  std::optional<Resizing> resizing = readResizing(node, scales.size());
  if (!resizing)
    return;
  node.requirePortable(
      node.getString("coordinate_transformation_mode", "") !=
          "tf_crop_and_resize",
      "runtimes differ in whether scales apply to the region or to the whole");
  Shape result = resizing->input;
  SmallVector<Predicate> isKept(result.size(), true);
  for (auto [axis, scale] : llvm::zip_equal(resizing->axes, scales)) {
    if (scale.getConstant() == 1)
      continue;
    isKept[axis] = Number::apply(node, Number::Op::Equal, scale,
                                 Number::getFloat(1, f32), f32)
                       .getInteger() == 1;
    if (Predicate isValid = isValidScale(node, scale); isValid.isUnknown())
      node.giveUp("its scales are not known",
                  origin == Origin::Sizes ? "bind the input sizes" : "");
    else
      node.require(isValid, "the scale of axis {0} is too small", axis);
    result[axis] = !scale.isKnown() && origin >= Origin::Input
                       ? node.createDataSize(0, Dim::unknown())
                       : multiply(node, result[axis], scale)
                             .convert(node, ElementType::I64)
                             .getInteger();
  }
  requireImplemented(node, canInterpolate(node, isKept),
                     "interpolation along these axes");
  node.setOutput(0, std::move(result));
}

/// Implements `keep_aspect_ratio_policy`: scales all listed axes by one factor,
/// to fit inside `sizes` or to cover them. The rounding depends on `f32`
/// errors, so this needs constant sizes.
static void keepAspectRatio(Node &node, const Resizing &resizing, bool covers,
                            Shape &sizes) {
  std::optional<float> scale;
  for (size_t axis : resizing.axes) {
    Dim from = resizing.input[axis], to = sizes[axis];
    if (!from.isConstant() || !to.isConstant()) {
      scale.reset();
      break;
    }
    float own =
        from.is(0) ? 1 : float(to.getConstant()) / float(from.getConstant());
    if (!scale || (covers ? own > *scale : own < *scale))
      scale = own;
  }
  for (size_t axis : resizing.axes) {
    Dim from = resizing.input[axis];
    sizes[axis] =
        scale ? Number::getFloat(std::round(*scale * float(from.getConstant())),
                                 f32)
                    .convert(node, ElementType::I64)
                    .getInteger()
              : Dim::unknown();
  }
}

static void applySizes(Node &node, ArrayRef<Dim> sizes) {
  std::optional<Resizing> resizing = readResizing(node, sizes.size());
  if (!resizing)
    return;
  StringRef policy = node.getString("keep_aspect_ratio_policy", "stretch");
  bool stretches = policy == "stretch", covers = policy == "not_smaller";
  node.require(stretches || covers || policy == "not_larger",
               "has the unknown policy '{0}'", policy);

  Shape result = resizing->input;
  SmallVector<Predicate> isKept(result.size(), true);
  Predicate isAnyKept = false, areAllKept = true, hasScale = false;
  for (auto [axis, to] : llvm::zip_equal(resizing->axes, sizes)) {
    Dim from = std::exchange(result[axis], to);
    if (!from.is(to))
      node.require((from == 0 && to == 0) || (from >= 1 && to >= !covers),
                   "cannot resize axis {0} from {1} to {2}", axis, from, to);
    if (stretches) {
      isKept[axis] = from == to;
      continue;
    }
    isAnyKept = isAnyKept || from == to;
    areAllKept = areAllKept && (covers ? to <= from : to >= from);
    hasScale = hasScale || from == 0 || to >= 1;
  }
  if (!stretches) {
    node.require(hasScale, "cannot resize all axes to 0");
    for (size_t axis : resizing->axes)
      isKept[axis] = isAnyKept && areAllKept;
    keepAspectRatio(node, *resizing, covers, result);
  }
  node.require(canInterpolate(node, isKept),
               "cannot interpolate along the batch or the channels");
  node.setOutput(0, std::move(result));
}

static void resizeByScales(Node &node, size_t input) {
  if (std::optional<std::vector<Number>> scales = node.getNumbers(input))
    applyScales(node, *scales, node.getInput(input).origin);
}

/// Opset 11 has no way to leave the scales out, so an empty list counts as
/// none.
static void resize(Node &node) {
  if (!node.has(3))
    return resizeByScales(node, 2);
  if (node.has(2) && node.hasRank(2))
    node.require(node.getShape(2).getElementCount() == 0, Label::ClauseConflict,
                 "scales", "sizes");
  if (std::optional<SmallVector<Dim, 4>> sizes = node.getSizes(3))
    applySizes(node, *sizes);
}

template <typename T>
static void applyConstantScales(Node &node, std::optional<ArrayRef<T>> scales) {
  if (node.require(node.hasAttribute("scales"),
                   "needs the attribute 'scales'") &&
      scales)
    applyScales(node, llvm::map_to_vector(*scales, [](T scale) {
                  return Number::getFloat(double(scale), f32);
                }));
}

static void upsample1(Node &node) {
  auto read = [&](StringRef name) {
    return Number::getFloat(node.getFloat(name).value_or(1), f32);
  };
  // Files from before opset 7 have either form.
  if (node.hasAttribute("scales"))
    return applyConstantScales(node, node.getFloats("scales"));
  Number one = Number::getFloat(1, f32);
  applyScales(node, {one, one, read("height_scale"), read("width_scale")});
}

namespace mlir::shapecalc::onnx {
void addResizeRules(RuleTable &table) {
  table.add("Upsample", 1, upsample1);
  table.add("Upsample", 7, [](Node &node) {
    applyConstantScales(node, node.getFloats("scales"));
  });
  table.add("Upsample", 9, [](Node &node) { resizeByScales(node, 1); });
  table.add("Resize", 10, [](Node &node) { resizeByScales(node, 1); });
  table.add("Resize", 11, resize);
  table.add(
      "Upsample", 1,
      [](Node &node) { applyConstantScales(node, node.getInts("scales")); },
      nchwcDomain);
}
} // namespace mlir::shapecalc::onnx
