//===- Terminal.cpp - Users' text on a terminal ---------------------------===//

#include "shapecalc/Support/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::shapecalc;

std::string shapecalc::makePrintable(StringRef text) {
  std::string printable;
  while (!text.empty()) {
    StringRef character =
        text.take_front(llvm::getNumBytesForUTF8(text.front()));
    if (!llvm::isPrint(text.front()) &&
        llvm::sys::unicode::columnWidthUTF8(character) <= 0) {
      character = text.take_front();
      printable += "\\" + llvm::toHex(character);
    } else {
      printable += character;
    }
    text = text.drop_front(character.size());
  }
  return printable;
}
