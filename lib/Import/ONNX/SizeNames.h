//===- SizeNames.h - What a dim_param means -------------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_SIZENAMES_H
#define SHAPECALC_LIB_IMPORT_ONNX_SIZENAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shapecalc::onnx {
/// Whether `name` only says that an extent is not fixed, as `None` and `-1` do.
/// Two such axes need not have one size.
bool isPlaceholder(StringRef name);

/// `name` in the grammar of reports, if it is a Python expression such as `H //
/// 2 + 1`, and otherwise empty. `plainNames` are the sizes that inputs name.
std::string translateFormula(StringRef name,
                             const llvm::StringSet<> &plainNames);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_IMPORT_ONNX_SIZENAMES_H
