//===- Einsum.cpp - Sums of products, by an equation ----------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

namespace {
/// An axis of an equation is a letter's code, or a negative number for one of
/// the axes of `...`, counted from their end.
using Axes = SmallVector<int, 6>;

/// One operand of an equation, or its result.
struct Term {
  /// The axes, if `...` stands for `hidden` of them.
  Axes expand(size_t hidden) const;

  size_t countLetters() const { return before.size() + after.size(); }

  StringRef before, after;
  bool hasEllipsis;
};

class Einsum {
public:
  explicit Einsum(Node &node) : node(node) {}
  void run();

private:
  std::optional<Term> parse(StringRef text);
  bool addOperand(size_t input, StringRef text);
  std::optional<Axes> readResult(StringRef text);
  Axes getImplicitResult() const;
  Dim countMultiplyAdds(const Axes &result) const;

  Node &node;
  SmallVector<Axes, 2> operands;
  llvm::SmallDenseMap<int, Dim, 16> extents;
  /// How many axes `...` stands for.
  size_t hidden = 0;
};
} // namespace

Axes Term::expand(size_t hidden) const {
  Axes axes(before.begin(), before.end());
  for (int axis = hasEllipsis ? -int(hidden) : 0; axis < 0; ++axis)
    axes.push_back(axis);
  llvm::append_range(axes, after);
  return axes;
}

std::optional<Term> Einsum::parse(StringRef text) {
  auto [before, after] = text.split("...");
  if (!node.require(llvm::all_of(before, llvm::isAlpha) &&
                        llvm::all_of(after, llvm::isAlpha),
                    "its equation has the malformed term '{0}'", text))
    return std::nullopt;
  return Term{before, after, before.size() != text.size()};
}

bool Einsum::addOperand(size_t input, StringRef text) {
  std::optional<Term> term = parse(text);
  if (!term ||
      (term->hasEllipsis && !node.hasRankAtLeast(input, term->countLetters())))
    return false;
  Shape shape = term->hasEllipsis ? node.getShape(input)
                                  : node.getShape(input, term->countLetters());
  // ONNX Runtime fails or crashes on nearly all empty operands.
  requireNotEmpty(node, input, "an operand");
  size_t own = shape.size() - term->countLetters();
  if (!node.require(!own || !hidden || own == hidden,
                    "'...' stands for both {0} and {1} axes", hidden, own))
    return false;
  hidden = std::max(hidden, own);

  const Axes &axes = operands.emplace_back(term->expand(own));
  for (auto [position, axis, extent] : llvm::enumerate(axes, shape)) {
    size_t first = llvm::find(axes, axis) - axes.begin();
    if (first != position) {
      node.same(shape[first], extent,
                "a diagonal needs equal extents, but has {0} and {1}");
      continue;
    }
    auto [entry, isNew] = extents.try_emplace(axis, extent);
    if (isNew)
      continue;
    Dim earlier = entry->second;
    entry->second = rules::broadcastExtents(node, earlier, extent, position);
    if (axis > 0 && !earlier.is(extent))
      node.requirePortable(earlier == extent,
                           "'{0}' stands for both {1} and {2}",
                           std::string(1, char(axis)), earlier, extent);
  }
  return !node.hasFailed();
}

/// The axes of `...`, and then the letters that occur once, in order.
Axes Einsum::getImplicitResult() const {
  Axes result;
  for (int axis : llvm::make_first_range(extents)) {
    size_t uses = 0;
    for (const Axes &operand : operands)
      uses += llvm::count(operand, axis);
    if (axis < 0 || uses == 1)
      result.push_back(axis);
  }
  llvm::sort(result);
  return result;
}

std::optional<Axes> Einsum::readResult(StringRef text) {
  std::optional<Term> term = parse(text);
  if (!term || !node.require(term->hasEllipsis || !hidden,
                             "the result of its equation lacks '...'"))
    return std::nullopt;
  Axes result = term->expand(hidden);
  for (int axis : result)
    if (!node.require(extents.contains(axis) && llvm::count(result, axis) == 1,
                      "the result of its equation has a letter that is "
                      "repeated, or that no operand has"))
      return std::nullopt;
  return result;
}

/// As ONNX Runtime does it: the operands are multiplied from left to right, and
/// an axis is summed as soon as nothing else has it.
Dim Einsum::countMultiplyAdds(const Axes &result) const {
  // An axis is live from the first operand that has it to the last, or to the
  // end if it is in the result.
  llvm::SmallDenseMap<int, std::pair<size_t, size_t>, 16> spans;
  for (auto [index, operand] : llvm::enumerate(operands))
    for (int axis : operand)
      spans.try_emplace(axis, index, index).first->second.second = index;
  for (int axis : result)
    spans[axis].second = operands.size();

  Dim total;
  for (size_t step = 1; step < operands.size(); ++step) {
    Dim products = 1;
    for (auto [axis, span] : spans)
      if (span.first <= step && step <= span.second &&
          span.first != span.second)
        products *= extents.lookup(axis);
    total += products;
  }
  return total;
}

void Einsum::run() {
  node.setMultiplyAdds(Dim::unknown());
  std::string equation = node.getString("equation", "").str();
  llvm::erase(equation, ' ');
  auto [left, right] = StringRef(equation).split("->");
  SmallVector<StringRef> terms;
  left.split(terms, ',');
  if (!node.require(terms.size() == node.getNumInputs(),
                    "its equation has {0} operands, but it has {1} inputs",
                    terms.size(), node.getNumInputs()))
    return;
  for (auto [input, text] : llvm::enumerate(terms))
    if (!addOperand(input, text))
      return;

  bool isImplicit = left.size() == equation.size();
  std::optional<Axes> axes =
      isImplicit ? getImplicitResult() : readResult(right);
  if (!axes)
    return;
  Shape result;
  for (int axis : *axes) {
    result.push_back(extents.lookup(axis));
    requireImplemented(node, !isImplicit || axis < 'A' || axis > 'Z',
                       "capital letters in a result that is left out");
  }
  node.setOutput(0, std::move(result));
  if (node.countsMultiplyAdds())
    node.setMultiplyAdds(countMultiplyAdds(*axes));
}

namespace mlir::shapecalc::onnx {
void addEinsumRules(RuleTable &table) {
  table.add("Einsum", 12, [](Node &node) { Einsum(node).run(); });
}
} // namespace mlir::shapecalc::onnx
