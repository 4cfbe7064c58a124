//===- Error.cpp - Errors of the C API ------------------------------------===//

#include "Error.h"
#include "shapecalc/Rules/Calculate.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
struct ErrorStorage {
  std::string message, label;
};
} // namespace

static ErrorStorage *unwrap(ShapecalcError error) {
  return static_cast<ErrorStorage *>(error.ptr);
}

ShapecalcError capi::createError(const Twine &message, StringRef label) {
  return {new ErrorStorage{message.str(), label.str()}};
}

ShapecalcError capi::wrapError(llvm::Error error) {
  ShapecalcError wrapped = noError;
  llvm::Error other =
      llvm::handleErrors(std::move(error), [&](const ShapeError &refusal) {
        wrapped =
            createError(refusal.message(), getLabelName(refusal.getLabel()));
      });
  return other ? createError(llvm::toString(std::move(other))) : wrapped;
}

MlirStringRef shapecalcErrorGetMessage(ShapecalcError error) {
  return wrap(StringRef(unwrap(error)->message));
}

MlirStringRef shapecalcErrorGetLabel(ShapecalcError error) {
  return wrap(StringRef(unwrap(error)->label));
}

void shapecalcErrorDestroy(ShapecalcError error) { delete unwrap(error); }
