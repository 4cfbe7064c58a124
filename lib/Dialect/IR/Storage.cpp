//===- Storage.cpp - Attributes in bytecode and in the generic form -------===//

#include "Storage.h"
#include "Version1.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

using namespace mlir;
using namespace mlir::shapecalc;

LogicalResult shapecalc::readClauses(DialectBytecodeReader &reader,
                                     OperationState &state) {
  auto emitError = [&] {
    return reader.emitError() << "'" << state.name << "' ";
  };
  DictionaryAttr stored;
  if (failed(reader.readAttribute(stored)))
    return failure();
  setAsideClauseNames(state.name, state.attributes);
  FailureOr<const DialectVersion *> version =
      reader.getDialectVersion<ShapecalcDialect>();
  if (succeeded(version) &&
      static_cast<const StoredVersion *>(*version)->number == 1)
    stored = version1::getProperties(stored);
  return state.name.setOpPropertiesFromAttribute(
      state.name, state.getRawProperties(), stored, emitError);
}

void shapecalc::writeClauses(DialectBytecodeWriter &writer, Operation *op) {
  Attribute properties = op->getPropertiesAsAttribute();
  writer.writeAttribute(properties ? properties
                                   : DictionaryAttr::get(op->getContext()));
}

void shapecalc::setAsideClauseNames(OperationName op,
                                    NamedAttrList &attributes) {
  if (attributes.empty())
    return;
  for (StringAttr clause : op.getAttributeNames()) {
    Attribute value = attributes.erase(clause);
    if (!value)
      continue;
    std::string name = clause.str();
    do
      name.insert(0, "discardable.");
    while (attributes.get(name));
    attributes.append(name, value);
  }
}

void shapecalc::warnOfClauseNames(const OperationState &state) {
  constexpr StringRef imageClauses[] = {
      "window",        "strides",    "padding",        "dilations",
      "rounding",      "groups",     "output_padding", "output_size",
      "kernel_layout", "out_layout", "out_dtype"};
  for (NamedAttribute attribute : state.attributes) {
    StringRef name = attribute.getName();
    if (llvm::is_contained(state.name.getAttributeNames(), name))
      emitWarning(state.location)
          << "the attribute '" << name
          << "' has no effect unless it is written as a clause; it is kept as "
             "'discardable."
          << name << "'";
    else if (state.name.hasTrait<detail::WorksOnImages>() &&
             llvm::is_contained(imageClauses, name))
      emitWarning(state.location)
          << "'" << state.name << "' has no clause '" << name
          << "', so the attribute has no effect";
  }
}

LogicalResult shapecalc::refuseUnknownProperties(Attribute properties,
                                                 ArrayRef<StringRef> known,
                                                 ErrorEmitter emitError) {
  auto dictionary = dyn_cast<DictionaryAttr>(properties);
  if (!dictionary)
    return success();
  // The C API passes a dialect's attributes, such as `host.note`, here too.
  for (NamedAttribute attribute : dictionary)
    if (StringRef name = attribute.getName();
        !name.contains('.') && !llvm::is_contained(known, name))
      return emitError() << "has no attribute '" << name << "'";
  return success();
}

LogicalResult shapecalc::reportMissingClause(Operation *op, StringRef name) {
  return op->emitOpError(Condition{
      Label::ClauseMissing, false, {("the clause '" + name + "'").str()}}
                             .str());
}
