//===- Registration.h - What the programs can parse and run ---------------===//

#ifndef SHAPECALC_TOOLS_COMMON_REGISTRATION_H
#define SHAPECALC_TOOLS_COMMON_REGISTRATION_H

#include "shapecalc/Driver/Dialects.h"

namespace mlir {
class PassManager;
namespace shapecalc {
void registerToolPasses();
/// Loads the dialects that the upstream passes in `passes` may create.
void loadUndeclaredDialects(PassManager &passes);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_TOOLS_COMMON_REGISTRATION_H
