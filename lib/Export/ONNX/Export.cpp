//===- Export.cpp - An ONNX model with its shapes -------------------------===//
//
// Walks the model's bytes and its imported IR side by side: a graph is a block,
// and a value has the same name in both. Only the messages that contain a type,
// at any depth, are re-encoded.
//
//===----------------------------------------------------------------------===//

#include "shapecalc/Export/ONNX/Export.h"
#include "MappedPages.h"
#include "TypeWriter.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/ONNX/IR/Dialect.h"
#include "shapecalc/Symbolic/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

static constexpr StringLiteral metadataPrefix = "shapecalc.";

namespace {
class Exporter {
public:
  Exporter(FunctionReport &report, const ONNXExportOptions &options,
           MappedPages &pages)
      : report(report), options(options), pages(pages), types(report, options) {
  }

  Message writeModel(StringRef model);

private:
  /// Protobuf merges the `parts` of a message that occurs several times.
  Message writeGraph(ArrayRef<StringRef> parts, Block &block);
  Message writeNode(StringRef node, NodeOp op);
  std::optional<int64_t> getBoundValue(Value value) const;
  Message writeBoundValue(Value input);
  void addMetadata(Message &model);

  FunctionReport &report;
  const ONNXExportOptions &options;
  MappedPages &pages;
  TypeWriter types;
  /// Before version 4 of the format, each initializer is an input too.
  bool listsInitializers = false;
};
} // namespace

/// The value that `--bind` gives to a scalar input of the model.
std::optional<int64_t> Exporter::getBoundValue(Value value) const {
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  if (!argument ||
      argument.getOwner()->getParentOp() != report.analysis.getFunction())
    return std::nullopt;
  const llvm::StringMap<int64_t> &values = report.analysis.getOptions().values;
  auto found = values.find(getScalarInputName(argument));
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

/// The shapes hold only at a bound value, so its input becomes an initializer.
Message Exporter::writeBoundValue(Value input) {
  const Facts &facts = report.analysis.getFacts(input);
  char bytes[sizeof(int64_t)];
  llvm::support::endian::write64le(bytes, *getBoundValue(input));
  Message tensor;
  for (size_t axis = 0; axis < facts.shape.size(); ++axis)
    tensor.add(wire::tensor::Dims, 1);
  tensor.add(wire::tensor::DataType, int64_t(facts.type));
  tensor.add(wire::tensor::Name, getValueName(input));
  tensor.add(wire::tensor::RawData,
             StringRef(bytes, llvm::divideCeil(getBitWidth(facts.type), 8)));
  return tensor;
}

Message Exporter::writeNode(StringRef node, NodeOp op) {
  SmallVector<StringRef, 2> names = getGraphNames(op.getAction());
  return rewrite(node, [&](const Field &field, Message &copy) {
    if (field.number != wire::node::Attribute)
      return false;
    auto *name =
        llvm::find(names, findField(field.bytes, wire::attribute::Name).bytes);
    Field graph = findField(field.bytes, wire::attribute::Graph);
    if (name == names.end() || !graph.hasLength)
      return false;
    Block &block = op.getGraphs()[name - names.begin()].front();
    if (!report.analysis.mayRun(&block))
      return false;
    copy.add(field.number, replaceField(field.bytes, wire::attribute::Graph,
                                        writeGraph(graph.bytes, block)));
    return true;
  });
}

Message Exporter::writeGraph(ArrayRef<StringRef> parts, Block &block) {
  DenseMap<StringRef, Value> values;
  for (Value argument : block.getArguments())
    values[getValueName(argument)] = argument;
  for (Operation &op : block)
    for (Value result : op.getResults())
      if (!isa<NoneType>(result.getType()))
        values.try_emplace(getValueName(result), result);
  values.erase("");

  std::vector<Value> computed;
  DenseSet<Value> described;
  ValueRange outputs = block.getTerminator()->getOperands();
  auto editNode = [&](const Field &field, Message &graph) {
    Value result;
    wire::forEachField(field.bytes, [&](const Field &output) {
      if (output.number == wire::node::Output && values.contains(output.bytes))
        computed.push_back(result = values.at(output.bytes));
    });
    auto op = result ? result.getDefiningOp<NodeOp>() : nullptr;
    if (!op || op.getGraphs().empty())
      return false;
    graph.add(field.number, writeNode(field.bytes, op));
    return true;
  };
  auto editInfo = [&](const Field &field, Message &graph) {
    bool isInput = field.number == wire::graph::Input;
    Value value =
        values.lookup(findField(field.bytes, wire::value_info::Name).bytes);
    if (field.number == wire::graph::Output && !outputs.empty()) {
      value = outputs.front();
      outputs = outputs.drop_front();
    }
    if (!value || (isInput && !isa<BlockArgument>(value)))
      return false;
    described.insert(value);
    if (!isInput || !getBoundValue(value) || listsInitializers)
      graph.add(field.number, types.updateInfo(field.bytes, value, isInput));
    return true;
  };
  bool bindsValues = llvm::any_of(
      block.getArguments(), [&](Value input) { return getBoundValue(input); });
  auto edit = [&](const Field &field, Message &graph) {
    pages.touch(field.encoded);
    switch (field.hasLength ? field.number : 0) {
    case wire::graph::Node:
      return editNode(field, graph);
    case wire::graph::Input:
    case wire::graph::Output:
    case wire::graph::ValueInfo:
      return editInfo(field, graph);
    case wire::graph::Initializer:
      return bindsValues &&
             getBoundValue(values.lookup(
                 findField(field.bytes, wire::tensor::Name).bytes));
    default:
      return false;
    }
  };

  Message graph;
  for (StringRef part : parts)
    graph.merge(rewrite(part, edit));
  for (Value input : block.getArguments())
    if (getBoundValue(input))
      graph.add(wire::graph::Initializer, writeBoundValue(input));
  for (Value value : computed)
    if (!described.contains(value))
      if (std::optional<Message> info =
              types.createInfo(getValueName(value), value))
        graph.add(wire::graph::ValueInfo, *info);
  return graph;
}

void Exporter::addMetadata(Message &model) {
  auto add = [&](StringRef key, ArrayRef<std::string> lines) {
    if (lines.empty())
      return;
    std::string text = llvm::join(lines, "\n");
    Message entry;
    entry.add(wire::entry::Key, (metadataPrefix + key).str());
    entry.add(wire::entry::Value,
              llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text));
    model.add(wire::model::MetadataProps, entry);
  };
  const AcceptedSizes &accepts = report.accepts;
  SmallVector<std::string> conditions, assumptions, dataSizes, names;
  for (const AcceptedSizes::Condition &condition : accepts.conditions)
    if (std::optional<std::string> text = printAsPython(condition.predicate))
      conditions.push_back(std::move(*text));
  for (const auto &[op, message] : accepts.assumptions)
    assumptions.push_back((op.name + ": " + Twine(message)).str());
  for (const ReportedDataSize &size : report.dataSizes) {
    std::string range = size.symbol.getName().str();
    if (std::optional<std::string> least = printAsPython(size.least))
      range.insert(0, *least + " <= ");
    if (std::optional<std::string> most = printAsPython(size.most))
      range += " <= " + *most;
    dataSizes.push_back(std::move(range));
  }
  for (const auto &[symbol, writtenAs] : accepts.symbols)
    if (symbol.getName() != writtenAs)
      names.push_back((symbol.getName() + " = " + writtenAs).str());

  add("exact", {accepts.isExact ? "true" : "false"});
  add("conditions", conditions);
  add("assumes", assumptions);
  add("data_sizes", dataSizes);
  add("names", names);
}

