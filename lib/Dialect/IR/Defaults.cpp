//===- Defaults.cpp - Attributes that only state a default ----------------===//

#include "Defaults.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

using namespace mlir;
using namespace mlir::shapecalc;

bool shapecalc::dropIfDefault(IntegerAttr &integer, int64_t value) {
  return integer && integer.getType().isSignlessInteger(64) &&
         integer.getInt() == value && std::exchange(integer, {});
}

bool shapecalc::dropIfDefault(Attribute &number, double value) {
  auto real = dyn_cast_if_present<FloatAttr>(number);
  return real && real.getValue().isExactlyValue(value) &&
         std::exchange(number, {});
}

bool shapecalc::isFilledWith(DenseI64ArrayAttr list, int64_t entry) {
  return list && llvm::all_of(list.asArrayRef(),
                              [&](int64_t own) { return own == entry; });
}

template <typename Attr> static Attr read(Attr *attribute) {
  return attribute ? *attribute : Attr();
}

/// Whether a layout is `leading`, and then the spatial letters in their order.
static bool isPlain(StringRef layout, StringRef leading) {
  return layout.consume_front(leading) && !layout.empty() &&
         StringRef("DHW").ends_with(layout);
}

SmallVector<ImageClauses::Stated, 8> ImageClauses::getStated() const {
  SmallVector<Stated, 8> stated;
  auto addList = [&](DenseI64ArrayAttr *list, bool isDefault = false,
                     size_t perAxis = 1) {
    if (read(list))
      stated.push_back({list, list->size() / perAxis,
                        isDefault && !(list->size() % perAxis)});
  };
  auto addLayout = [&](StringAttr *layout, StringRef leading, bool isAllowed) {
    if (!read(layout))
      return;
    StringRef text = *layout;
    stated.push_back({layout,
                      size_t(1 + text.contains('H') + text.contains('D')),
                      isAllowed && isPlain(text, leading)});
  };
  // Each kind of Winograd transform refuses some clauses, even at their
  // default.
  auto winograd = dyn_cast_if_present<WinogradKindAttr>(read(kind));
  auto mayBe = [&](WinogradKind allowed) {
    return !winograd || winograd.getValue() == allowed;
  };

  for (DenseI64ArrayAttr *list : {tile, block, window, outputSize})
    addList(list);
  addList(strides, isFilledWith(read(strides), defaultStep));
  addList(padding,
          isFilledWith(read(padding), defaultPadding) && !read(paddingMode) &&
              mayBe(WinogradKind::Input),
          2);
  addList(dilations, isFilledWith(read(dilations), defaultStep));
  addList(outputPadding, isFilledWith(read(outputPadding), defaultPadding) &&
                             !read(outputSize));
  addLayout(dataLayout, "NC",
            mayBe(WinogradKind::Input) || mayBe(WinogradKind::Output));
  addLayout(kernelLayout, outputPadding ? "IO" : "OI",
            mayBe(WinogradKind::Filter));
  addLayout(outLayout, "NC", !read(dataLayout));
  if (read(outLayout) && *outLayout == *dataLayout)
    stated.back().isDefault = true;
  return stated;
}

/// Only valid if the layouts have no blocks, which would add axes.
std::optional<size_t>
ImageClauses::getRankOfOperands(ValueRange operands) const {
  bool isConvolution = outLayout != nullptr;
  for (Value image : operands.take_front(isConvolution ? 2 : 1))
    if (auto type = dyn_cast<RankedTensorType>(image.getType());
        type && type.getRank() > 2)
      return type.getRank() - 2;
  return std::nullopt;
}

std::optional<size_t> ImageClauses::getSpatialRank(ValueRange operands) const {
  SmallVector<Stated, 8> stated = getStated();
  return stated.empty() ? getRankOfOperands(operands)
                        : stated.front().spatialRank;
}

bool ImageClauses::dropDefaults(ValueRange operands) const {
  bool dropped = false;
  if (read(columnLayout)) {
    WindowOptions options;
    if (read(groups))
      options.groups = groups->getValue().getSExtValue();
    dropped = dropIfDefault(*columnLayout, options.getColumnLayout());
  }

  SmallVector<Stated, 8> stated = getStated();
  if (stated.empty())
    return dropped;
  const Stated *kept =
      llvm::find_if(stated, [](Stated one) { return !one.isDefault; });
  std::optional<size_t> rank =
      kept == stated.end() ? getRankOfOperands(operands) : kept->spatialRank;
  if (!rank) {
    kept = stated.begin();
    rank = kept->spatialRank;
  }
  for (const Stated &one : stated) {
    if (&one != kept && one.isDefault && one.spatialRank == rank &&
        rank != 0U) {
      *one.attribute = {};
      dropped = true;
    }
  }
  return dropped;
}
