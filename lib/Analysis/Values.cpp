//===- Values.cpp - What a sweep knows of each value ----------------------===//

#include "Interpreter.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

Dim Interpreter::createOpaque(Interval bounds) {
  ++opaqueCount;
  return symbols.createOpaque(bounds);
}

/// Gives each unknown size a symbol, so that it is at least equal to itself.
const Facts *Interpreter::complete(Facts &&facts, Type type) {
  auto completeShape = [&](Shape &shape) {
    for (Dim &extent : shape)
      if (!extent.isConstant() && !extent.isSymbolic())
        extent = createOpaque();
  };
  completeShape(facts.shape);
  if (facts.length.isUnknown())
    facts.length = createOpaque(
        {0, facts.kind == Facts::Kind::Optional ? 1 : Interval::noUpper});
  hasCases |= !facts.cases.empty();
  if (isSizeType(type)) {
    facts.shape = Shape();
    facts.elements.resize(1);
    if (!facts.elements[0].isKnown()) {
      ElementRange range = facts.getRange();
      facts.elements[0] =
          createOpaque({range.least.getInteger().getBounds().lower,
                        range.greatest.getInteger().getBounds().upper});
    }
    facts.ranges.clear();
  }
  return table.intern(std::move(facts));
}

const Facts *Interpreter::complete(const Shape &shape, Type type,
                                   Origin origin) {
  auto [elements, isNew] = elementTypes.try_emplace(getElementsOrSelf(type));
  if (isNew)
    elements->second = convertElementType(elements->first);
  return complete(Facts(shape, elements->second, origin), type);
}

const Facts *Interpreter::getUnknown(Type type) {
  if (const Facts *known = factsOfTypes.lookup(type))
    return known;
  size_t opaqueBefore = opaqueCount;
  const Facts *facts = complete(getTypeFacts(type), type);
  if (opaqueCount == opaqueBefore)
    factsOfTypes[type] = facts;
  return facts;
}

/// A value that no op has set is a constant, or else has what its type says.
const Facts *Interpreter::lookUp(Value value) {
  const Facts *&facts = (*frame)[value];
  if (facts)
    return facts;
  TypedAttr constant;
  if (!matchPattern(value, m_Constant(&constant)))
    return facts = getUnknown(value.getType());
  Facts own = getConstantFacts(constant);
  // The attribute of an op such as `tosa.const` need not have the op's type.
  if (constant.getType() != value.getType() &&
      isa<ShapedType>(value.getType()) &&
      !own.shape.is(getTypeShape(value.getType())))
    return facts = getUnknown(value.getType());
  return facts = complete(std::move(own), value.getType());
}

const Facts *Interpreter::getFacts(Value value) {
  const Facts *summary = summaries.lookup(value);
  return summary ? summary : lookUp(value);
}

static Dim getScalar(const Facts *facts) {
  return facts->elements.size() == 1 ? facts->elements[0].getInteger()
                                     : Dim::unknown();
}

Dim Interpreter::getSize(Value size) {
  if (!size.getType().isIntOrIndex())
    return Dim::unknown();
  // As a signed integer of one bit, true is -1.
  Dim scalar = getScalar(lookUp(size));
  return size.getType().isInteger(1) ? -scalar : scalar;
}

Predicate Interpreter::getTruth(Value condition) {
  return getScalar(lookUp(condition)) != 0;
}

const Facts *Interpreter::join(ArrayRef<Incoming> incoming, Type type) {
  if (incoming.empty())
    return getUnknown(type);
  const Facts *joined = incoming.back().second;
  for (auto [from, facts] : llvm::reverse(incoming.drop_back())) {
    if (facts == joined || facts == pending)
      continue;
    Predicate isThis = from.isCertain ? from.taken : Predicate::unknown();
    joined = joined == pending
                 ? facts
                 : complete(Facts::choose(isThis, *facts, *joined), type);
  }
  return joined;
}
