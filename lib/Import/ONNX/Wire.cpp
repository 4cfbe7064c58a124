//===- Wire.cpp - The fields of ONNX's protobuf messages ------------------===//

#include "shapecalc/Import/ONNX/Wire.h"

#include <protozero/pbf_reader.hpp>

using namespace mlir;
using namespace mlir::shapecalc::onnx;

bool wire::forEachField(StringRef message,
                        function_ref<void(const Field &)> visit) try {
  protozero::pbf_reader reader(message.data(), message.size());
  for (const char *start = message.data(); reader.next();) {
    Field field = {reader.tag(), false, 0, {}, {}};
    const char *contents = reader.data().data();
    if (reader.wire_type() == protozero::pbf_wire_type::varint) {
      field.integer = reader.get_int64();
    } else if (reader.wire_type() ==
               protozero::pbf_wire_type::length_delimited) {
      protozero::data_view view = reader.get_view();
      field.hasLength = true;
      field.bytes = {view.data(), view.size()};
    } else {
      reader.skip();
      field.bytes = {contents, size_t(reader.data().data() - contents)};
    }
    field.encoded = {start, size_t(reader.data().data() - start)};
    start = field.encoded.end();
    visit(field);
  }
  return true;
} catch (const protozero::exception &) {
  return false;
}

bool wire::forEachInteger(const Field &field,
                          function_ref<void(int64_t)> visit) try {
  if (!field.hasLength) {
    visit(field.integer);
    return true;
  }
  for (const char *next = field.bytes.begin(); next != field.bytes.end();)
    visit(int64_t(protozero::decode_varint(&next, field.bytes.end())));
  return true;
} catch (const protozero::exception &) {
  return false;
}
