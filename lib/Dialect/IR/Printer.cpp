//===- Printer.cpp - Writing ops and clauses ------------------------------===//

#include "Syntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

#include <charconv>
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;

/// The shortest text that reads back the same, with the point that MLIR needs.
static void printFloat(raw_ostream &os, double number) {
  char buffer[32];
  StringRef text(buffer,
                 std::to_chars(buffer, std::end(buffer), number).ptr - buffer);
  size_t exponent = text.find('e');
  os << text.take_front(exponent);
  if (std::isfinite(number) && !text.contains('.'))
    os << ".0";
  os << text.substr(exponent);
}

/// `sizes` is empty for the attribute on its own.
static void printClause(AsmPrinter &printer, const ClauseValue &value,
                        ValueRange sizes) {
  raw_ostream &os = printer.getStream();
  auto [clause, entries, attribute] = value;
  auto printEntry = [&](ClauseEntry entry) {
    if (!entry.isValue)
      os << entry.number;
    else if (sizes.empty())
      os << '?';
    else
      static_cast<OpAsmPrinter &>(printer).printOperand(sizes[entry.number]);
  };
  auto printPair = [&, &entries = entries](size_t axis) {
    ClauseEntry low = entries[2 * axis], high = entries[2 * axis + 1];
    bool isSame =
        low == high || (low.isValue && high.isValue && !sizes.empty() &&
                        sizes[low.number] == sizes[high.number]);
    if (isSame)
      return printEntry(low);
    os << '[';
    llvm::interleaveComma(ArrayRef({low, high}), os, printEntry);
    os << ']';
  };

  os << getKeyword(clause);
  switch (getSyntax(clause)) {
  case Syntax::Flag:
    return;
  case Syntax::Integer:
    os << ' ' << entries.front().number;
    return;
  case Syntax::Word:
    os << ' ' << getWords(clause)[entries.front().number];
    return;
  case Syntax::QuotedWord:
    os << " \"" << getWords(clause)[entries.front().number] << '"';
    return;
  case Syntax::Text:
    os << ' ';
    return printer.printString(cast<StringAttr>(attribute));
  case Syntax::Type:
    os << ' ';
    return printer.printType(cast<TypeAttr>(attribute).getValue());
  case Syntax::Number:
    os << ' ';
    if (auto real = dyn_cast<FloatAttr>(attribute))
      return printFloat(os, real.getValueAsDouble());
    os << cast<IntegerAttr>(attribute).getInt();
    return;
  case Syntax::Integers:
  case Syntax::Sizes:
    os << " [";
    llvm::interleaveComma(entries, os, printEntry);
    break;
  case Syntax::Pads:
    os << " [";
    llvm::interleaveComma(llvm::seq(entries.size() / 2), os, printPair);
    break;
  case Syntax::Floats:
    os << " [";
    llvm::interleaveComma(cast<DenseF64ArrayAttr>(attribute).asArrayRef(), os,
                          [&](double number) { printFloat(os, number); });
    break;
  }
  os << ']';
}

void ClausesAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleave(
      getValues(),
      [&](const ClauseValue &value) { printClause(printer, value, {}); },
      [&] { printer << ' '; });
  printer << '>';
}

/// The clauses whose length gives an op on images its spatial rank.
static constexpr ClauseSet spatialClauses = {
    Clause::Tile,          Clause::Block,      Clause::Window,
    Clause::Strides,       Clause::Padding,    Clause::Dilations,
    Clause::OutputPadding, Clause::OutputSize, Clause::DataLayout,
    Clause::KernelLayout,  Clause::OutLayout};

static bool isDefault(Operation *op, ClausesAttr clauses,
                      const ClauseValue &value) {
  auto isAll = [&](int64_t number) {
    return llvm::all_of(value.entries, [&](ClauseEntry entry) {
      return entry == ClauseEntry{number};
    });
  };
  auto isLayout = [&](const Layout &layout) {
    return clauses.getLayout(value.clause)->placesAxesAs(layout);
  };
  switch (value.clause) {
  case Clause::Strides:
  case Clause::Dilations:
  case Clause::Steps:
  case Clause::Groups:
  case Clause::Interleave:
    return isAll(1);
  case Clause::Padding:
  case Clause::OutputPadding:
  case Clause::Rounding:
  case Clause::Mode:
    return isAll(0);
  case Clause::ToAxis:
    return isAll(-1);
  case Clause::ColumnLayout:
    return isAll(int64_t(clauses.getInteger(Clause::Groups) > 1
                             ? ColumnLayout::NGKL
                             : ColumnLayout::NKL));
  case Clause::DataLayout:
    return isLayout(Layout());
  case Clause::KernelLayout:
    return isLayout(isa<ConvTransposeOp>(op) ? Layout::getTransposedKernel()
                                             : Layout());
  case Clause::OutLayout:
    return isLayout(clauses.getLayout(Clause::DataLayout).value_or(Layout()));
  case Clause::PadValue:
    return clauses.getFloat(value.clause) == 0.0 &&
           !std::signbit(*clauses.getFloat(value.clause));
  default:
    return false;
  }
}

static ClauseSet findPrinted(Operation *op, const OpForm &form,
                             ClausesAttr clauses) {
  ClauseSet printed = form.required;
  for (const ClauseValue &value : clauses.getValues())
    if (value.clause != Clause::Kind && !isDefault(op, clauses, value))
      printed = printed | ClauseSet{value.clause};

  // A default stays if nothing else would tell the rank.
  ClauseSet spatial = clauses.getPresent() & spatialClauses;
  if (spatial.empty() || !(printed & spatial).empty())
    return printed;
  auto images =
      op->getOperands().take_front(isa<ConvOp, ConvTransposeOp>(op) ? 2 : 1);
  if (llvm::any_of(images.getTypes(), llvm::IsaPred<RankedTensorType>))
    return printed;
  return printed | ClauseSet{spatial.getMembers().front()};
}

void shapecalc::printOp(OpAsmPrinter &printer, Operation *op,
                        ArrayRef<OpForm> forms, ClausesAttr clauses) {
  Kind kind = clauses.getKind();
  if (kind != Kind::None)
    printer << ' ' << getKeyword(kind);
  OperandRange tensors =
      op->getOperands().drop_back(clauses.getNumSizeOperands());
  if (!tensors.empty())
    printer << ' ' << tensors;

  const OpForm *form = findForm(forms, kind);
  ClauseSet printed = findPrinted(op, form ? *form : forms.front(), clauses);
  for (const ClauseValue &value : clauses.getValues()) {
    if (!printed.contains(value.clause))
      continue;
    printer << ' ';
    printClause(printer, value, op->getOperands().drop_front(tensors.size()));
  }
  printer.printOptionalAttrDict(op->getRawDictionaryAttrs().getValue());
  printer << " : ";
  printer.printFunctionalType(tensors.getTypes(), op->getResultTypes());
}