Message Exporter::writeModel(StringRef model) {
  SmallVector<StringRef, 1> graphParts;
  wire::forEachField(model, [&](const Field &field) {
    pages.touch(field.encoded);
    if (field.number == wire::model::IRVersion)
      listsInitializers = field.integer < 4;
    if (field.number == wire::model::Graph && field.hasLength)
      graphParts.push_back(field.bytes);
  });
  Block &main = report.analysis.getFunction().front();
  Message written = rewrite(model, [&](const Field &field, Message &copy) {
    pages.touch(field.encoded);
    if (field.number == wire::model::MetadataProps)
      return findField(field.bytes, wire::entry::Key)
          .bytes.starts_with(metadataPrefix);
    if (field.number == wire::model::Functions && !options.keepsStoredExtents) {
      copy.add(field.number,
               rewrite(field.bytes, [](const Field &part, Message &) {
                 return part.number == wire::function::ValueInfo;
               }));
      return true;
    }
    if (field.number != wire::model::Graph || !field.hasLength)
      return false;
    if (field.bytes.data() == graphParts.front().data())
      copy.add(field.number, writeGraph(graphParts, main));
    return true;
  });
  addMetadata(written);
  return written;
}

LogicalResult shapecalc::exportONNX(llvm::MemoryBuffer &file,
                                    FunctionReport &report, raw_ostream &os,
                                    const ONNXExportOptions &options) {
  MappedPages pages(file);
  Message model = Exporter(report, options, pages).writeModel(file.getBuffer());
  constexpr uint64_t protobufLimit = std::numeric_limits<int32_t>::max();
  if (model.size() > protobufLimit && file.getBufferSize() <= protobufLimit)
    return emitError(report.analysis.getFunction().getLoc())
           << "with its shapes the model is past protobuf's limit of 2 GiB; "
              "save its weights as external data first";

  model.forEachPiece([&](StringRef piece) {
    for (; !piece.empty(); piece = piece.substr(MappedPages::windowBytes)) {
      StringRef chunk = piece.take_front(MappedPages::windowBytes);
      os << chunk;
      pages.touch(chunk);
    }
  });
  return success();
}
