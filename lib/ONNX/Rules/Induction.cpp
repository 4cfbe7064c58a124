//===- Induction.cpp - Closed forms of loop-carried values ----------------===//

#include "Induction.h"
#include "shapecalc/Symbolic/Substitution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

bool onnx::dependsOn(Dim dim, Dim counter) {
  return dim.isSymbolic() && dim.isOpaque() &&
         llvm::any_of(getSymbols(dim),
                      [&](Dim symbol) { return symbol.is(counter); });
}

Dim CarriedValue::revise(Dim start, Dim guessed, Dim next) const {
  auto inRound = [&](Dim dim, Dim round) {
    return Substitution(counter, round)(dim);
  };
  // Step a linear guess by adding. Substituting would give `(i + 1) * M`, which
  // the normal form doesn't equate with `i * M + M`.
  Dim step = inRound(guessed, 1) - start;
  if (guessed.isUnknown() || next.is(guessed.is(start + counter * step)
                                         ? guessed + step
                                         : inRound(guessed, counter + 1)))
    return guessed;
  Dim weaker = Dim::unknown();
  if (guessed.is(start) && revisions < 2)
    weaker = start + counter * (inRound(next, 0) - start);
  else if (revisions < 3 && !dependsOn(next, counter))
    weaker = select(counter == 0, start, next);
  // Returning the same guess would look like a confirmation.
  return weaker.is(guessed) ? Dim::unknown() : weaker;
}

Facts CarriedValue::reviseTensor(const Facts &next) const {
  Facts revised(Shape::unranked(), guess.type, guess.origin);
  if (next.origin != guess.origin)
    revised.origin = std::max(guess.origin, next.origin) >= Origin::Input
                         ? Origin::Data
                         : Origin::Sizes;
  if (!guess.shape.hasRank() || !next.shape.hasRank() ||
      guess.shape.size() != next.shape.size())
    return revised;
  revised.shape = guess.shape;
  for (auto [start, extent, found] :
       llvm::zip_equal(first.shape, revised.shape, next.shape))
    extent = revise(start, extent, found);
  if (!revised.shape.is(first.shape) || !next.shape.is(first.shape) ||
      guess.elements.size() != next.elements.size())
    return revised;
  for (auto [start, guessed, found] :
       llvm::zip(first.elements, guess.elements, next.elements))
    revised.elements.push_back(guessed.getConstant() && guessed.is(found)
                                   ? guessed
                                   : revise(start.getInteger(),
                                            guessed.getInteger(),
                                            found.getInteger()));
  return revised;
}

/// The items keep only the extents that all of them share in all iterations.
Facts CarriedValue::reviseContainer(const Facts &next) const {
  Facts item = next.getAnyItem();
  if (!guess.length.is(0))
    item = Facts::choose(Predicate::unknown(), guess.getAnyItem(), item);
  if (item.isTensor())
    item =
        Facts(item.shape.hasRank() ? item.shape : Shape::unranked(), item.type);
  else
    item = Facts();
  for (Dim &extent : item.shape)
    extent = dependsOn(extent, counter) ? Dim::unknown() : extent;
  Facts revised = Facts::ofSequence(
      revise(first.length, guess.length, next.length), std::move(item));
  revised.kind = guess.kind;
  return revised;
}

bool CarriedValue::check(const Facts &next) {
  if (guess.isSameAs(first) && next.isSameAs(first))
    return true;
  Facts revised;
  if (guess.kind == next.kind && guess.kind != Facts::Kind::Other)
    revised = guess.isTensor() ? reviseTensor(next) : reviseContainer(next);
  if (revised.isSameAs(guess))
    return true;
  guess = std::move(revised);
  ++revisions;
  return false;
}

bool CarriedValue::isVague() const {
  auto isKnown = [](const Facts &facts) {
    return facts.shape.hasRank() &&
           llvm::none_of(facts.shape, std::mem_fn(&Dim::isUnknown));
  };
  if (!guess.isTensor())
    return guess.length.isUnknown() || !isKnown(guess.getAnyItem());
  bool losesIntegers =
      isInteger(first.type) && !first.elements.empty() &&
      guess.origin < Origin::Input &&
      (guess.elements.empty() ||
       !llvm::all_of(guess.elements, std::mem_fn(&Number::isKnown)));
  return !isKnown(guess) || losesIntegers;
}

Facts CarriedValue::getFinal(const Facts &next, Dim trips) const {
  Substitution atEnd(counter, trips), inLastRound(counter, trips - 1);
  Facts result = guess;
  result.length = atEnd(guess.length);
  for (Number &element : result.elements)
    if (dependsOn(element.getInteger(), counter))
      element = atEnd(element.getInteger());
  if (!result.isSameAs(guess))
    result.origin = std::max(result.origin, Origin::Sizes);
  for (auto [axis, extent] : llvm::enumerate(result.shape)) {
    if (!extent.isUnknown())
      extent = atEnd(extent);
    else if (next.shape.size() == result.shape.size())
      extent =
          select(trips >= 1, inLastRound(next.shape[axis]), first.shape[axis]);
  }
  return result;
}
