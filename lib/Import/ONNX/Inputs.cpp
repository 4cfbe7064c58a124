//===- Inputs.cpp - Declared types, and the arguments of main -------------===//

#include "Importer.h"
#include "SizeNames.h"
#include "shapecalc/Dialect/IR/Attributes.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

Importer::DeclaredType Importer::readType(Bytes message, unsigned depth) {
  DeclaredType declared = {unknownType, {}};
  if (depth > maxNesting) {
    (void)refuse("types nest deeper than the limit of " + Twine(maxNesting));
    return declared;
  }
  auto readTensorType = [&](Bytes tensor) -> Type {
    Type elements = getElementType(
        getElementTypeByNumber(
            reader.findField(tensor, wire::type::ElemType).integer),
        builder.getContext());
    Field shape = reader.findField(tensor, wire::type::Shape);
    if (!shape.hasLength)
      return UnrankedTensorType::get(elements);
    SmallVector<int64_t> extents;
    declared.names.clear();
    reader.forEachField(shape.bytes, [&](const Field &dim) {
      if (dim.number != wire::shape::Dim)
        return;
      Field value = reader.findField(dim.bytes, wire::shape::DimValue);
      StringRef name = reader.findField(dim.bytes, wire::shape::DimParam).bytes;
      bool isFixed = value.number && value.integer >= 0;
      extents.push_back(isFixed ? value.integer : ShapedType::kDynamic);
      declared.names.push_back(isFixed || isPlaceholder(name) ? "" : name);
    });
    return RankedTensorType::get(extents, elements);
  };
  auto readItemType = [&](Bytes container) {
    return readType(reader.findField(container, wire::type::ElemType).bytes,
                    depth + 1)
        .type;
  };
  reader.forEachField(message, [&](const Field &field) {
    if (field.number == wire::type::Tensor ||
        field.number == wire::type::SparseTensor) {
      declared.type = readTensorType(field.bytes);
    } else if (field.number == wire::type::Sequence) {
      declared = {builder.getType<SequenceType>(readItemType(field.bytes)), {}};
    } else if (field.number == wire::type::Optional) {
      declared = {builder.getType<OptionalType>(readItemType(field.bytes)), {}};
    } else if (field.number == wire::type::Map ||
               field.number == wire::type::Opaque) {
      declared = {builder.getType<OtherType>(), {}};
    }
  });
  return declared;
}

/// From version 4 of the format on, an input that has an initializer can be
/// given another value. If that value may have another shape, or is a scalar
/// that can be bound, the input is an argument and its initializer is dropped.
/// Otherwise it stays a weight, and is added to `replaceable`.
SmallVector<Importer::Input>
Importer::readInputs(const GraphMessage &graph, int64_t irVersion,
                     std::vector<StoredTensor> &initializers,
                     llvm::StringSet<> &replaceable) {
  constexpr int64_t firstVersionWithDefaults = 4;
  llvm::StringMap<StoredTensor *> defaults;
  SmallVector<ValueInfoMessage> infos;
  for (Bytes message : graph.inputs)
    defaults[infos.emplace_back(reader.readValueInfo(message)).name] = nullptr;
  for (StoredTensor &tensor : initializers)
    if (auto found = defaults.find(tensor.name); found != defaults.end())
      found->second = &tensor;

  SmallVector<Input> inputs;
  for (const ValueInfoMessage &info : infos) {
    StoredTensor *stored = std::exchange(defaults[info.name], nullptr);
    if (stored && irVersion < firstVersionWithDefaults)
      continue;
    Input input = {info.name, readType(info.type), std::nullopt};
    if (input.declared.names.size() > maxRank)
      (void)refuse("the input " + quote(info.name) + " has more than " +
                   Twine(maxRank) + " axes");
    if (stored && input.declared.type == stored->type) {
      auto dense = dyn_cast_if_present<DenseIntElementsAttr>(stored->value);
      if (dense && dense.size() == 1)
        input.defaultValue =
            getConstantFacts(dense).elements[0].getInteger().asConstant();
      if (!input.defaultValue) {
        replaceable.insert(info.name);
        continue;
      }
    }
    if (stored)
      stored->type = nullptr;
    inputs.push_back(std::move(input));
  }
  llvm::erase_if(initializers,
                 [](const StoredTensor &tensor) { return !tensor.type; });
  return inputs;
}

