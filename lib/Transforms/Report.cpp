//===- Report.cpp - Analysing a program for its report --------------------===//

#include "shapecalc/Transforms/Report.h"
#include "FunctionReport.h"
#include "Program.h"
#include "mlir/IR/Threading.h"
#include "shapecalc/Support/Files.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_REPORTPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

FunctionReport::FunctionReport(FunctionOpInterface function,
                               ArrayRef<Type> argumentTypes,
                               SymbolTableCollection &symbols)
    : function(function), analysis(function, argumentTypes, &symbols) {
  if (!argumentTypes.empty())
    unbound.emplace(function, ArrayRef<Type>(), &symbols);
  if (!getUnbound().acceptsNothing())
    accidents = findAccidentalBroadcasts(getUnbound());

  size_t count = 0;
  Block *running = nullptr;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == function)
      return WalkResult::advance();
    if (isa<FunctionOpInterface>(op) ||
        (op->getBlock() != running && !analysis.mayRun(op->getBlock())))
      return WalkResult::skip();
    running = op->getBlock();
    bool isWeight = op->getNumOperands() == 0 && op->getNumRegions() == 0;
    for (OpResult value : op->getResults())
      if (isa<TensorType>(value.getType()) &&
          (!isWeight || !getValueName(value).empty()))
        layers.push_back(
            {value, &analysis.getShape(value), isWeight ? 0 : ++count});
    return WalkResult::advance();
  });
}

std::string FunctionReport::getName(const Layer &layer) {
  OpResult value = layer.value;
  StringRef name = getValueName(value);
  if (name.empty())
    return "#" + std::to_string(layer.number);
  if (value.getResultNumber() != 0 &&
      name == getValueName(value.getOwner()->getResult(0)))
    return (name + "#" + Twine(value.getResultNumber())).str();
  return name.str();
}

std::string FunctionReport::getName(BlockArgument argument) {
  StringRef name = getValueName(argument);
  return name.empty() ? "arg" + std::to_string(argument.getArgNumber())
                      : name.str();
}

std::string FunctionReport::getName(Operation *op) {
  if (layersByOp.empty())
    for (const Layer &layer : layers)
      layersByOp.try_emplace(layer.value.getOwner(), &layer);
  if (const Layer *layer = layersByOp.lookup(op))
    return getName(*layer);
  StringRef name;
  if (op->getNumResults())
    name = getValueName(op->getResult(0));
  else if (auto named = dyn_cast<NameLoc>(op->getLoc());
           named && op != function)
    name = named.getName();
  auto parent =
      op == function ? function : op->getParentOfType<FunctionOpInterface>();
  if (parent == function && !name.empty())
    return name.str();
  return (name + (name.empty() ? "@" : " in @") + parent.getName()).str();
}

std::optional<ReportFormat> shapecalc::parseReportFormat(StringRef name) {
  return llvm::StringSwitch<std::optional<ReportFormat>>(name)
      .Case("text", ReportFormat::Text)
      .Case("json", ReportFormat::JSON)
      .Case("dot", ReportFormat::Graphviz)
      .Case("filecheck", ReportFormat::FileCheck)
      .Default(std::nullopt);
}

FailureOr<Report> shapecalc::createReport(ModuleOp module,
                                          const ReportOptions &options) {
  Program program(module);
  if (failed(program.bindInputs(options.bind, options.args, options.entry)))
    return failure();
  // Functions that others call come last, as helpers.
  SmallVector<Program::Function *> functions;
  for (int order : {0, 1, 2, 3})
    for (Program::Function &function : program.functions)
      if (2 * function.isPrivate + function.isCalled == order &&
          (options.entry.empty() || function.isChosen))
        functions.push_back(&function);

  std::vector<std::unique_ptr<FunctionReport>> reports(functions.size());
  LockedSymbolTableCollection symbols(program.symbols);
  std::atomic<bool> hasFailed = false, isExact = true;
  parallelFor(module.getContext(), 0, functions.size(), [&](size_t index) {
    Program::Function &function = *functions[index];
    reports[index] = std::make_unique<FunctionReport>(
        function.op, function.argumentTypes, symbols);
    ShapeAnalysis &analysis = reports[index]->analysis;
    if (!function.isEntry())
      return;
    if (failed(verifyAccepts(analysis, function.argumentTypes, &symbols))) {
      hasFailed = true;
      return;
    }
    if (!analysis.isExact())
      isExact = false;
    for (const auto &[op, message] : reports[index]->accidents)
      emitRemark(op->getLoc(), message);
  });
  if (hasFailed)
    return failure();

  Report report{"", isExact};
  llvm::raw_string_ostream os(report.text);
  os.SetBuffered();
  auto all = llvm::map_to_vector(reports, [](auto &one) { return one.get(); });
  switch (options.format) {
  case ReportFormat::Text:
    writeText(all, options.colours, os);
    break;
  case ReportFormat::JSON:
    writeJSON(all, os);
    break;
  case ReportFormat::Graphviz:
    writeGraphviz(all, os);
    break;
  case ReportFormat::FileCheck:
    writeFileCheck(all, os);
    break;
  }
  os.flush();
  return report;
}

namespace {
struct ReportPass : shapecalc::impl::ReportPassBase<ReportPass> {
  using Base::Base;

  LogicalResult writeReport() {
    Location location = getOperation().getLoc();
    std::optional<ReportFormat> chosen = parseReportFormat(format);
    if (!chosen)
      return emitError(location) << "there is no report format '" << format
                                 << "'; they are: text, json, dot, filecheck";
    FailureOr<Report> report =
        createReport(getOperation(), {*chosen, bind, args, entry});
    if (failed(report))
      return failure();
    if (llvm::Error error = writeFile(file, report->text))
      return emitError(location, llvm::toString(std::move(error)));
    return success();
  }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (failed(writeReport()))
      signalPassFailure();
  }
};
} // namespace
