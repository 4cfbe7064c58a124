//===- Casts.cpp - Ops that change the element type -----------------------===//

#include "Contents.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static void convertContents(Node &node, const Facts &input, Facts &result) {
  if (!input.elements.empty() &&
      computeElements(result, [&](const Position &position) {
        return getElement(input, position).convert(node, result.type);
      }))
    return;
  // Keep the bounds of a narrow type, such as 0 to 255, across a widening cast.
  bool widens = isInteger(result.type) && !isFloat(input.type) &&
                getBitWidth(input.type) < 32;
  if (hasContents(input) || widens)
    combineRanges(result, &input, [&](ArrayRef<ElementRange> ranges) {
      return convertRange(node, ranges[0], result.type);
    });
}

static void castTo(Node &node, ElementType type) {
  const Facts &input = node.getInput(0);
  if (type == input.type && type != ElementType::Unknown) {
    node.setOutput(0, input);
    return;
  }
  convertContents(node, input,
                  node.setOutput(0, Facts(input.shape, type, input.origin)));
}

/// In opset 1, `to` is a string.
static void castByName(Node &node) {
  castTo(node, llvm::StringSwitch<ElementType>(node.getString("to", ""))
                   .Case("FLOAT", ElementType::F32)
                   .Case("UINT8", ElementType::U8)
                   .Case("INT8", ElementType::I8)
                   .Case("UINT16", ElementType::U16)
                   .Case("INT16", ElementType::I16)
                   .Case("INT32", ElementType::I32)
                   .Case("INT64", ElementType::I64)
                   .Case("BOOL", ElementType::Bool)
                   .Case("FLOAT16", ElementType::F16)
                   .Case("DOUBLE", ElementType::F64)
                   .Case("UINT32", ElementType::U32)
                   .Case("UINT64", ElementType::U64)
                   .Default(ElementType::Unknown));
}

static void castByNumber(Node &node) {
  castTo(node, getElementTypeByNumber(node.getRequiredInt("to")));
}

static void castLike(Node &node) { castTo(node, node.getType(1)); }

static void bitCast(Node &node) {
  ElementType from = node.getType(0),
              to = getElementTypeByNumber(node.getRequiredInt("to"));
  auto getStoredWidth = [](ElementType type) {
    return type == ElementType::Bool ? 8 : getBitWidth(type);
  };
  if (from != ElementType::Unknown && to != ElementType::Unknown)
    node.require(getStoredWidth(from) == getStoredWidth(to),
                 "{0} and {1} differ in width", getElementTypeName(from),
                 getElementTypeName(to));
  node.setOutput(0, node.getShape(0), to);
}

namespace mlir::shapecalc::onnx {
void addCastRules(RuleTable &table) {
  table.add("Cast", 1, castByName);
  table.add("Cast", 6, castByNumber);
  table.add("CastLike", 15, castLike);
  table.add("BitCast", 26, bitCast);
}
} // namespace mlir::shapecalc::onnx
