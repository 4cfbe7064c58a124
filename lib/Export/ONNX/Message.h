//===- Message.h - A protobuf message made of borrowed pieces -------------===//

#ifndef SHAPECALC_LIB_EXPORT_ONNX_MESSAGE_H
#define SHAPECALC_LIB_EXPORT_ONNX_MESSAGE_H

#include "shapecalc/Import/ONNX/Wire.h"
#include "llvm/ADT/SmallVector.h"

#include <string>
#include <vector>

namespace mlir::shapecalc::onnx {
/// A protobuf message being built. Its length is written before it, so it can't
/// be streamed. But unchanged fields are held by reference, so weights take no
/// memory.
class Message {
public:
  /// The field's bytes must outlive this.
  void keep(const wire::Field &field) { borrow(field.encoded); }
  /// Copies bytes that are encoded already.
  void append(StringRef bytes);
  void add(uint32_t number, int64_t integer);
  void add(uint32_t number, StringRef text);
  void add(uint32_t number, const Message &nested);
  /// Adds the fields of `other`.
  void merge(const Message &other);

  uint64_t size() const { return byteCount; }
  void forEachPiece(function_ref<void(StringRef)> visit) const;

private:
  /// Bytes of the original, which come before `own[position]`.
  struct Borrowed {
    size_t position;
    StringRef bytes;
  };

  void borrow(StringRef bytes);
  void appendVarint(uint64_t value);
  void appendHeader(uint32_t number, uint64_t length);

  std::string own;
  std::vector<Borrowed> borrowed;
  uint64_t byteCount = 0;
};

/// Copies a message without the fields for which `edit` returns true. `edit`
/// may add others in their place.
Message rewrite(StringRef original,
                function_ref<bool(const wire::Field &, Message &)> edit);

/// Copies a message, with `contents` in place of the fields of this number.
Message replaceField(StringRef original, uint32_t number,
                     const Message &contents);

/// The last field of this number, or an empty one.
wire::Field findField(StringRef message, uint32_t number);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_LIB_EXPORT_ONNX_MESSAGE_H
