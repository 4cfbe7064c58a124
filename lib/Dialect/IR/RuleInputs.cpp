//===- RuleInputs.cpp - An op's operands and attributes, for its rule -----===//

#include "RuleInputs.h"
#include "SizeLists.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;

void shapecalc::readSizes(RuleContext &context, const char *clause,
                          DenseI64ArrayAttr list, ValueRange values,
                          SmallVectorImpl<Dim> &sizes) {
  size_t wanted = 0;
  for (int64_t entry : list ? list.asArrayRef() : ArrayRef<int64_t>()) {
    if (!standsForValue(entry, values.size()))
      sizes.push_back(entry);
    else if (++wanted <= values.size())
      sizes.push_back(context.getSize(values[wanted - 1]));
    else
      sizes.push_back(Dim::unknown());
  }
  if (wanted != values.size())
    context.require(false, Label::Form,
                    llvm::formatv("'{0}' takes {1} index operands, but has {2}",
                                  clause, wanted, values.size())
                        .str());
}

SmallVector<Dim, 4> shapecalc::readSizes(RuleContext &context,
                                         const char *clause,
                                         DenseI64ArrayAttr list,
                                         ValueRange values) {
  SmallVector<Dim, 4> sizes;
  readSizes(context, clause, list, values, sizes);
  return sizes;
}

std::optional<SmallVector<Dim, 4>>
shapecalc::readOptionalSizes(RuleContext &context, const char *clause,
                             DenseI64ArrayAttr list, ValueRange values) {
  SmallVector<Dim, 4> sizes = readSizes(context, clause, list, values);
  return list ? std::optional(std::move(sizes)) : std::nullopt;
}

void shapecalc::readPadding(RuleContext &context, DenseI64ArrayAttr list,
                            ValueRange values,
                            SmallVectorImpl<Padding> &padding) {
  SmallVector<Dim, 8> ends;
  readSizes(context, "padding", list, values, ends);
  context.require(ends.size() % 2 == 0, Label::Form,
                  "'padding' needs a low and a high entry for each axis");
  for (size_t high = 1; high < ends.size(); high += 2)
    padding.emplace_back(ends[high - 1], ends[high]);
}

static void requireEntries(RuleContext &context, const char *clause,
                           DenseI64ArrayAttr list) {
  context.require(!list || !list.empty(), Label::ListLength, clause,
                  "1 or more", 0);
}

void WindowReader::readList(const char *clause, DenseI64ArrayAttr list,
                            ValueRange values, SmallVectorImpl<Dim> &sizes) {
  requireEntries(context, clause, list);
  readSizes(context, clause, list, values, sizes);
}

void WindowReader::readPadding(DenseI64ArrayAttr list, ValueRange values,
                               PaddingModeAttr mode) {
  requireEntries(context, "padding", list);
  shapecalc::readPadding(context, list, values, options.padding);
  if (!mode)
    return;
  options.paddingMode = mode.getValue();
  // The rule checks this too, but only if it knows the rank.
  context.require(!list || options.paddingMode == PaddingMode::Explicit,
                  Label::ClauseConflict, "padding", "a padding mode");
}

void WindowReader::readLayouts(StringAttr data, StringAttr kernel,
                               StringAttr out) {
  if (data)
    options.dataLayout = Layout(data.getValue());
  if (kernel)
    options.kernelLayout.emplace(kernel.getValue());
  if (out)
    options.outLayout.emplace(out.getValue());
}

Type shapecalc::requireSharedElements(RuleContext &context,
                                      ValueRange tensors) {
  Type shared = getTensorElements(tensors.front());
  for (Value tensor : tensors.drop_front())
    context.requireElementType(tensor, shared, "each operand");
  return shared;
}

void shapecalc::requireIntegerElements(RuleContext &context, Value tensor,
                                       const char *role) {
  Type found = getTensorElements(tensor);
  if (!found.isIntOrIndex())
    context.require(false, Label::ElementType, role, "integer",
                    llvm::to_string(found));
}

void shapecalc::addMovedResult(RuleContext &context, Value input, Shape shape,
                               bool hasAll) {
  Type elements = getTensorElements(input);
  if (!elements.isIntOrIndex())
    return context.addResult(std::move(shape), elements);
  const Facts &source = context.getFacts(input);
  ElementRange range = source.getRange();
  range.varyingAxes = ElementRange::allAxes;
  range.step = 0;
  if (!hasAll)
    range.loosen();
  Facts moved(std::move(shape), source.type, source.origin);
  if (!source.isPlain())
    moved.setRange(range);
  context.addFacts(std::move(moved), elements);
}

Type shapecalc::getResultElements(RuleContext &context, TypeAttr outDtype,
                                  Type usual) {
  if (!outDtype)
    return usual;
  Type stated = outDtype.getValue();
  if (!TensorType::isValidElementType(stated))
    context.require(false, Label::Form,
                    "needs 'out_dtype' to be a type of elements, but it is " +
                        llvm::to_string(stated));
  return stated;
}

bool shapecalc::requireTensorCount(RuleContext &context, size_t count,
                                   size_t least, std::optional<size_t> most) {
  if (count >= least && count <= most.value_or(count))
    return true;
  return context.require(false, Label::Form,
                         llvm::formatv("takes {0}{1} {2}, but has {3}", least,
                                       most ? "" : " or more",
                                       most == 1U ? "tensor" : "tensors", count)
                             .str());
}
