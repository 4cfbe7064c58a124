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
  if (failed(reader.readAttribute(stored)) ||
      failed(refuseClausesAmongAttributes(state, emitError)))
    return failure();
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

LogicalResult
shapecalc::refuseClausesAmongAttributes(const OperationState &state,
                                        ErrorEmitter emitError) {
  for (NamedAttribute attribute : state.attributes)
    if (llvm::is_contained(state.name.getAttributeNames(), attribute.getName()))
      return emitError() << "has '" << attribute.getName().strref()
                         << "' among its attributes; write it as a clause";
  return success();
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

LogicalResult shapecalc::refuseClausesOfOtherOps(Operation *op) {
  if (!op->hasTrait<detail::WorksOnImages>())
    return success();
  for (StringRef name : {"window", "strides", "padding", "dilations",
                         "rounding", "groups", "output_padding", "output_size",
                         "kernel_layout", "out_layout", "out_dtype"})
    if (op->getDiscardableAttr(name))
      return op->emitOpError("has no clause '")
             << name << "', and would ignore the attribute ["
             << getLabelName(Label::Form) << "]";
  return success();
}

LogicalResult shapecalc::reportMissingClause(Operation *op, StringRef name) {
  return op->emitOpError(Condition{
      Label::ClauseMissing, false, {("the clause '" + name + "'").str()}}
                             .str());
}
