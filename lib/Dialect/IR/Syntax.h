//===- Syntax.h - The written form of ops and clauses ---------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_SYNTAX_H
#define SHAPECALC_LIB_DIALECT_IR_SYNTAX_H

#include "mlir/IR/OpImplementation.h"
#include "shapecalc/Dialect/IR/Clause.h"

namespace mlir::shapecalc {
class ClausesAttr;

/// What follows a clause's keyword.
enum class Syntax : uint8_t {
  Flag,
  Integer,
  Integers,
  /// A list of integers and `index` values.
  Sizes,
  /// Such a list, where an entry may also be a pair.
  Pads,
  Word,
  QuotedWord,
  Text,
  Type,
  /// An integer or a float.
  Number,
  Floats,
};

Syntax getSyntax(Clause clause);
/// The words that a clause may have, by the value of their enum. One that can't
/// be written is empty.
ArrayRef<StringLiteral> getWords(Clause clause);
/// Those of `among` with this keyword. Of two, the first takes a list.
SmallVector<Clause, 2> findClauses(StringRef keyword, ClauseSet among);

/// Null if the op has no such kind.
const OpForm *findForm(ArrayRef<OpForm> forms, Kind kind);
/// Messages that list what the op has instead.
std::string describeWrongKind(ArrayRef<OpForm> forms);
std::string describeWrongClause(const OpForm &form, StringRef keyword);

ParseResult parseOp(OpAsmParser &parser, OperationState &state,
                    ArrayRef<OpForm> forms, ClausesAttr &clauses);
void printOp(OpAsmPrinter &printer, Operation *op, ArrayRef<OpForm> forms,
             ClausesAttr clauses);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_SYNTAX_H
