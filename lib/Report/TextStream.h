//===- TextStream.h - Lines and tables for a terminal ---------------------===//

#ifndef SHAPECALC_LIB_REPORT_TEXTSTREAM_H
#define SHAPECALC_LIB_REPORT_TEXTSTREAM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::shapecalc {
/// The values are ANSI SGR codes.
enum class Style : uint8_t {
  Plain = 0,
  Bold = 1,
  Faint = 2,
  Green = 32,
  Yellow = 33
};

/// Breaks `text` into lines of at most `width` bytes: between the terms of a
/// sum if it can, else at a space, else between two characters.
SmallVector<StringRef> wrapText(StringRef text, size_t width);

class TextStream {
public:
  static constexpr size_t maxWidth = 120;

  TextStream(raw_ostream &os, bool colours) : os(os), colours(colours) {}

  void skipLine() { os << '\n'; }
  void writeLine(Style style, const Twine &text);
  /// Continues a long `text` on further lines, indented past `lead`.
  void writeWrapped(Style style, const Twine &lead, StringRef text);

private:
  raw_ostream &os;
  bool colours;
};

/// Collects rows, and writes them in columns.
class TextTable {
public:
  /// The columns from `firstNumber` on are aligned to the right.
  explicit TextTable(size_t firstNumber) : firstNumber(firstNumber) {}

  void addRow(Style style) { rows.push_back({style, 0}); }
  /// Extends the last row.
  void addCells(ArrayRef<StringRef> texts);
  size_t getRowCount() const { return rows.size(); }
  void write(TextStream &out) const;

private:
  struct Row {
    Style style;
    uint8_t cellCount;
  };
  struct Cell {
    unsigned bytes, width;
  };

  size_t firstNumber;
  SmallVector<size_t> widths;
  std::vector<Row> rows;
  std::vector<Cell> cells;
  /// The text of all cells. A string for each would take four times the memory.
  std::string text;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_TEXTSTREAM_H
