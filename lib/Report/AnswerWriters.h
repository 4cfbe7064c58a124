//===- AnswerWriters.h - Answers to questions, in text and JSON -----------===//

#ifndef SHAPECALC_LIB_REPORT_ANSWERWRITERS_H
#define SHAPECALC_LIB_REPORT_ANSWERWRITERS_H

#include "TextStream.h"
#include "shapecalc/Report/Answers.h"
#include "llvm/Support/JSON.h"

namespace mlir::shapecalc {
void writeAnswers(const Answers &answers, TextStream &out);
/// Adds keys to the object of a function.
void writeAnswers(const Answers &answers, llvm::json::OStream &out);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_ANSWERWRITERS_H
