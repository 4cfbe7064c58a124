//===- MaskedRange.cpp - Bounds on the elements that a mask picks ---------===//
//
// T5 turns a distance `d` into an index with
//
//   Where(d < 8, d, Min(8 + Cast(Log(d / 8) * 2.9), 15))
//
// Taken alone, neither operand is in range: `d` is as large as the sequence is
// long, and the logarithm of 0 is infinite. But the first is picked only where
// `d <= 7`, and the second only where `d >= 8`. So the rules of the nodes from
// `d` to each operand are run again, with those bounds on `d`.
//
//===----------------------------------------------------------------------===//

#include "MaskedRange.h"
#include "shapecalc/ONNX/IR/Dialect.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// The node that gives `value`, if it has one of these op types and the usual
/// broadcasting, which came with opset 7.
static NodeOp findNode(Value value, ArrayRef<StringRef> opTypes) {
  auto node = value.getDefiningOp<NodeOp>();
  if (!node)
    return nullptr;
  OperatorAttr action = node.getAction();
  bool matches = action.getDomain() == defaultDomain &&
                 action.getOpset() >= 7 &&
                 llvm::is_contained(opTypes, StringRef(action.getOpType())) &&
                 !action.getAttributes().contains(OperatorAttr::signatureName);
  return matches && !node.getInputs().empty() ? node : nullptr;
}

namespace {
/// What is known of tensors at the positions where one of them, the source, is
/// within narrower bounds.
class Narrowing {
public:
  Narrowing(RuleContext &analysis, Value source, const ElementRange &bounds)
      : analysis(analysis) {
    const Facts &whole = analysis.getFacts(source);
    Facts part(whole.shape, whole.type);
    part.setRange(bounds);
    narrowed[source] = &storage.emplace_front(std::move(part));
  }

  /// Null unless `value` is computed from the source, element by element.
  const Facts *find(Value value);

private:
  /// One call of a rule. Its conditions were recorded when it first ran.
  struct Call : RuleContext {
    explicit Call(Narrowing &owner) : owner(owner) {}
    const Facts &getFacts(Value value) override {
      const Facts *facts = owner.narrowed.lookup(value);
      return facts ? *facts : owner.analysis.getFacts(value);
    }
    void assume(Assumption assumption) override {
      owner.analysis.assume(assumption);
    }
    Narrowing &owner;
  };

  /// The search for the source must not go back through a whole network.
  static constexpr size_t maxVisited = 64;

  RuleContext &analysis;
  DenseMap<Value, const Facts *> narrowed;
  std::forward_list<Facts> storage;
};

/// Says that `lower + gap <= upper`.
struct Ordering {
  Value lower, upper;
  int64_t gap;
};
} // namespace

const Facts *Narrowing::find(Value value) {
  if (auto [entry, isNew] = narrowed.try_emplace(value); !isNew)
    return entry->second;
  NodeOp node = findNode(value, {"Abs", "Add", "Cast", "Ceil", "Clip", "Div",
                                 "Floor", "Identity", "Log", "Max", "Min",
                                 "Mod", "Mul", "Neg", "Relu", "Sign", "Sub"});
  if (!node || narrowed.size() > maxVisited ||
      llvm::count_if(node.getInputs(),
                     [&](Value input) { return find(input); }) == 0)
    return nullptr;
  Call call(*this);
  node.applyShapeRule(call);
  if (call.getFailure())
    return nullptr;
  return narrowed[value] = &storage.emplace_front(*call.getResults()[0].facts);
}

/// What holds at the positions where `mask` is `truth`.
static std::optional<Ordering> findOrdering(RuleContext &context, Value mask,
                                            bool truth) {
  // Exporters add a cast or two, which change nothing.
  constexpr unsigned maxWrappers = 4;
  for (unsigned count = 0; count < maxWrappers; ++count) {
    NodeOp wrapper = findNode(mask, {"Cast", "Identity", "Not"});
    if (!wrapper || context.getFacts(mask).type != ElementType::Bool)
      break;
    truth ^= wrapper.getAction().getOpType() == "Not";
    mask = wrapper.getInputs()[0];
  }
  // `Sign(x) != 1` says `x < 1`.
  if (NodeOp equal = findNode(mask, {"Equal"});
      equal && !truth && equal.getInputs().size() == 2) {
    NodeOp sign = findNode(equal.getInputs()[0], {"Sign"});
    const Facts &other = context.getFacts(equal.getInputs()[1]);
    ElementRange range = other.getRange();
    if (sign && isInteger(other.type) && other.type != ElementType::U64 &&
        range.least.getInteger().is(1) && range.greatest.getInteger().is(1))
      return Ordering{sign.getInputs()[0], equal.getInputs()[1], 1};
  }
  NodeOp comparison =
      findNode(mask, {"Less", "LessOrEqual", "Greater", "GreaterOrEqual"});
  if (!comparison || comparison.getInputs().size() != 2)
    return std::nullopt;
  Value lhs = comparison.getInputs()[0], rhs = comparison.getInputs()[1];
  // Floats may be NaN, and a `Dim` can't hold every `uint64`.
  ElementType type = context.getFacts(lhs).type;
  if (!isInteger(type) || type == ElementType::U64)
    return std::nullopt;
  StringRef opType = comparison.getAction().getOpType();
  if (opType.starts_with("Less") != truth)
    std::swap(lhs, rhs);
  return Ordering{lhs, rhs, opType.ends_with("OrEqual") != truth};
}

/// The tighter of two bounds, either of which may be unknown.
static Dim tighten(Dim (*pick)(Dim, Dim), Dim own, Dim other) {
  return own.isUnknown() ? other : other.isUnknown() ? own : pick(own, other);
}

ElementRange onnx::getMaskedRange(RuleContext &context, Value tensor,
                                  Value mask, bool truth) {
  std::optional<Ordering> ordering = findOrdering(context, mask, truth);
  if (!ordering)
    return {};
  context.forbidReuse();

  ElementRange lower = context.getFacts(ordering->lower).getRange(),
               upper = context.getFacts(ordering->upper).getRange();
  Dim least = lower.least.getInteger(), greatest = upper.greatest.getInteger();
  ElementRange result;
  auto narrow = [&](Value source, Dim from, Dim to) {
    Narrowing narrowing(context, source, ElementRange::within(from, to));
    const Facts *facts = narrowing.find(tensor);
    ElementRange range = facts ? facts->getRange() : ElementRange();
    result.least =
        tighten(max, result.least.getInteger(), range.least.getInteger());
    result.greatest =
        tighten(min, result.greatest.getInteger(), range.greatest.getInteger());
    return facts && !(range.least.isKnown() && range.greatest.isKnown());
  };
  for (auto [source, from, to] :
       {std::tuple(ordering->lower, least,
                   tighten(min, lower.greatest.getInteger(),
                           greatest - ordering->gap)),
        std::tuple(
            ordering->upper,
            tighten(max, upper.least.getInteger(), least + ordering->gap),
            greatest)}) {
    // A formula may not get through floats, but constants do.
    if (bool isUnbounded = narrow(source, from, to); isUnbounded)
      narrow(source, from.getBounds().lower, to.getBounds().upper);
  }
  return result;
}
