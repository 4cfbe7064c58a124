//===- ValueMap.h - Tables with an entry for most values of a function ----===//

#ifndef SHAPECALC_ANALYSIS_VALUEMAP_H
#define SHAPECALC_ANALYSIS_VALUEMAP_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::shapecalc {
/// MLIR's hash scatters values, so in a large function each lookup misses the
/// cache. Ops that follow each other mostly lie together in memory, and this
/// hash keeps their entries together too.
struct NearbyValueInfo : DenseMapInfo<Value> {
  static unsigned getHashValue(Value value) {
    auto address = reinterpret_cast<uintptr_t>(value.getAsOpaquePointer());
    return (address >> 5) ^ (address >> 10);
  }
};

template <typename T> using ValueMap = DenseMap<Value, T, NearbyValueInfo>;

} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_VALUEMAP_H
