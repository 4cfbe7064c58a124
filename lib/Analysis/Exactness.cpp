//===- Exactness.cpp - What an answer leaves out or assumes ---------------===//

#include "DataSizeNames.h"
#include "Interpreter.h"
#include "shapecalc/Rules/Reasons.h"
#include "llvm/ADT/MapVector.h"

#include <map>

using namespace mlir;
using namespace mlir::shapecalc;

void ShapeAnalysis::forEachInexactOp(function_ref<bool(InexactOp)> visit) {
  DenseSet<Operation *> seen;
  auto isOpen = [&](Operation *op, Predicate predicate) {
    return !seen.contains(op) && !proves(predicate) &&
           !(predicate.isOpaque() && getDataSizeNames().proves(predicate)) &&
           seen.insert(op).second;
  };
  for (const detail::Doubt &doubt : interpreter->doubts)
    if (isOpen(doubt.cause.op, doubt.unless) && !visit(doubt.cause))
      return;

  for (const auto &[op, condition] : interpreter->requirements)
    if (!condition.predicate.isPrintable() && !getSolver().isExact() &&
        seen.insert(op).second &&
        !visit({op, "one of its conditions has no formula",
                "give the input sizes with --bind"}))
      return;

  for (const auto &[op, condition] : interpreter->possibleRequirements) {
    if (!isOpen(op, condition.predicate))
      continue;
    Predicate named = getDataSizeNames().name(condition.predicate);
    std::string reason;
    if (condition.predicate.isFalse())
      reason = "it fails if it runs, and the sizes don't tell whether it does";
    else if (!condition.predicate.isOpaque())
      reason = "the sizes don't tell whether it runs, and it " +
               (isShortEnoughForReason(condition.predicate)
                    ? "needs " + condition.predicate.str()
                    : "does not accept all sizes");
    else if (isShortEnoughForReason(named))
      reason = "it needs " + named.str() + ", which data decides";
    else if (!named.isOpaque())
      reason = "one of its conditions is on a size that data decides";
    else
      reason = "one of its conditions depends on a size that is not known";
    if (!visit({op, reason, ""}))
      return;
  }
}

Operation *ShapeAnalysis::findInexactOp() {
  if (!inexactOp) {
    inexactOp = nullptr;
    forEachInexactOp([&](const InexactOp &first) {
      inexactOp = first.op;
      return false;
    });
  }
  return *inexactOp;
}

/// Whether the rank, an extent or an integer element is unknown or opaque.
static bool isVague(const Facts &facts) {
  if (!facts.shape.hasRank() ||
      llvm::any_of(facts.shape, std::mem_fn(&Dim::isOpaque)))
    return true;
  std::optional<SmallVector<Dim, 4>> integers = facts.getIntegers();
  return integers && !isFloat(facts.type) &&
         llvm::any_of(*integers, std::mem_fn(&Dim::isOpaque));
}

std::vector<InexactOp> ShapeAnalysis::findInexactOps() {
  std::vector<InexactOp> found;
  DenseSet<Operation *> causes, consequences;
  if (!findInexactOp())
    return found;
  forEachInexactOp([&](InexactOp one) {
    causes.insert(one.op);
    found.push_back(std::move(one));
    return true;
  });

  // One op without a rule leaves the ops after it unranked, and so inexact too.
  // Leave those out, so that the real cause stands out.
  DenseMap<Operation *, size_t> positions;
  getFunction().walk([&](Operation *op) {
    if (causes.contains(op))
      positions.try_emplace(op, positions.size());
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          (causes.contains(source) || consequences.contains(source)) &&
          isVague(getFacts(operand)))
        consequences.insert(op);
  });
  // Ops in other functions come last.
  for (const InexactOp &one : found)
    positions.try_emplace(one.op, positions.size());
  llvm::erase_if(found, [&](const InexactOp &one) {
    return one.remedy.empty() && consequences.contains(one.op);
  });
  llvm::sort(found, [&](const InexactOp &lhs, const InexactOp &rhs) {
    return positions.at(lhs.op) < positions.at(rhs.op);
  });
  return found;
}

bool ShapeAnalysis::isExact() {
  return acceptsNothing() || (!findInexactOp() && getSolver().isExact());
}

ArrayRef<Observation> ShapeAnalysis::getAssumptions() const {
  return interpreter->assumptions;
}

SmallVector<Predicate>
shapecalc::detail::Interpreter::getAssumedLimits() const {
  SmallVector<Predicate> limits;
  auto add = [&](Predicate limit) {
    if (limit.isSymbolic() && limit.isPrintable())
      limits.push_back(limit);
  };
  if (assumed.contains({nullptr, Findings::Assumption::SizeLimit}))
    for (const InputSize &input : inputs)
      add(input.size <= Findings::sizeLimit);
  if (assumed.contains({nullptr, Findings::Assumption::ElementLimit}))
    for (const Shape *shape : measuredShapes)
      add(shape->getElementCount() < Findings::elementLimit);
  return limits;
}

SmallVector<Predicate> ShapeAnalysis::getAssumedLimits() const {
  return interpreter->getAssumedLimits();
}

Predicate ShapeAnalysis::getUserCondition() const {
  return interpreter->userCondition;
}

std::vector<Observation> ShapeAnalysis::findRemarks() {
  // Ops with the same message, such as all the pools of a network, share one
  // remark. It gives the sizes at which any of them is not portable.
  struct Complaint {
    SmallVector<Operation *> ops;
    SmallVector<Predicate> failures, where;
  };
  llvm::MapVector<std::string, Complaint, std::map<std::string, unsigned>>
      complaints;
  auto describe = [&](Predicate sizes) {
    return sizes.isTrue() ? SmallVector<Predicate>()
                          : getSolver().describeWhere(sizes);
  };
  for (const auto &[op, condition] : interpreter->remarks) {
    std::optional<SmallVector<Predicate>> where =
        describe(!condition.predicate);
    if (!where)
      continue;
    Complaint &complaint = complaints[condition.str()];
    complaint.ops.push_back(op);
    complaint.failures.push_back(!condition.predicate);
    complaint.where = std::move(*where);
  }

  std::vector<Observation> found;
  for (auto &[text, complaint] : complaints) {
    if (complaint.ops.size() > 1)
      complaint.where = describe(Predicate::any(complaint.failures))
                            .value_or(complaint.where);
    std::string message = "not portable";
    for (auto [index, part] : llvm::enumerate(complaint.where))
      message += (index ? ", " : " where ") + part.str();
    message += ": " + text;
    for (Operation *op : complaint.ops)
      found.push_back({op, message});
  }
  return found;
}
