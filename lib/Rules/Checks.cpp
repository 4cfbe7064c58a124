//===- Checks.cpp - The conditions that a rule states ---------------------===//

#include "shapecalc/Rules/Checks.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
struct LabelText {
  StringRef name, message;
};
} // namespace

static constexpr LabelText labelTexts[] = {
#define SHAPECALC_LABEL(enumerator, name, message) {name, message},
#include "shapecalc/Rules/Labels.def"
};

StringRef shapecalc::getLabelName(Label label) {
  return labelTexts[size_t(label)].name;
}

std::string Shape::str() const {
  if (!hasRank())
    return "*";
  std::string text = "[";
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(*this, os);
  return text + "]";
}

Detail::Detail(double number)
    : text(llvm::to_string(llvm::format("%.15g", number))) {}

Detail::Detail(AxisName axis)
    : text(axis.letter ? std::string(1, axis.letter)
                       : std::to_string(axis.number)) {}

std::string Condition::str() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  StringRef rest = message ? message : labelTexts[size_t(label)].message;
  for (size_t brace; (brace = rest.find('{')) != StringRef::npos;
       rest = rest.drop_front(brace + 3)) {
    const Detail &detail = details[rest[brace + 1] - '0'];
    os << rest.take_front(brace)
       << (detail.text ? *detail.text : detail.number.str());
  }
  os << rest << " [" << getLabelName(label) << ']';
  return text;
}

bool Checks::require(Condition condition) {
  Predicate predicate = condition.predicate;
  if (predicate.isUnknown())
    giveUp();
  else if (!predicate.isTrue())
    add(std::move(condition));
  return !predicate.isFalse();
}

void Checks::add(Condition condition) {
  // Keep only the first failure. Later conditions may use invalid values.
  if (failure)
    return;
  if (condition.predicate.isFalse()) {
    failure = std::move(condition);
    return;
  }
  if (assumes)
    DimContext::assume(condition.predicate);
  open.push_back(std::move(condition));
}

Dim Checks::getBetterKnown(Dim lhs, Dim rhs) {
  auto getCost = [](Dim dim) {
    return std::tuple(!dim.isConstant() && !dim.isSymbolic(), dim.isOpaque(),
                      dim.getTreeSize());
  };
  return getCost(rhs) < getCost(lhs) ? rhs : lhs;
}

Shape Checks::requireOtherRank(const Shape &shape, size_t rank,
                               const char *role) {
  if (require(shape.getRank() == int64_t(rank), Label::Rank, role, rank,
              shape.getRank()))
    return getExtentsAtRank(shape, rank);
  return Shape::filled(rank, Dim::unknown());
}

void Checks::requireValidResult(const Shape &result) {
  require(result.size() <= maxRank, Label::RankLimit, result.size(), maxRank);
  for (auto [axis, extent] : llvm::enumerate(result))
    if (LLVM_UNLIKELY(!extent.fits()))
      require(false, Label::Overflow,
              "the result's axis " + std::to_string(axis), extent);
}
