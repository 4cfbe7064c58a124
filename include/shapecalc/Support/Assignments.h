//===- Assignments.h - Lists such as N=1,H=224 ----------------------------===//
//
// A model may call a size or an input anything, such as `a=1,b`. In a list such
// a name goes in double quotes, with a backslash before each `"` and `\` in it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_SUPPORT_ASSIGNMENTS_H
#define SHAPECALC_SUPPORT_ASSIGNMENTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::shapecalc {
/// Each part is trimmed, and still has its quotes.
struct Assignment {
  StringRef whole, left;
  /// Empty if there is no `=`.
  StringRef right;
};

/// An entry ends at the first comma after an `=`, so `max(a, b)=4` needs no
/// quotes. Empty entries are left out.
SmallVector<Assignment> splitAssignments(StringRef list);

/// What a name in quotes stands for. Any other name stays as it is.
std::string unquote(StringRef name);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_ASSIGNMENTS_H
