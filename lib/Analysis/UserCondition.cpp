//===- UserCondition.cpp - A condition that a user puts on the sizes ------===//

#include "shapecalc/Analysis/UserCondition.h"
#include "Interpreter.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

std::string shapecalc::describeFreeSizes(ArrayRef<InputSize> inputs) {
  llvm::SetVector<StringRef> names;
  for (const InputSize &input : inputs)
    if (input.size.isSymbolic() && !input.size.isOpaque())
      names.insert(input.size.getName());
  return names.empty() ? "no input size is free"
                       : "the free sizes are " + llvm::join(names, ", ");
}

llvm::Expected<UserCondition>
UserCondition::parse(StringRef text, ArrayRef<InputSize> inputs,
                     const llvm::StringMap<int64_t> &values) {
  llvm::StringMap<Dim> sizes;
  for (const InputSize &input : inputs)
    if (!input.size.isOpaque())
      sizes.try_emplace(input.size.isConstant() ? StringRef(input.name)
                                                : input.size.getName(),
                        input.size);
  for (const auto &[name, value] : values)
    sizes.try_emplace(name, value);

  bool hasUnknownName = false;
  auto lookUp = [&](StringRef name) {
    auto found = sizes.find(name);
    hasUnknownName = found == sizes.end();
    return hasUnknownName ? std::nullopt : std::optional(found->second);
  };
  SmallVector<Dim> divisors;
  llvm::Expected<Predicate> predicate = parsePredicate(
      text, lookUp, [&](Dim divisor) { divisors.push_back(divisor); });
  if (!predicate)
    return llvm::createStringError(
        llvm::toString(predicate.takeError()) +
        (hasUnknownName ? "; " + describeFreeSizes(inputs) : ""));
  if (!predicate->isPrintable())
    return llvm::createStringError(
        "the condition or its numbers are too large");
  return UserCondition{*predicate, std::move(divisors)};
}

Predicate UserCondition::getGuarded() const {
  SmallVector<Predicate> parts;
  for (Dim divisor : divisors)
    parts.push_back(divisor != 0);
  parts.push_back(predicate);
  return Predicate::all(parts);
}

void shapecalc::detail::Interpreter::requireUserCondition() {
  if (options.condition.empty())
    return;
  std::optional<UserCondition> parsed = llvm::expectedToOptional(
      UserCondition::parse(options.condition, inputs, options.values));
  if (!parsed)
    return;
  userCondition = parsed->getGuarded();
  Call(*this, function)
      .require(userCondition, Label::Assumed, options.condition,
               "it is given as an option");
}
