//===- Findings.cpp - What a rule finds besides conditions ----------------===//

#include "shapecalc/Rules/Findings.h"
#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Rules/Reasons.h"

using namespace mlir;
using namespace mlir::shapecalc;

void Findings::requireIndices(const ElementRange &indices, Origin origin,
                              Predicate isEmpty, Dim least, Dim extent,
                              size_t axis) {
  if (isEmpty.isTrue())
    return;
  // No index is in range of an empty axis.
  auto requireRoom = [&] {
    require(isEmpty || least < extent, Label::ExtentPositive,
            "a tensor that is indexed", axis, extent);
  };
  if (origin == Origin::Input) {
    requireRoom();
    assume(Assumption::InputIndices);
    return;
  }
  Dim lowest = indices.least.getInteger(),
      highest = indices.greatest.getInteger();
  Predicate ifUnreached = true;
  for (auto [index, isReached, holds] :
       {std::tuple(highest, indices.reachesGreatest, highest < extent),
        std::tuple(lowest, indices.reachesLeast, lowest >= least)}) {
    if (isReached && !holds.isUnknown())
      require(isEmpty || holds, Label::IndexRange, axis, index, extent);
    else
      ifUnreached = ifUnreached && holds;
  }
  if (ifUnreached.isTrue() || getFailure())
    return;
  requireRoom();
  std::string reason = origin == Origin::Data
                           ? "its indices are computed from data"
                           : "the bounds of its indices are not known exactly";
  if (isShortEnoughForReason(ifUnreached))
    reason += ", but they are in range if " + ifUnreached.str();
  requireForAnyData(isEmpty || ifUnreached, reason);
}
