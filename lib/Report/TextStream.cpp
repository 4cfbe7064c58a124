//===- TextStream.cpp - Lines and tables for a terminal -------------------===//

#include "TextStream.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Finds where to break a line: at the last space with the least bracket depth,
/// preferring one before a `+`. At least a third of the line must be filled.
static size_t findBreak(StringRef text, size_t width) {
  size_t best = 0;
  std::pair<int, bool> bestRank;
  int depth = 0;
  for (size_t at = 0; at <= width; ++at) {
    depth += (text[at] == '(') - (text[at] == ')');
    if (text[at] != ' ' || at <= width / 3)
      continue;
    std::pair rank = {depth, !text.substr(at).starts_with(" + ")};
    if (best == 0 || rank <= bestRank) {
      best = at;
      bestRank = rank;
    }
  }
  if (best != 0)
    return best;
  // Don't break inside a UTF-8 character.
  for (best = width; best > 1 && (text[best] & 0xC0) == 0x80;)
    --best;
  return best;
}

SmallVector<StringRef> shapecalc::wrapText(StringRef text, size_t width) {
  SmallVector<StringRef> lines;
  while (text.size() > width) {
    size_t end = findBreak(text, width);
    lines.push_back(text.take_front(end));
    text = text.drop_front(end).ltrim(' ');
  }
  lines.push_back(text);
  return lines;
}

void TextStream::writeLine(Style style, const Twine &text) {
  if (colours && style != Style::Plain)
    os << "\033[" << int(style) << 'm' << text << "\033[0m\n";
  else
    os << text << '\n';
}

void TextStream::writeWrapped(Style style, const Twine &lead, StringRef text) {
  std::string indent = lead.str();
  size_t width = maxWidth - std::min(indent.size(), maxWidth / 2);
  for (auto [index, line] : llvm::enumerate(wrapText(text, width))) {
    writeLine(style, indent + line);
    if (index == 0)
      indent.assign(indent.size() + 2, ' ');
  }
}

void TextTable::addCells(ArrayRef<StringRef> texts) {
  // Cap the width, so that one long formula doesn't widen the whole table.
  constexpr int widest = 64;
  for (StringRef cell : texts) {
    size_t column = rows.back().cellCount++;
    unsigned width =
        std::clamp(llvm::sys::unicode::columnWidthUTF8(cell), 0, widest);
    widths.resize(std::max(widths.size(), column + 1));
    widths[column] = std::max<size_t>(widths[column], width);
    cells.push_back({unsigned(cell.size()), width});
    text += cell;
  }
}

void TextTable::write(TextStream &out) const {
  const Cell *cell = cells.data();
  StringRef rest = text;
  std::string line;
  for (Row row : rows) {
    line.clear();
    for (size_t column = 0; column < row.cellCount; ++column, ++cell) {
      size_t space = widths[column] - cell->width;
      bool isNumber = column >= firstNumber;
      line.append(2 + (isNumber ? space : 0), ' ');
      line += rest.take_front(cell->bytes);
      line.append(isNumber ? 0 : space, ' ');
      rest = rest.drop_front(cell->bytes);
    }
    out.writeLine(row.style, StringRef(line).rtrim());
  }
}
