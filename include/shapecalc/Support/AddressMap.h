//===- AddressMap.h - A table with an entry for most ops or values --------===//

#ifndef SHAPECALC_SUPPORT_ADDRESSMAP_H
#define SHAPECALC_SUPPORT_ADDRESSMAP_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/bit.h"

namespace mlir::shapecalc {
/// The usual hash scatters its keys, so in a large function every lookup misses
/// the cache. Ops that follow each other mostly lie together in memory, and
/// this hash gives each 16 KiB of memory a run of neighbouring buckets.
template <typename Key> struct AddressInfo : llvm::DenseMapInfo<Key> {
  template <typename Handle> static unsigned getHashValue(Handle handle) {
    auto address = llvm::bit_cast<uintptr_t>(handle);
    // The results of one op share a cache line, and each goes to another run.
    uintptr_t line = address / 64, run = line / 256 * 64 + address % 64;
    return line + llvm::densemap::detail::mix(run);
  }
};

/// `Key` is a pointer, or wraps one as `Value` does.
template <typename Key, typename T>
using AddressMap = llvm::DenseMap<Key, T, AddressInfo<Key>>;
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_ADDRESSMAP_H
