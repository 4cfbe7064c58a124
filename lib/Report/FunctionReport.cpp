//===- FunctionReport.cpp - From the analysis to the answer ---------------===//

#include "shapecalc/Report/FunctionReport.h"

#include "Costs.h"
#include "UpperBounds.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::shapecalc;

FunctionReport::FunctionReport(FunctionOpInterface function,
                               ArrayRef<Type> argumentTypes,
                               SymbolTableCollection &symbols,
                               const AnalysisOptions &options)
    : analysis(function, argumentTypes, &symbols, options),
      argumentTypes(argumentTypes), name(function.getName()) {
  collectValues();
  collectDataSizes();
  accepts = collectAccepts(analysis);
  if (!argumentTypes.empty())
    unboundAccepts =
        collectAccepts(unbound.emplace(function, ArrayRef<Type>(), &symbols,
                                       getOptionsForFreeSizes(analysis)));
  if (!getUnboundAccepts().isEmpty)
    for (auto &[op, message] : findAccidentalBroadcasts(getUnboundAnalysis()))
      remarks.push_back({describe(op), std::move(message)});
  if (!accepts.isEmpty)
    for (auto &[op, message] : analysis.findRemarks())
      remarks.push_back({describe(op), std::move(message)});
}

FunctionReport::~FunctionReport() = default;

/// The value's own name, or else `#` and its number among the layers.
static StringRef getName(OpResult value, size_t number,
                         llvm::StringSaver &saver) {
  StringRef name = getValueName(value);
  if (name.empty())
    return saver.save("#" + Twine(number));
  if (value.getResultNumber() != 0 &&
      name == getValueName(value.getOwner()->getResult(0)))
    return saver.save(name + "#" + Twine(value.getResultNumber()));
  return name;
}

static StringRef getName(BlockArgument argument, llvm::StringSaver &saver) {
  StringRef name = getValueName(argument);
  return name.empty() ? saver.save("arg" + Twine(argument.getArgNumber()))
                      : name;
}

static StringRef getKind(Operation *op) { return getDisplayName(op); }

void FunctionReport::collectValues() {
  FunctionOpInterface function = analysis.getFunction();
  llvm::StringSaver saver(nameStorage);
  auto report = [&](Value value, StringRef name) {
    ReportedValue reported;
    reported.value = value;
    reported.name = name;
    reported.shape = &analysis.getShape(value);
    reported.elementType = analysis.getElementType(value);
    return reported;
  };
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType, BaseMemRefType>(argument.getType()))
      arguments.push_back(report(argument, getName(argument, saver)));

  values.reserve(analysis.getValueCount());
  size_t layerCount = 0;
  Block *running = nullptr;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == function)
      return WalkResult::advance();
    if ((op->getNumRegions() != 0 && isa<FunctionOpInterface>(op)) ||
        (op->getBlock() != running && !analysis.mayRun(op->getBlock())))
      return WalkResult::skip();
    running = op->getBlock();
    bool isWeight = op->getNumOperands() == 0 && op->getNumRegions() == 0;
    for (OpResult value : op->getResults()) {
      if (!isa<TensorType, BaseMemRefType>(value.getType()) ||
          (isWeight && getValueName(value).empty()))
        continue;
      layerCount += !isWeight;
      values.push_back(report(value, getName(value, layerCount, saver)));
      values.back().kind = getKind(op);
      values.back().isWeight = isWeight;
    }
    return WalkResult::advance();
  });

  Block &last = function.getFunctionBody().back();
  ValueRange returned;
  if (!last.empty() && last.back().hasTrait<OpTrait::ReturnLike>())
    returned = last.back().getOperands();
  for (unsigned index = 0; index < function.getNumResults(); ++index) {
    results.push_back(analysis.getResultShape(index));
    StringRef own =
        index < returned.size() ? getValueName(returned[index]) : "";
    resultNames.push_back(own.empty() ? "result" + std::to_string(index)
                                      : own.str());
  }
}

/// Whether a formula picks among cases, as `min(n, 300)` does.
static bool hasCases(Dim formula) {
  return formula.isSymbolic() && !formula.isOpaque() &&
         llvm::any_of(formula.getTerms(), [](Dim::Term term) {
           return llvm::is_contained(
               {DimKind::Min, DimKind::Max, DimKind::Select},
               term.atom.getKind());
         });
}

