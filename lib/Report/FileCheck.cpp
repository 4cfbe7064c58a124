//===- FileCheck.cpp - CHECK lines that pin the text report ---------------===//

#include "shapecalc/Report/ModuleReport.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Keeps a name from opening a pattern or a variable, or from being read as a
/// directive of FileCheck or lit, such as `RUN:` and `END.`.
static void writePattern(StringRef line, raw_ostream &os) {
  for (auto [at, c] : llvm::enumerate(line)) {
    char before = at ? line[at - 1] : ' ';
    if (c == '{' || (c == '[' && before == '[') ||
        ((c == ':' || c == '.' || c == '=') && llvm::isUpper(before)) ||
        (c == ':' && before == '}'))
      os << "{{[" << c << "]}}";
    else
      os << c;
  }
}

void shapecalc::writeFileCheck(const ModuleReport &report, raw_ostream &os) {
  std::string text;
  llvm::raw_string_ostream textStream(text);
  writeText(report, /*colours=*/false, textStream);
  // Nothing may come before the first line, or after the last.
  os << "// CHECK-NOT:  {{.}}\n";
  if (text.empty())
    return;
  bool isFirst = true;
  for (StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
    if (line.empty()) {
      os << "// CHECK-EMPTY:\n";
      continue;
    }
    os << (std::exchange(isFirst, false) ? "// CHECK:      "
                                         : "// CHECK-NEXT: ")
       << "{{^}}";
    writePattern(line, os);
    os << "{{$}}\n";
  }
  os << "// CHECK-NOT:  {{.}}\n";
}
