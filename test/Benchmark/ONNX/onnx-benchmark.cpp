//===- onnx-benchmark.cpp - Beside ONNX's own shape inference -------------===//
//
// For each model on the command line, prints the least time from its bytes to
// all shapes, and the share of dynamic extents that get a formula. Those are
// the extents of named tensors that shapecalc does not find to be constant.
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Diagnostics.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Import/ONNX/Import.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <chrono>
#include <onnx/shape_inference/implementation.h>

using namespace mlir;
using namespace mlir::shapecalc;

namespace cl = llvm::cl;
static cl::list<std::string> paths(cl::Positional, cl::desc("<model.onnx>..."),
                                   cl::OneOrMore);
static cl::opt<bool>
    propagatesData("data-propagation", cl::init(true),
                   cl::desc("Let InferShapes follow computed sizes, which "
                            "crashes ONNX 1.12 on some models"));

static double measureMilliseconds(function_ref<void()> work) {
  using Clock = std::chrono::steady_clock;
  Clock::duration least = Clock::duration::max();
  for (int repeat = 0; repeat < 10; ++repeat) {
    Clock::time_point start = Clock::now();
    work();
    least = std::min(least, Clock::now() - start);
  }
  return std::chrono::duration<double, std::milli>(least).count();
}

/// Solves for the accepted sizes too. Returns false if the import fails.
static bool analyse(llvm::MemoryBufferRef file, MLIRContext &context,
                    function_ref<void(StringRef, const Shape &)> visit) {
  OwningOpRef<ModuleOp> module = importONNX(file, &context);
  if (!module)
    return false;
  Operation *function = &module->getBody()->front();
  ShapeAnalysis analysis(function);
  analysis.isExact();
  function->walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (isa<TensorType>(result.getType()))
        visit(getValueName(result), analysis.getShape(result));
  });
  return true;
}

static onnx::ModelProto inferWithONNX(llvm::MemoryBufferRef file) {
  onnx::ModelProto model;
  model.ParseFromArray(file.getBufferStart(), file.getBufferSize());
  try {
    onnx::shape_inference::InferShapes(
        model, onnx::OpSchemaRegistry::Instance(),
        onnx::ShapeInferenceOptions(/*check_type_val=*/false,
                                    /*strict_mode_val=*/0, propagatesData));
  } catch (const std::exception &) {
    // What it has inferred by then still counts.
  }
  return model;
}

static bool compare(llvm::MemoryBufferRef file, MLIRContext &context) {
  onnx::ModelProto model = inferWithONNX(file);
  llvm::StringMap<onnx::TensorShapeProto> shapes;
  for (const onnx::NodeProto &node : model.graph().node())
    for (const std::string &output : node.output())
      shapes.try_emplace(output);
  for (auto *infos : {&model.graph().value_info(), &model.graph().output()})
    for (const onnx::ValueInfoProto &info : *infos)
      shapes[info.name()] = info.type().tensor_type().shape();

  int dynamic = 0, ours = 0, theirs = 0;
  auto count = [&](StringRef name, const Shape &shape) {
    auto other = shapes.find(name);
    for (auto [axis, extent] : llvm::enumerate(shape)) {
      if (other == shapes.end() || extent.isConstant())
        continue;
      ++dynamic;
      ours += !extent.isOpaque();
      if (int(axis) >= other->second.dim_size())
        continue;
      // ONNX makes up such a name for what it does not know.
      StringRef symbol = other->second.dim(axis).dim_param();
      theirs += !symbol.empty() && !symbol.starts_with("unk__");
    }
  };
  if (!analyse(file, context, count))
    return false;

  double importTime = measureMilliseconds([&] { importONNX(file, &context); });
  double ourTime = measureMilliseconds(
      [&] { analyse(file, context, [](StringRef, const Shape &) {}); });
  double theirTime = measureMilliseconds([&] { inferWithONNX(file); });
  double total = std::max(dynamic, 1);
  llvm::outs() << llvm::formatv(
      "| {0} | {1} | {2:F2} | {3:F2} | {4:F2} | {5} | {6:P0} | {7:P0} |\n",
      llvm::sys::path::stem(file.getBufferIdentifier()),
      model.graph().node_size(), importTime, ourTime, theirTime, dynamic,
      ours / total, theirs / total);
  return true;
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  llvm::outs() << "| Model | Nodes | Import (ms) | With analysis (ms) | "
                  "InferShapes (ms) | Dynamic extents | shapecalc resolves | "
                  "InferShapes resolves |\n|---|---|---|---|---|---|---|---|\n";
  for (StringRef path : paths) {
    auto file = llvm::ExitOnError(path.str() + ": ")(
        llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    if (!compare(*file, context))
      return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
