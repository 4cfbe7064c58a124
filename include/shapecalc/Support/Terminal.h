//===- Terminal.h - Users' text on a terminal -----------------------------===//

#ifndef SHAPECALC_SUPPORT_TERMINAL_H
#define SHAPECALC_SUPPORT_TERMINAL_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::shapecalc {
/// Escapes control characters, and anything else that a terminal can't show.
std::string makePrintable(StringRef text);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_TERMINAL_H