/// Applies one `[INPUT:]AXIS=NAME`. The input's name may have `:` and `=`.
LogicalResult Importer::freeSize(const Assignment &entry,
                                 MutableArrayRef<Input> inputs) {
  std::string problem = "cannot free " + quote(entry.whole) + ": ";
  auto [inputName, axisText] = entry.left.rsplit(':');
  if (!entry.left.contains(':'))
    std::swap(inputName, axisText);
  StringRef name = builder.getStringAttr(unquote(entry.right));
  int64_t axis;
  if (name.empty() || llvm::all_of(name, llvm::isDigit) ||
      axisText.trim().getAsInteger(10, axis))
    return refuse(problem + "expected [INPUT:]AXIS=NAME, as in 'image:2=H'");

  std::string wanted = unquote(inputName);
  Input *input = llvm::find_if(inputs, [&](Input &input) {
    return wanted.empty() || input.name == wanted;
  });
  if (input == inputs.end()) {
    auto names =
        llvm::map_range(inputs, [](Input &other) { return quote(other.name); });
    return refuse(problem + "no such input; the model has " +
                  (inputs.empty() ? "none" : llvm::join(names, ", ")));
  }
  auto &[type, names] = input->declared;
  auto rank = int64_t(names.size());
  if (axis < -rank || axis >= rank)
    return refuse(problem + quote(input->name) + " has the shape " +
                  getTypeShape(type).str());
  axis += axis < 0 ? rank : 0;
  auto tensor = cast<RankedTensorType>(type);
  areStoredExtentsStale |= !tensor.isDynamicDim(axis);
  names[axis] = name;
  auto extents = llvm::to_vector(tensor.getShape());
  extents[axis] = ShapedType::kDynamic;
  type = tensor.clone(extents);
  input->defaultValue.reset();
  return success();
}

/// A function that has these arguments, and as yet no ops and no results.
func::FuncOp Importer::createMain(ArrayRef<Input> inputs) {
  llvm::StringSet<> plainNames;
  SmallVector<Type> types;
  for (const Input &input : inputs) {
    types.push_back(input.declared.type);
    plainNames.insert_range(input.declared.names);
  }
  auto main =
      func::FuncOp::create(file, "main", builder.getFunctionType(types, {}));
  module->push_back(main);
  functionNames.insert(main.getName());

  SmallVector<DictionaryAttr> attributes;
  for (auto [input, argument] :
       llvm::zip_equal(inputs, main.addEntryBlock()->getArguments())) {
    argument.setLoc(locate(input.name));
    SmallVector<Attribute> sizes, formulas;
    bool hasFormula = false;
    for (auto [name, extent] :
         llvm::zip(input.declared.names, getTypeShape(input.declared.type))) {
      Attribute &size = sizes.emplace_back();
      if (extent.isConstant())
        size = builder.getIndexAttr(extent.getConstant());
      else if (!name.empty())
        size = builder.getStringAttr(name);
      std::string formula = translateFormula(name, plainNames);
      formulas.push_back(builder.getStringAttr(formula));
      hasFormula |= !formula.empty();
    }
    NamedAttrList list;
    if (llvm::any_of(sizes, llvm::IsaAndPresentPred<StringAttr>))
      list.set(shapeNamesAttrName, ShapeAttr::get(builder.getContext(), sizes));
    if (hasFormula)
      list.set(ONNXDialect::formulasAttrName, builder.getArrayAttr(formulas));
    if (input.defaultValue)
      list.set(ONNXDialect::defaultAttrName,
               builder.getI64IntegerAttr(*input.defaultValue));
    attributes.push_back(list.getDictionary(builder.getContext()));
  }
  main.setAllArgAttrs(attributes);
  return main;
}
