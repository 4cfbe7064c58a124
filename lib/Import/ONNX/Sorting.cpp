//===- Sorting.cpp - Puts nodes in an order in which they can run ---------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shapecalc::onnx;

/// Visits the node's inputs, and those that its subgraphs take from outside.
void Importer::forEachUse(Bytes message, unsigned depth,
                          function_ref<void(StringRef)> visit) {
  NodeMessage node = reader.readNode(message);
  llvm::for_each(node.inputs, visit);
  for (Bytes bytes : node.attributes) {
    AttributeMessage attribute = reader.readAttribute(bytes);
    if (attribute.kind != wire::attribute::Graph || depth > maxNesting)
      continue;
    GraphMessage graph;
    reader.readGraph(attribute.value.bytes, graph);
    llvm::StringSet<> local;
    for (Bytes input : graph.inputs)
      local.insert(reader.readValueInfo(input).name);
    for (Bytes tensor : graph.initializers)
      local.insert(reader.findField(tensor, wire::tensor::Name).bytes);
    for (Bytes inner : graph.nodes)
      local.insert_range(reader.readNode(inner).outputs);
    auto visitOuter = [&](StringRef name) {
      if (!local.contains(name))
        visit(name);
    };
    for (Bytes inner : graph.nodes)
      forEachUse(inner, depth + 1, visitOuter);
    for (Bytes output : graph.outputs)
      visitOuter(reader.readValueInfo(output).name);
  }
}

std::optional<std::vector<Bytes>> Importer::sortNodes(ArrayRef<Bytes> nodes) {
  // Sorting a subgraph anew at each level could take exponential time.
  if ((copiedNodes += nodes.size()) > maxCopiedNodes) {
    (void)refuse("the nodes that are out of order are past the limit of " +
                 Twine(maxCopiedNodes));
    return std::nullopt;
  }
  llvm::StringMap<size_t> producers;
  for (auto [index, node] : llvm::enumerate(nodes))
    for (StringRef output : reader.readNode(node).outputs)
      if (!output.empty())
        producers.try_emplace(output, index);

  // A depth-first search, which keeps the order where it is right.
  enum State : uint8_t { New, Open, Done };
  std::vector<State> states(nodes.size(), New);
  std::vector<Bytes> order;
  auto pending = llvm::to_vector(llvm::reverse(llvm::seq(nodes.size())));
  while (!pending.empty()) {
    size_t index = pending.back();
    if (states[index] != New) {
      if (std::exchange(states[index], Done) == Open)
        order.push_back(nodes[index]);
      pending.pop_back();
      continue;
    }
    states[index] = Open;
    forEachUse(nodes[index], nesting, [&](StringRef name) {
      auto producer = producers.find(name);
      if (producer == producers.end())
        return;
      if (states[producer->second] == Open)
        (void)refuse("the graph has a cycle: " + quote(name) +
                     " depends on itself");
      else if (states[producer->second] == New)
        pending.push_back(producer->second);
    });
    if (!error.empty())
      return std::nullopt;
  }
  return order;
}
