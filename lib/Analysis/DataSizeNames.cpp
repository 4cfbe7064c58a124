//===- DataSizeNames.cpp - Names for the sizes that data decides ----------===//

#include "DataSizeNames.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::DataSizeNames;

DataSizeNames::DataSizeNames(Interpreter &sweep, Solver &solver)
    : solver(solver), context(sweep.symbols) {
  for (const InputSize &input : sweep.inputs) {
    used.insert(input.name);
    if (input.size.isSymbolic())
      used.insert(input.size.getName());
  }
  for (const DataSize &size : sweep.dataSizes) {
    Dim symbol = createName(size.symbol.getBounds());
    named.push_back({size.op, symbol, name(solver.simplify(size.least)),
                     name(solver.simplify(size.most))});
    toNamed.set(size.symbol, symbol);
    bySymbol[size.symbol] = &size;
  }
}

Dim DataSizeNames::createName(Interval bounds) {
  std::string text;
  do
    text = ++nameCount == 1 ? "n" : "n" + std::to_string(nameCount);
  while (used.contains(text));
  return context.createSymbol(text, bounds);
}

Dim DataSizeNames::refine(Dim dim) {
  DimKind kind = dim.getKind();
  if (!dim.isOpaque() ||
      !llvm::is_contained({DimKind::Min, DimKind::Max, DimKind::Select}, kind))
    return dim;
  Dim lhs = dim.getOperands()[0], rhs = dim.getOperands()[1];
  Predicate picksLhs = kind == DimKind::Select ? dim.getCondition()
                       : kind == DimKind::Min  ? lhs <= rhs
                                               : lhs >= rhs;
  if (proves(picksLhs || lhs == rhs))
    return lhs;
  return proves(!picksLhs || lhs == rhs) ? rhs : dim;
}

bool DataSizeNames::proves(Predicate predicate) {
  if (!predicate.isSymbolic())
    return predicate.isTrue();
  // Limits the work for a long chain of data-dependent bounds.
  constexpr size_t maxSymbols = 32;
  llvm::SetVector<Dim> symbols(llvm::from_range, getSymbols(predicate));
  SmallVector<Predicate> bounds;
  for (size_t next = 0; next < std::min(symbols.size(), maxSymbols); ++next) {
    const DataSize *size = bySymbol.lookup(symbols[next]);
    if (!size)
      continue;
    // At sizes where the op does not run, `most` may be below `least`. The
    // `max` keeps that from becoming a contradiction that proves anything.
    Dim most =
        size->least.isUnknown() ? size->most : max(size->least, size->most);
    for (Predicate bound : {size->symbol >= size->least, size->symbol <= most})
      if (bound.isSymbolic()) {
        bounds.push_back(bound);
        symbols.insert_range(getSymbols(bound));
      }
  }
  return !bounds.empty() && solver.proves(!Predicate::all(bounds) || predicate);
}
