//===- Induction.h - Closed forms of loop-carried values ------------------===//
//
// Finds a closed form for each value that a loop carries, such as `L + 2 * i`
// for the length of a tensor that grows by 2 in each iteration `i`.
//
// It guesses a formula and proves it by induction. Every guess is right for
// iteration 0. A trial run of the body, given the guess for `i`, must then
// yield the guess for `i + 1`. If it doesn't, that extent or element moves on
// to the next guess:
//
//   L                       it never changes
//   L + 2 * i               it changes by the same amount each time
//   select(i == 0, L, M)    it changes in the first iteration only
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
  /// `counter` numbers the iterations from 0.
  CarriedValue(const Facts &first, Dim counter)
      : first(first), guess(first), counter(counter) {}

  /// The value at the start of iteration `counter`.
  const Facts &getGuess() const { return guess; }

  /// `next` is what the body yields, given the guess. Returns true if that
  /// confirms the guess, and otherwise moves on to the next guess.
  bool check(const Facts &next);

  /// Whether the guess has lost an extent or the rank of the initial value.
  bool isVague() const;

  /// The value after the loop. `next` is what the body yields for the final
  /// guess.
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
