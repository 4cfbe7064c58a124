//===- TextStream.cpp - Lines and tables for a terminal -------------------===//

#include "TextStream.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::shapecalc;

SmallVector<StringRef> shapecalc::wrapText(StringRef text, size_t width) {
  SmallVector<StringRef> lines;
  while (text.size() > width) {
    StringRef head = text.take_front(width + 1);
    auto isGood = [&](size_t at) { return at > width / 2 && at <= width; };
    size_t end = head.rfind(" + ");
    if (!isGood(end))
      end = head.rfind(' ');
    if (!isGood(end))
      for (end = width; end > 1 && (text[end] & 0xC0) == 0x80;)
        --end;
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

void TextStream::writeTable(ArrayRef<Row> rows, size_t firstNumber) {
  // One long formula is not to push every other row apart.
  constexpr int widest = 64;
  auto getWidth = [](StringRef cell) {
    return llvm::sys::unicode::columnWidthUTF8(cell);
  };
  SmallVector<int> widths;
  for (const Row &row : rows) {
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (auto [width, cell] : llvm::zip(widths, row.cells))
      width = std::max(width, std::min(getWidth(cell), widest));
  }
  for (const Row &row : rows) {
    std::string line;
    for (auto [column, cell] : llvm::enumerate(row.cells)) {
      std::string space(std::max(widths[column] - getWidth(cell), 0), ' ');
      line += "  " + (column < firstNumber ? cell + space : space + cell);
    }
    writeLine(row.style, StringRef(line).rtrim());
  }
}
