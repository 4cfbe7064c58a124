//===- Message.cpp - A protobuf message made of borrowed pieces -----------===//

#include "Message.h"
#include "llvm/Support/LEB128.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

void Message::append(StringRef bytes) {
  own += bytes;
  byteCount += bytes.size();
}

void Message::appendVarint(uint64_t value) {
  uint8_t bytes[10];
  unsigned length = llvm::encodeULEB128(value, bytes);
  append({reinterpret_cast<const char *>(bytes), length});
}

// The low three bits of a tag are 0 for a varint, and 2 if a length follows.
void Message::appendHeader(uint32_t number, uint64_t length) {
  appendVarint(uint64_t(number) << 3 | 2);
  appendVarint(length);
}

void Message::add(uint32_t number, int64_t integer) {
  appendVarint(uint64_t(number) << 3);
  appendVarint(integer);
}

void Message::add(uint32_t number, StringRef text) {
  appendHeader(number, text.size());
  append(text);
}

void Message::add(uint32_t number, const Message &nested) {
  appendHeader(number, nested.size());
  merge(nested);
}

void Message::merge(const Message &other) {
  for (auto [position, bytes] : other.borrowed)
    borrowed.push_back({own.size() + position, bytes});
  own += other.own;
  byteCount += other.size();
}

void Message::borrow(StringRef bytes) {
  byteCount += bytes.size();
  Borrowed *last = borrowed.empty() ? nullptr : &borrowed.back();
  if (last && last->position == own.size() &&
      last->bytes.end() == bytes.begin())
    last->bytes = {last->bytes.data(), last->bytes.size() + bytes.size()};
  else
    borrowed.push_back({own.size(), bytes});
}

void Message::forEachPiece(function_ref<void(StringRef)> visit) const {
  size_t start = 0;
  for (auto [position, bytes] : borrowed) {
    visit(StringRef(own).slice(std::exchange(start, position), position));
    visit(bytes);
  }
  visit(StringRef(own).substr(start));
}

Message onnx::rewrite(StringRef original,
                      function_ref<bool(const Field &, Message &)> edit) {
  Message copy;
  const char *end = original.begin();
  wire::forEachField(original, [&](const Field &field) {
    end = field.encoded.end();
    if (!edit(field, copy))
      copy.keep(field);
  });
  // Keep any malformed tail. It is in a part that the importer never read.
  if (end != original.end())
    copy.keep({0, false, 0, {}, {end, size_t(original.end() - end)}});
  return copy;
}

Message onnx::replaceField(StringRef original, uint32_t number,
                           const Message &contents) {
  Message copy = rewrite(original, [&](const Field &field, Message &) {
    return field.number == number;
  });
  copy.add(number, contents);
  return copy;
}

Field onnx::findField(StringRef message, uint32_t number) {
  Field found = {};
  wire::forEachField(message, [&](const Field &field) {
    if (field.number == number)
      found = field;
  });
  return found;
}
