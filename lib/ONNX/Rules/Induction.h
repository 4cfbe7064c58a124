//===- Induction.h - What a loop carries into each round ------------------===//
//
// The values that a loop carries are found by guessing and checking. The first
// guess is that nothing changes. A trial run of the body then shows what round
// `i` passes on, given the guess for round `i`. If that is the guess for round
// `i + 1`, the guess holds for all rounds, by induction. Each extent or element
// for which it is not gets the next weaker guess:
//
//   L                       it never changes
//   L + 2 * i               it changes by the same amount in each round
//   select(i == 0, L, M)    it changes in the first round only
//   unknown
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_ONNX_RULES_INDUCTION_H
#define SHAPECALC_LIB_ONNX_RULES_INDUCTION_H

#include "shapecalc/Rules/Facts.h"

namespace mlir::shapecalc::onnx {
bool dependsOn(Dim dim, Dim counter);

/// One value that a loop carries.
class CarriedValue {
public:
  /// `counter` numbers the rounds from 0.
  CarriedValue(const Facts &first, Dim counter)
      : first(first), guess(first), counter(counter) {}

  /// The value at the start of round `counter`.
  const Facts &getGuess() const { return guess; }

  /// Takes what the body has passed on, given the guess. Returns true if that
  /// confirms the guess, and otherwise weakens it.
  bool check(const Facts &next);

  /// Whether the guess has lost a part of the first value's shape.
  bool isVague() const;

  /// The value after all rounds, where `next` is from the checked guess.
  Facts getFinal(const Facts &next, Dim trips) const;

private:
  Dim revise(Dim start, Dim guessed, Dim next) const;
  Facts reviseTensor(const Facts &next) const;
  Facts reviseContainer(const Facts &next) const;

  Facts first, guess;
  Dim counter;
  unsigned revisions = 0;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_ONNX_RULES_INDUCTION_H
