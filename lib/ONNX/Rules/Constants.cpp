//===- Constants.cpp - Constant and Identity ------------------------------===//

#include "shapecalc/ONNX/Rules/Node.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static Facts getIntegerList(ArrayRef<int64_t> values) {
  Facts list({int64_t(values.size())}, ElementType::I64);
  if (list.countIfSmall())
    for (Dim value : values)
      list.elements.emplace_back(value);
  else
    list.setRange(ElementRange::reaching(Dim(*llvm::min_element(values)),
                                         Dim(*llvm::max_element(values))));
  return list;
}

static Facts getFloatList(Node &node, StringRef name) {
  Facts list({node.getListLength(name)}, ElementType::F32);
  if (list.countIfSmall())
    for (float value : node.getFloats(name).value_or(ArrayRef<float>()))
      list.elements.push_back(Number::getFloat(value, list.type));
  return list;
}

static std::optional<Facts> getValue(Node &node) {
  for (StringRef name : {"value", "sparse_value"})
    if (node.hasAttribute(name))
      return node.getTensor(name);
  if (std::optional<int64_t> integer = node.getInt("value_int"))
    return Facts::ofSize(*integer);
  if (std::optional<ArrayRef<int64_t>> integers = node.getInts("value_ints"))
    return getIntegerList(*integers);
  if (std::optional<double> real = node.getFloat("value_float")) {
    Facts scalar(Shape(), ElementType::F32);
    scalar.elements = {Number::getFloat(*real, scalar.type)};
    return scalar;
  }
  if (node.hasAttribute("value_floats"))
    return getFloatList(node, "value_floats");
  if (node.hasAttribute("value_string"))
    return Facts(Shape(), ElementType::String);
  if (node.hasAttribute("value_strings"))
    return Facts({node.getListLength("value_strings")}, ElementType::String);
  return std::nullopt;
}

static void constant(Node &node) {
  std::optional<Facts> value = getValue(node);
  if (node.require(value.has_value(), "needs a value"))
    node.setOutput(0, std::move(*value)).origin = Origin::Constants;
}

static void identity(Node &node) { node.setOutput(0, node.getInput(0)); }

namespace mlir::shapecalc::onnx {
void addConstantRules(RuleTable &table) {
  table.add("Constant", 1, constant);
  table.add("Identity", 1, identity);
}
} // namespace mlir::shapecalc::onnx
