//===- Dialects.h - The dialects that a model may use ---------------------===//

#ifndef SHAPECALC_DRIVER_DIALECTS_H
#define SHAPECALC_DRIVER_DIALECTS_H

namespace mlir {
class DialectRegistry;
namespace shapecalc {
/// Ours, and the upstream dialects that users combine with it.
void registerToolDialects(DialectRegistry &registry);
/// The part of those for which there are no shape rules and no passes.
void registerOtherDialects(DialectRegistry &registry);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_DRIVER_DIALECTS_H
