//===- Registration.h - What the programs can parse and run ---------------===//

#ifndef SHAPECALC_TOOLS_COMMON_REGISTRATION_H
#define SHAPECALC_TOOLS_COMMON_REGISTRATION_H

namespace mlir {
class DialectRegistry;
class PassManager;
namespace shapecalc {
/// Ours, and the upstream dialects that users combine with it.
void registerToolDialects(DialectRegistry &registry);
/// The part of those for which there are no shape rules and no passes.
void registerOtherDialects(DialectRegistry &registry);
void registerToolPasses();
/// Loads the dialects that the upstream passes in `passes` may create.
void loadUndeclaredDialects(PassManager &passes);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_TOOLS_COMMON_REGISTRATION_H
