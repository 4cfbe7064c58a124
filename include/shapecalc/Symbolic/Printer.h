//===- Printer.h - Expressions in other grammars --------------------------===//

#ifndef SHAPECALC_SYMBOLIC_PRINTER_H
#define SHAPECALC_SYMBOLIC_PRINTER_H

#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
/// Prints a Python expression, such as `(H // 2 if H % 2 == 0 else 1)`. Returns
/// nothing where `Dim::print` would print `?`.
std::optional<std::string> printAsPython(Dim dim);
std::optional<std::string> printAsPython(Predicate predicate);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_PRINTER_H