/// Lists only the sizes that a shape shows, and those in their bounds.
void FunctionReport::collectDataSizes() {
  dataResults = results;
  if (analysis.getDataSizes().empty())
    return;
  // A detector's result reads best as `[n, 4]` with `n <= 300`, and not as
  // `[min(n, 300), 4]`. So such an extent gets a name and bounds of its own.
  llvm::SmallDenseSet<Dim> resultExtents;
  for (const Shape *result : results)
    if (result)
      resultExtents.insert_range(*result);
  UpperBounds bounds(analysis);
  llvm::MapVector<Dim, ReportedDataSize> renamed;
  for (const ReportedValue &value : values) {
    Operation *op = value.value.getDefiningOp();
    if (!op || !value.shape)
      continue;
    for (Dim extent : *value.shape)
      if (extent.isSymbolic() && extent.isOpaque() &&
          resultExtents.erase(extent) &&
          hasCases(analysis.nameDataSizes(extent)))
        renamed.insert({extent,
                        {analysis.createDataSizeName(), describe(op),
                         max(bounds.getLeast(extent), 0), bounds.get(extent)}});
  }

  DenseSet<Dim> shown;
  DenseMap<const Shape *, const Shape *> named;
  auto nameShape = [&](const Shape *shape) {
    auto [entry, isNew] = named.try_emplace(shape);
    if (!isNew || !shape)
      return entry->second;
    Shape withNames = *shape;
    bool hasName = false;
    for (Dim &extent : withNames) {
      auto *own = renamed.find(extent);
      Dim formula = own == renamed.end() ? analysis.nameDataSizes(extent)
                                         : own->second.symbol;
      if (!extent.isOpaque() || formula.isOpaque())
        continue;
      extent = formula;
      hasName = true;
      shown.insert_range(getSymbols(formula));
    }
    return entry->second =
               hasName ? &dataShapes.emplace_back(withNames) : nullptr;
  };
  for (ReportedValue &value : values)
    value.dataShape = nameShape(value.shape);
  for (const Shape *&result : dataResults)
    if (const Shape *withNames = nameShape(result))
      result = withNames;

  for (const auto &[op, symbol, least, most] :
       llvm::reverse(analysis.getDataSizes())) {
    if (!shown.contains(symbol))
      continue;
    dataSizes.push_back({symbol, describe(op), least, most});
    for (Dim bound : {least, most})
      shown.insert_range(getSymbols(bound));
  }
  std::reverse(dataSizes.begin(), dataSizes.end());
  llvm::append_range(dataSizes, llvm::make_second_range(renamed));
}

ReportedOp FunctionReport::describe(Operation *op) const {
  FunctionOpInterface function = analysis.getFunction();
  StringRef own;
  if (op->getNumResults())
    own = getValueName(op->getResult(0));
  else if (auto named = dyn_cast<NameLoc>(op->getLoc());
           named && !isa<FunctionOpInterface>(op))
    own = named.getName();
  auto parent = dyn_cast<FunctionOpInterface>(op);
  if (!parent)
    parent = op->getParentOfType<FunctionOpInterface>();
  if (parent == function && !own.empty())
    return {op, own.str(), getKind(op)};
  if (positions.empty())
    for (auto [position, value] : llvm::enumerate(values))
      positions.try_emplace(value.value.getDefiningOp(), position);
  if (auto found = positions.find(op); found != positions.end())
    return {op, values[found->second].name.str(), getKind(op)};
  return {op, (own + (own.empty() ? "@" : " in @") + parent.getName()).str(),
          getKind(op)};
}

AcceptedSizes FunctionReport::collectAccepts(ShapeAnalysis &source) const {
  AcceptedSizes sizes;
  DenseSet<Dim> seen;
  for (const InputSize &input : source.getInputs())
    if (input.size.isSymbolic() && !input.size.isOpaque() &&
        seen.insert(input.size).second)
      sizes.symbols.push_back({input.size, input.name});

  sizes.isEmpty = source.acceptsNothing();
  sizes.isExact = source.isExact();
  if (source.getFailure()) {
    sizes.conditions.push_back({false, {}});
    return sizes;
  }
  for (const Solver::Condition &condition :
       source.getSolver().getConditions()) {
    sizes.conditions.push_back({condition.predicate, {}});
    for (size_t cause : condition.causes) {
      const Requirement &requirement = source.getRequirements()[cause];
      sizes.conditions.back().causes.push_back(
          {describe(requirement.op), requirement.condition.label});
    }
  }
  if (!sizes.isExact)
    for (const auto &[op, reason, remedy] : source.findInexactOps())
      sizes.inexactOps.push_back({describe(op), reason, remedy});
  for (const auto &[op, message] : source.getAssumptions())
    sizes.assumptions.push_back({describe(op), message});
  return sizes;
}

const Cost &FunctionReport::countCosts(SymbolTableCollection *symbols) {
  if (cost)
    return *cost;
  SymbolTableCollection ownSymbols;
  Tally tally = tallyCosts(*this, symbols ? *symbols : ownSymbols);
  cost = std::move(tally.cost);

  llvm::StringSet<> seen;
  DenseSet<Value> listed;
  auto leaveOut = [&](std::string name) {
    if (seen.insert(name).second)
      cost->uncounted.push_back(std::move(name));
  };
  for (ReportedValue &value : llvm::concat<ReportedValue>(arguments, values))
    if (tally.uncountedValues.contains(value.value)) {
      leaveOut(value.name.str());
      listed.insert(value.value);
    }
  for (Value value : tally.uncountedValues) {
    if (listed.contains(value))
      continue;
    Operation *op = value.getDefiningOp();
    leaveOut(describe(op ? op : value.getParentBlock()->getParentOp()).name);
  }
  for (Operation *op : tally.uncountedOps)
    leaveOut(describe(op).name);
  return *cost;
}
