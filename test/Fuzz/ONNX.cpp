//===- ONNX.cpp - Fuzzes ONNX's reader and writer -------------------------===//

#include "Harness.h"
#include "mlir/IR/Verifier.h"
#include "shapecalc/Driver/Model.h"
#include "llvm/Support/xxhash.h"

#include <onnx/onnx_pb.h>
#include <random>

using namespace mlir;
using namespace mlir::shapecalc;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// Changes one field, somewhere in `message`.
static void mutate(Message &message, std::mt19937_64 &random) {
  const auto &access = *message.GetReflection();
  std::vector<const FieldDescriptor *> fields;
  access.ListFields(message, &fields);
  if (fields.empty())
    return;
  const FieldDescriptor *field = fields[random() % fields.size()];
  int count = field->is_repeated() ? access.FieldSize(message, field) : 0;
  int index = count ? random() % count : 0;
  if (random() % 16 == 0)
    return count ? access.RemoveLast(&message, field)
                 : access.ClearField(&message, field);
  if (count && random() % 16 == 0)
    return access.SwapElements(&message, field, 0, index);

  const int64_t numbers[] = {int64_t(random() % 24) - 4, int64_t(random() % 3),
                             int64_t(1) << random() % 63,
                             random() % 2 ? INT64_MAX : INT64_MIN};
  int64_t number = numbers[random() % std::size(numbers)];
  bool appends = count && random() % 8 == 0;
  switch (field->cpp_type()) {
  case FieldDescriptor::CPPTYPE_MESSAGE: {
    Message *child = count
                         ? access.MutableRepeatedMessage(&message, field, index)
                         : access.MutableMessage(&message, field);
    if (appends)
      access.AddMessage(&message, field)->CopyFrom(*child);
    return mutate(*child, random);
  }
  case FieldDescriptor::CPPTYPE_INT64:
    return appends ? access.AddInt64(&message, field, number)
           : count ? access.SetRepeatedInt64(&message, field, index, number)
                   : access.SetInt64(&message, field, number);
  case FieldDescriptor::CPPTYPE_INT32:
    return count ? access.SetRepeatedInt32(&message, field, index, number)
                 : access.SetInt32(&message, field, number);
  case FieldDescriptor::CPPTYPE_STRING: {
    std::string text = count ? access.GetRepeatedString(message, field, index)
                             : access.GetString(message, field);
    if (!text.empty())
      text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(text.data()),
                                   text.size(), text.size()));
    return appends ? access.AddString(&message, field, text)
           : count ? access.SetRepeatedString(&message, field, index, text)
                   : access.SetString(&message, field, text);
  }
  default:
    return;
  }
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  google::protobuf::LogSilencer quiet;
  onnx::ModelProto model;
  if (seed % 4 == 0 || !model.ParseFromArray(data, size))
    return LLVMFuzzerMutate(data, size, maxSize);
  std::mt19937_64 random(seed);
  seed % 4 == 1 ? mutate(model, random)
                : mutate(*model.mutable_graph(), random);
  return test::replaceInput(data, size, maxSize, model.SerializeAsString());
}

static std::optional<Model> readModel(StringRef bytes, MLIRContext &context,
                                      const ONNXImportOptions &options = {}) {
  return Model::read(llvm::MemoryBuffer::getMemBuffer(
                         bytes, "model.onnx", /*RequiresNullTerminator=*/false),
                     &context, options);
}

/// The model without the parts that the writer may change, as protobuf's own
/// library encodes it.
static std::string stripShapes(::onnx::ModelProto model) {
  std::vector<::onnx::GraphProto *> graphs = {model.mutable_graph()};
  while (!graphs.empty()) {
    ::onnx::GraphProto *graph = graphs.back();
    graphs.pop_back();
    graph->clear_value_info();
    for (auto *values : {graph->mutable_input(), graph->mutable_output()})
      for (::onnx::ValueInfoProto &value : *values)
        value.clear_type();
    for (::onnx::NodeProto &node : *graph->mutable_node())
      for (::onnx::AttributeProto &attribute : *node.mutable_attribute())
        if (attribute.has_g())
          graphs.push_back(attribute.mutable_g());
  }
  model.clear_metadata_props();
  return model.SerializeAsString();
}

static void checkWriter(const Model &model, StringRef bytes, bool isFreed) {
  FailureOr<ModuleReport> report = analyzeModule(model.getModule(), {});
  if (failed(report))
    return;
  std::string written;
  llvm::raw_string_ostream os(written);
  ReportOptions options;
  options.format = ReportFormat::ONNX;
  test::require(succeeded(model.write(*report, options, os)),
                "the model can't be written");
  std::optional<Model> copy =
      readModel(written, *model.getModule().getContext());
  test::require(copy && copy->findExternalData() == model.findExternalData(),
                "the written model does not read back");

  google::protobuf::LogSilencer quiet;
  ::onnx::ModelProto before, after;
  // Freeing a size also drops the shapes that functions store.
  if (isFreed || !before.ParseFromArray(bytes.data(), bytes.size()))
    return;
  test::require(after.ParseFromString(written) &&
                    stripShapes(before) == stripShapes(after),
                "more than the shapes has changed");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef bytes(reinterpret_cast<const char *>(data), size);
  uint64_t choice = llvm::xxh3_64bits(bytes);
  ONNXImportOptions options;
  options.freeSizes = choice >> 62 ? "" : "0=N,-1=W";
  std::optional<Model> model = readModel(bytes, test::getContext(), options);
  if (!model || !model->isONNX())
    return 0;
  test::require(succeeded(verify(model->getModule())), "the IR is invalid");
  checkWriter(*model, bytes, !options.freeSizes.empty());
  test::requireRoundTrip(model->getModule());
  test::exercise(model->getModule(), choice);
  return 0;
}
