//===- StripNames.cpp - Removing this project's attributes ----------------===//

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Transforms/Passes.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_STRIPNAMESPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;

static bool isOurs(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  return name.starts_with("shapecalc.") || name.starts_with("shapecalc_onnx.");
}

static DictionaryAttr strip(DictionaryAttr attributes) {
  return DictionaryAttr::getWithSorted(
      attributes.getContext(),
      llvm::filter_to_vector(attributes, std::not_fn(isOurs)));
}

static SmallVector<DictionaryAttr> stripEach(ArrayAttr lists) {
  return llvm::map_to_vector(lists.getAsRange<DictionaryAttr>(), strip);
}

namespace {
struct StripNamesPass : shapecalc::impl::StripNamesPassBase<StripNamesPass> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      for (NamedAttribute attribute : op->getDiscardableAttrDictionary())
        if (isOurs(attribute))
          op->removeDiscardableAttr(attribute.getName());
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (function && function.getAllArgAttrs())
        function.setAllArgAttrs(stripEach(function.getAllArgAttrs()));
      if (function && function.getAllResultAttrs())
        function.setAllResultAttrs(stripEach(function.getAllResultAttrs()));
    });
  }
};
} // namespace
