//===- TextCache.h - Prints a thing that repeats only once ----------------===//

#ifndef SHAPECALC_LIB_REPORT_TEXTCACHE_H
#define SHAPECALC_LIB_REPORT_TEXTCACHE_H

#include "llvm/ADT/DenseMap.h"

#include <string>

namespace mlir::shapecalc {
/// Most networks repeat a few shapes. For one that doesn't, the cache starts
/// over when it is full, so that it never holds the whole report.
template <typename Key> class TextCache {
public:
  /// The result is valid until the next call, which `print` must not make.
  template <typename Printer>
  const std::string &get(const Key &key, Printer print) {
    constexpr size_t maxEntries = 1 << 13;
    if (texts.size() == maxEntries)
      texts.clear();
    auto [entry, isNew] = texts.try_emplace(key);
    if (isNew)
      entry->second = print();
    return entry->second;
  }

private:
  llvm::DenseMap<Key, std::string> texts;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_TEXTCACHE_H
