//===- Parser.h - Reading the grammar of reports --------------------------===//

#ifndef SHAPECALC_SYMBOLIC_PARSER_H
#define SHAPECALC_SYMBOLIC_PARSER_H

#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
/// Returns the value of a name, or nothing if the name is not defined.
using NameLookup = function_ref<std::optional<Dim>(StringRef)>;
/// Called with each divisor in the text. The parsed expression assumes that
/// they are not 0, so the caller should require that.
using DivisorHandler = function_ref<void(Dim)>;

/// Evaluates text in the grammar of reports: integers, names, `+ - *`,
/// `floordiv`, `ceildiv`, `mod`, `min(..)`, `max(..)`, `select(c, a, b)` and
/// parentheses.
llvm::Expected<Dim> parseDim(StringRef text, NameLookup lookup,
                             DivisorHandler onDivisor = nullptr);

/// The same for comparisons joined by `and`, `or` and `not`.
llvm::Expected<Predicate> parsePredicate(StringRef text, NameLookup lookup,
                                         DivisorHandler onDivisor = nullptr);

/// Whether `name` is an identifier that the grammar has not reserved.
bool isSymbolName(StringRef name);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_PARSER_H
