//===- UniqueTable.h - Objects that are found by their contents -----------===//

#ifndef SHAPECALC_SUPPORT_UNIQUETABLE_H
#define SHAPECALC_SUPPORT_UNIQUETABLE_H

#include "llvm/ADT/DenseSet.h"

namespace mlir::shapecalc {
/// A set of pointers to objects that live elsewhere. Each entry has its hash at
/// hand, so the table reads an object only when that is likely to match. In a
/// large function, any such read misses the cache.
template <typename T> class UniqueTable {
public:
  /// The object with this hash for which `matches` holds, or null.
  template <typename Matcher>
  const T *find(unsigned hash, const Matcher &matches) const {
    auto found = entries.find_as(Query<Matcher>{hash, matches});
    return found == entries.end() ? nullptr : found->object;
  }

  /// Adds an object that `find` has not found, and returns it.
  const T *insert(unsigned hash, const T *object) {
    entries.insert({object, hash});
    return object;
  }

  size_t size() const { return entries.size(); }

private:
  struct Entry {
    const T *object;
    unsigned hash;
  };
  template <typename Matcher> struct Query {
    unsigned hash;
    const Matcher &matches;
  };
  struct Info {
    using Pointers = llvm::DenseMapInfo<const T *>;
    static Entry getEmptyKey() { return {Pointers::getEmptyKey(), 0}; }
    static Entry getTombstoneKey() { return {Pointers::getTombstoneKey(), 0}; }
    template <typename Key> static unsigned getHashValue(const Key &key) {
      return key.hash;
    }
    static bool isEqual(Entry lhs, Entry rhs) {
      return lhs.object == rhs.object;
    }
    /// Nothing is ever erased, so there are no tombstones.
    template <typename Matcher>
    static bool isEqual(const Query<Matcher> &query, Entry entry) {
      return query.hash == entry.hash && !isEqual(entry, getEmptyKey()) &&
             query.matches(*entry.object);
    }
  };

  llvm::DenseSet<Entry, Info> entries;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_UNIQUETABLE_H
