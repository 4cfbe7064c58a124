//===- MemoTable.h - The answers of ops, for others like them -------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_MEMOTABLE_H
#define SHAPECALC_LIB_ANALYSIS_MEMOTABLE_H

#include "mlir/IR/Operation.h"
#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Support/UniqueTable.h"
#include "llvm/Support/Allocator.h"

namespace mlir::shapecalc::detail {
/// The answer of an op or a call.
struct Memo {
  Operation *op;
  ArrayRef<const Facts *> results;
  Dim multiplyAdds;
  bool hasNewSymbols;
};

/// All that an answer depends on, as the addresses of uniqued objects.
class MemoKey {
public:
  template <typename... Parts> void add(const Parts *...parts) {
    (addPart(parts), ...);
  }
  bool empty() const { return parts.empty(); }

private:
  friend class MemoTable;
  void addPart(const void *part) {
    parts.push_back(part);
    hash = llvm::densemap::detail::mix(hash + llvm::bit_cast<uintptr_t>(part));
  }

  SmallVector<const void *, 16> parts;
  uint64_t hash = 0;
};

class MemoTable {
public:
  const Memo *find(const MemoKey &key) const {
    return entries.find(key.hash, [&](const Entry &entry) {
      return entry.key == ArrayRef(key.parts);
    });
  }

  /// Copies the results of `memo`.
  void insert(const MemoKey &key, Memo memo) {
    memo.results = memo.results.copy(allocator);
    entries.insert(key.hash, new (allocator) Entry{
                                 memo, ArrayRef(key.parts).copy(allocator)});
  }

  size_t size() const { return entries.size(); }

private:
  struct Entry : Memo {
    ArrayRef<const void *> key;
  };

  llvm::BumpPtrAllocator allocator;
  UniqueTable<Entry> entries;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_MEMOTABLE_H
