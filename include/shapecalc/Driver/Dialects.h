//===- Dialects.h - The dialects that a model may use ---------------------===//

#ifndef SHAPECALC_DRIVER_DIALECTS_H
#define SHAPECALC_DRIVER_DIALECTS_H

namespace mlir {
class DialectRegistry;
namespace shapecalc {
/// Registers our dialects, and the upstream ones that are used with them.
void registerToolDialects(DialectRegistry &registry);
/// Registers those upstream dialects for which we have no rules or passes.
void registerOtherDialects(DialectRegistry &registry);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_DRIVER_DIALECTS_H
