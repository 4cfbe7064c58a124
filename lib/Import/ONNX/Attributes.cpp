//===- Attributes.cpp - The attributes of nodes ---------------------------===//

#include "Importer.h"
#include "SizeNames.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

/// A reference to an attribute of the enclosing function is replaced by that,
/// or dropped if the call has none. The order is that of a node's regions.
SmallVector<AttributeMessage> Importer::readAttributes(const NodeMessage &node,
                                                       const Scope &scope) {
  SmallVector<AttributeMessage> attributes;
  for (Bytes message : node.attributes) {
    AttributeMessage attribute = reader.readAttribute(message);
    if (attribute.reference.empty()) {
      attributes.push_back(attribute);
      continue;
    }
    auto given = scope.environment.attributes.find(attribute.reference);
    if (given != scope.environment.attributes.end())
      attributes.emplace_back(given->second).name = attribute.name;
  }
  llvm::erase_if(attributes, [](const AttributeMessage &attribute) {
    return attribute.name.empty();
  });
  llvm::sort(attributes, [](const auto &lhs, const auto &rhs) {
    return lhs.name > rhs.name;
  });
  for (auto [first, second] :
       llvm::zip(attributes, llvm::drop_begin(attributes, !attributes.empty())))
    if (first.name == second.name)
      (void)refuse("a " + quote(node.opType) + " node has the attribute " +
                   quote(first.name) + " twice");
  return attributes;
}

static float readFloat(const char *bytes) {
  return llvm::bit_cast<float>(llvm::support::endian::read32le(bytes));
}

Attribute Importer::convertList(const AttributeMessage &attribute) {
  SmallVector<int64_t> integers;
  SmallVector<float> floats;
  SmallVector<StringRef> strings;
  int64_t length = 0;
  reader.forEachField(attribute.bytes, [&](const Field &field) {
    if (field.number != attribute.kind)
      return;
    if (field.number == wire::attribute::Ints) {
      reader.forEachInteger(field,
                            [&](int64_t one) { integers.push_back(one); });
    } else if (field.number == wire::attribute::Strings) {
      if (++length <= maxFollowedElements)
        strings.push_back(field.bytes);
    } else {
      length += int64_t(field.bytes.size() / sizeof(float));
      for (StringRef rest = field.bytes;
           rest.size() >= sizeof(float) && length <= maxFollowedElements;
           rest = rest.drop_front(sizeof(float)))
        floats.push_back(readFloat(rest.data()));
    }
  });
  if (attribute.kind == wire::attribute::Ints)
    return builder.getDenseI64ArrayAttr(integers);
  bool hasFloats = attribute.kind == wire::attribute::Floats;
  if (length > maxFollowedElements)
    return TypeAttr::get(
        getTensorType(attribute.name, length,
                      hasFloats ? ElementType::F32 : ElementType::String));
  if (hasFloats)
    return builder.getDenseF32ArrayAttr(floats);
  return builder.getStrArrayAttr(strings);
}

/// Null for a kind that no op of the standard has, such as a list of graphs.
Attribute Importer::convertAttribute(const AttributeMessage &attribute) {
  StringRef bytes = attribute.value.bytes;
  switch (attribute.kind) {
  case wire::attribute::Int:
    return builder.getI64IntegerAttr(attribute.value.integer);
  case wire::attribute::Float:
    return builder.getF32FloatAttr(
        bytes.size() == sizeof(float) ? readFloat(bytes.data()) : 0);
  case wire::attribute::String:
    return builder.getStringAttr(bytes);
  case wire::attribute::Ints:
  case wire::attribute::Floats:
  case wire::attribute::Strings:
    return convertList(attribute);
  case wire::attribute::Tensor: {
    StoredTensor tensor = readTensor(bytes);
    return tensor.value ? tensor.value : TypeAttr::get(tensor.type);
  }
  case wire::attribute::SparseTensor:
    return TypeAttr::get(readSparseTensor(bytes).type);
  case wire::attribute::TypeProto:
    return TypeAttr::get(readType(bytes).type);
  default:
    return nullptr;
  }
}

/// Gives the results of a node without a rule the types that the file stores.
void Importer::useStoredTypes(const NodeMessage &node, Scope &scope,
                              bool keepsShapes, MutableArrayRef<Type> types,
                              NamedAttrList &attributes) {
  if (!scope.storedTypes) {
    scope.storedTypes.emplace();
    for (Bytes message : llvm::concat<const Bytes>(scope.graph.valueInfos,
                                                   scope.graph.outputs)) {
      ValueInfoMessage info = reader.readValueInfo(message);
      scope.storedTypes->try_emplace(info.name, info.type);
    }
  }
  SmallVector<Attribute> storedSizes;
  bool hasNames = false;
  for (auto [name, type] : llvm::zip_equal(node.outputs, types)) {
    DeclaredType stored = readType(scope.storedTypes->lookup(name));
    if (auto tensor = dyn_cast<RankedTensorType>(stored.type)) {
      if (!keepsShapes || tensor.getRank() > int64_t(maxRank))
        stored = {UnrankedTensorType::get(tensor.getElementType()), {}};
      else if (areStoredExtentsStale)
        stored.type = tensor.clone(
            SmallVector<int64_t>(tensor.getRank(), ShapedType::kDynamic));
    }
    if (!name.empty())
      type = stored.type;
    SmallVector<Attribute> sizes;
    for (StringRef size : stored.names) {
      std::string formula = translateFormula(size, {});
      sizes.push_back(builder.getStringAttr(formula.empty() ? size : formula));
      hasNames |= !size.empty();
    }
    storedSizes.push_back(builder.getArrayAttr(sizes));
  }
  if (hasNames)
    attributes.set(OperatorAttr::storedSizesName,
                   builder.getArrayAttr(storedSizes));
}
