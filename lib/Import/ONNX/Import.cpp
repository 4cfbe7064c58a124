//===- Import.cpp - ONNX models as IR -------------------------------------===//

#include "shapecalc/Import/ONNX/Import.h"
#include "Graph.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"

#include <onnx/onnx_pb.h>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

/// The opsets whose specification the importer follows.
static constexpr int64_t oldestOpset = 11, newestOpset = 23;

namespace {
struct Input {
  StringRef name;
  TensorType type;
  /// The entries of a `ShapeAttr`.
  SmallVector<Attribute> sizes;
};
} // namespace

static FailureOr<int64_t> findOpset(const onnx::ModelProto &model,
                                    Location file) {
  if (model.opset_import().empty())
    return emitError(file)
           << "not an ONNX model, or a truncated one: it names no opset";
  for (const onnx::OperatorSetIdProto &opset : model.opset_import()) {
    if (!opset.domain().empty() && opset.domain() != "ai.onnx")
      continue;
    if (opset.version() < oldestOpset || opset.version() > newestOpset)
      emitWarning(file) << "the model has opset " << opset.version()
                        << ", but only " << oldestOpset << " to " << newestOpset
                        << " are known; some ops may differ";
    return opset.version();
  }
  return newestOpset;
}

/// The inputs that have no initializer.
static FailureOr<SmallVector<Input>> readInputs(const onnx::GraphProto &graph,
                                                Location file) {
  llvm::StringSet<> weights;
  for (const onnx::TensorProto &tensor : graph.initializer())
    weights.insert(tensor.name());
  for (const onnx::SparseTensorProto &tensor : graph.sparse_initializer())
    weights.insert(tensor.values().name());

  Builder builder(file.getContext());
  SmallVector<Input> inputs;
  for (const onnx::ValueInfoProto &info : graph.input()) {
    if (weights.contains(info.name()))
      continue;
    Input input = {info.name(), getDeclaredType(info, file.getContext()), {}};
    for (const auto &dim : info.type().tensor_type().shape().dim()) {
      Attribute &size = input.sizes.emplace_back();
      if (dim.has_dim_value() && dim.dim_value() >= 0)
        size = builder.getIndexAttr(dim.dim_value());
      else if (!dim.dim_param().empty() && dim.dim_param() != "?")
        size = builder.getStringAttr(dim.dim_param());
    }
    if (input.sizes.size() > maxRank)
      return emitError(file) << "the input " << quote(input.name)
                             << " has more than " << maxRank << " axes";
    inputs.push_back(std::move(input));
  }
  return inputs;
}

/// Applies one `[INPUT:]AXIS=NAME`. The input's name may have `:` and `=`.
static LogicalResult freeSize(StringRef entry, MutableArrayRef<Input> inputs,
                              Location file) {
  auto refuse = [&] {
    return emitError(file) << "cannot free " << quote(entry) << ": ";
  };
  auto [place, name] = entry.rsplit('=');
  auto [inputName, axisText] = place.rsplit(':');
  if (!place.contains(':'))
    std::swap(inputName, axisText);
  name = name.trim();
  int64_t axis;
  if (name.empty() || llvm::all_of(name, llvm::isDigit) ||
      axisText.trim().getAsInteger(10, axis))
    return refuse() << "expected [INPUT:]AXIS=NAME, as in 'image:2=H'";

  Input *input = llvm::find_if(inputs, [wanted = inputName](Input &input) {
    return wanted.empty() || input.name == wanted;
  });
  if (input == inputs.end()) {
    InFlightDiagnostic error = refuse() << "no such input; the model has ";
    llvm::interleaveComma(inputs, error,
                          [&](Input &other) { error << quote(other.name); });
    return error << (inputs.empty() ? "none" : "");
  }
  auto rank = int64_t(input->sizes.size());
  if (axis < -rank || axis >= rank)
    return refuse() << quote(input->name) << " has the shape "
                    << getTypeShape(input->type).str();
  axis += axis < 0 ? rank : 0;
  input->sizes[axis] = StringAttr::get(file.getContext(), name);
  auto shape = llvm::to_vector(input->type.getShape());
  shape[axis] = ShapedType::kDynamic;
  input->type = input->type.clone(shape);
  return success();
}

/// A function that has these arguments, and as yet no ops and no results.
static func::FuncOp createFunction(ModuleOp module, ArrayRef<Input> inputs) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto types = llvm::map_to_vector(
      inputs, [](const Input &input) -> Type { return input.type; });
  auto function = func::FuncOp::create(builder, module.getLoc(), "main",
                                       builder.getFunctionType(types, {}));
  SmallVector<DictionaryAttr> attributes;
  for (auto [input, argument] :
       llvm::zip_equal(inputs, function.addEntryBlock()->getArguments())) {
    argument.setLoc(NameLoc::get(builder.getStringAttr(input.name)));
    NamedAttrList list;
    if (llvm::any_of(input.sizes, llvm::IsaAndPresentPred<StringAttr>))
      list.set(shapeNamesAttrName,
               ShapeAttr::get(builder.getContext(), input.sizes));
    attributes.push_back(list.getDictionary(builder.getContext()));
  }
  function.setAllArgAttrs(attributes);
  return function;
}

OwningOpRef<ModuleOp> shapecalc::importONNX(llvm::MemoryBufferRef buffer,
                                            MLIRContext *context,
                                            const ONNXImportOptions &options) {
  context->loadDialect<ShapecalcDialect, func::FuncDialect, scf::SCFDialect>();
  Location file =
      FileLineColLoc::get(context, buffer.getBufferIdentifier(), 0, 0);
  onnx::ModelProto model;
  if (llvm::Error error = parseModel(buffer.getBuffer(), model)) {
    emitError(file) << llvm::toString(std::move(error));
    return nullptr;
  }
  FailureOr<int64_t> opset = findOpset(model, file);
  if (failed(opset))
    return nullptr;
  FailureOr<SmallVector<Input>> inputs = readInputs(model.graph(), file);
  if (failed(inputs))
    return nullptr;
  if (!options.freeSizes.empty())
    for (StringRef entry : llvm::split(options.freeSizes, ','))
      if (failed(freeSize(entry.trim(), *inputs, file)))
        return nullptr;

  OwningOpRef<ModuleOp> module = ModuleOp::create(file);
  func::FuncOp function = createFunction(*module, *inputs);
  auto names = llvm::map_to_vector(
      *inputs, [](const Input &input) { return input.name; });
  if (failed(GraphImporter(file, *opset)
                 .import(model.graph(), function.front(), names)))
    return nullptr;
  function.setType(
      FunctionType::get(context, function.getArgumentTypes(),
                        function.front().getTerminator()->getOperandTypes()));
  if (failed(verify(*module)))
    return nullptr;
  return module;
}
