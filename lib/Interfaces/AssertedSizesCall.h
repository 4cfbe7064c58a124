//===- AssertedSizesCall.h - A rule run on asserted sizes -----------------===//

#ifndef SHAPECALC_LIB_INTERFACES_ASSERTEDSIZESCALL_H
#define SHAPECALC_LIB_INTERFACES_ASSERTEDSIZESCALL_H

#include "shapecalc/Interfaces/AssertedSizes.h"

namespace mlir::shapecalc {
class AssertedSizes::Call : public RuleContext {
public:
  explicit Call(AssertedSizes &known) : known(known) {}
  Shape getShape(Value tensor) override { return known.getShape(tensor); }
  Dim getSize(Value size) override { return known.getSize(size); }
  Predicate getTruth(Value condition) override {
    return known.getTruth(condition);
  }

private:
  AssertedSizes &known;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_INTERFACES_ASSERTEDSIZESCALL_H
