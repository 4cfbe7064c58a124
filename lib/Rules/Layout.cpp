//===- Layout.cpp - Orders of axes, with blocks ---------------------------===//

#include "shapecalc/Rules/Layout.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

static StringRef getLetters(Layout::Family family, size_t spatialRank) {
  static constexpr StringRef letters[2][3] = {{"NCW", "NCHW", "NCDHW"},
                                              {"OIW", "OIHW", "OIDHW"}};
  return letters[size_t(family)][spatialRank - 1];
}

Layout::Layout(StringRef text) { problem = parse(text); }

const char *Layout::parse(StringRef text) {
  // Layouts are parsed on every call of a rule. On such short text, one loop is
  // faster than several calls of `StringRef::contains`.
  spatialRank = 1;
  for (char letter : text) {
    if (letter == 'O' || letter == 'I')
      family = Family::Kernel;
    if (letter == 'D' || letter == 'H')
      spatialRank = std::max<uint8_t>(spatialRank, letter == 'D' ? 3 : 2);
  }
  StringRef letters = getLetters(family, spatialRank);

  unsigned seen = 0;
  for (uint8_t position = 0; !text.empty(); ++position) {
    int64_t block = 0;
    if (llvm::isDigit(text.front()) &&
        (text.consumeInteger(10, block) || block < 1))
      return "a block must be from 1 to 2^63 - 1";
    if (text.empty() || llvm::isLower(text.front()) != (block != 0))
      return "a block is a number and a small letter";
    size_t axis =
        llvm::find(letters, llvm::toUpper(text.front())) - letters.begin();
    text = text.drop_front();
    if (axis == letters.size())
      return "it has a letter that names no axis";
    if (block ? blocks[axis] != 0 : seen >> axis & 1)
      return block ? "an axis has two blocks" : "an axis appears twice";
    if (block) {
      blocks[axis] = block;
      blockPositions[axis] = position;
      ++blockCount;
    } else {
      positions[axis] = position;
      seen |= 1U << axis;
    }
  }
  return seen + 1 == 1U << letters.size() ? nullptr : "an axis is missing";
}

Layout Layout::getTransposedKernel() {
  Layout layout;
  layout.family = Family::Kernel;
  std::swap(layout.positions[0], layout.positions[1]);
  return layout;
}

bool Layout::reportProblem(Checks &checks, Family expected,
                           const char *clause) const {
  std::string letters = getLetters(expected, spatialRank).str();
  return checks.require(false, Label::Layout, clause,
                        (problem ? problem : "it has the wrong letters") +
                            ("; expected an order of " + letters));
}

Shape Layout::toLogical(Checks &checks, const Shape &shape, size_t spatial,
                        const char *role) const {
  Shape physical = checks.withRank(shape, getRank(spatial + 2), role);
  Shape logical;
  for (size_t axis = 0; axis < spatial + 2; ++axis) {
    Dim extent = physical[getPosition(axis)];
    if (int64_t block = getBlock(axis)) {
      checks.same(physical[blockPositions[axis]], block, Label::BlockExtent,
                  role, AxisName(axis, getLetters(family, spatial)[axis]));
      extent = checks.fitting(extent * block, "a blocked extent");
    }
    logical.push_back(extent);
  }
  return logical;
}

Shape Layout::toResult(Checks &checks, const Shape &logical) const {
  if (Resolution *resolution = checks.getResolution())
    resolution->logicalResult = logical;
  Shape physical = Shape::filled(getRank(logical.size()), 0);
  for (size_t axis = 0; axis < logical.size(); ++axis) {
    Dim extent = logical[axis];
    if (int64_t block = getBlock(axis)) {
      physical[blockPositions[axis]] = block;
      extent = ceilDiv(checks.fitting(extent, "a blocked extent"), block);
    }
    physical[getPosition(axis)] = extent;
  }
  return physical;
}
