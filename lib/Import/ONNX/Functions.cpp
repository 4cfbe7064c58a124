//===- Functions.cpp - The functions that a model defines -----------------===//
//
// An ONNX function has no types, and its nodes may refer to the attributes of
// the call. So there is one `func.func` for each list of attributes and operand
// types that it is called with.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc::onnx;

/// Returns null after an error.
func::FuncOp Importer::copyFunction(Function &function,
                                    const Environment &environment,
                                    TypeRange types) {
  const FunctionMessage &message = function.message;
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  copiedNodes += message.body.nodes.size() + 1;
  if (function.isActive)
    (void)refuse("the function " + quote(message.name) + " calls itself");
  else if (nesting > maxNesting)
    (void)refuse("calls nest deeper than the limit of " + Twine(maxNesting));
  else if (copiedNodes > maxCopiedNodes)
    (void)refuse("the nodes of all calls are past the limit of " +
                 Twine(maxCopiedNodes));
  if (!error.empty())
    return nullptr;
  llvm::SaveAndRestore enter(function.isActive, true);

  std::string name = message.name.str();
  while (name.empty() || !functionNames.insert(name).second)
    name =
        (message.name + "_" + Twine(functionNames.size() + name.size())).str();
  auto copy =
      func::FuncOp::create(file, name, builder.getFunctionType(types, {}));
  copy.setPrivate();
  module->push_back(copy);
  Scope scope(message.body, environment, *copy.addEntryBlock());
  for (auto [input, argument] :
       llvm::zip_equal(message.inputs, copy.getArguments())) {
    argument.setLoc(locate(input));
    if (failed(define(input, argument, scope)))
      return nullptr;
  }
  SmallVector<Value> outputs;
  if (failed(importNodes(scope)) ||
      failed(useOutputs(message.outputs, scope, outputs))) {
    // Sorting the caller's nodes can't define a name inside the callee.
    missingName = "";
    return nullptr;
  }
  scope.block.push_back(func::ReturnOp::create(builder, file, outputs));
  copy.setType(builder.getFunctionType(types, ValueRange(outputs).getTypes()));
  return copy;
}

/// Returns null after an error.
Operation *Importer::createCall(const NodeMessage &node, Function &function,
                                ArrayRef<Value> inputs, Scope &scope) {
  const FunctionMessage &message = function.message;
  if (inputs.size() > message.inputs.size()) {
    (void)refuse("a call of " + quote(message.name) + " has " +
                 Twine(inputs.size()) + " inputs, but the function has " +
                 Twine(message.inputs.size()));
    return nullptr;
  }
  SmallVector<Value> operands(inputs);
  while (operands.size() < message.inputs.size())
    operands.push_back(*use("", scope));

  std::string key;
  llvm::raw_string_ostream os(key);
  for (Value operand : operands)
    os << operand.getType().getAsOpaquePointer() << ',';
  Environment environment = {message.opsets, {}};
  for (const AttributeMessage &attribute : readAttributes(node, scope)) {
    environment.attributes[attribute.name] = attribute;
    for (StringRef part : {attribute.name, attribute.bytes})
      os << part.size() << ':' << part;
  }
  func::FuncOp callee = function.copies.lookup(key);
  if (!callee) {
    for (Bytes bytes : message.defaultAttributes) {
      AttributeMessage attribute = reader.readAttribute(bytes);
      environment.attributes.try_emplace(attribute.name, attribute);
    }
    callee = copyFunction(function, environment, TypeRange(operands));
    if (!callee)
      return nullptr;
    function.copies[key] = callee;
  }
  auto call = func::CallOp::create(
      builder, locateOutputs(node, callee.getNumResults()), callee, operands);
  call->setAttr(ONNXDialect::displayNameAttrName,
                builder.getStringAttr(node.opType));
  return call;
}
