//===- JSONText.h - Names and formulas as strings of JSON -----------------===//

#ifndef SHAPECALC_LIB_REPORT_JSONTEXT_H
#define SHAPECALC_LIB_REPORT_JSONTEXT_H

#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace mlir::shapecalc {
/// Names may be any bytes, and JSON is UTF-8. The result may refer to `text`.
inline llvm::json::Value toJSONText(StringRef text) {
  if (llvm::json::isUTF8(text))
    return text;
  return llvm::json::fixUTF8(text);
}

/// A huge overflow prints as "more than 2^126", which is no formula, so use
/// `?`.
inline std::string toJSONFormula(Dim formula) {
  std::string text = formula.str();
  return formula.fits() || llvm::isDigit(text.front()) ? text : "?";
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_JSONTEXT_H
