//===- AnswerWriters.cpp - Answers to questions, in text and JSON ---------===//

#include "AnswerWriters.h"
#include "JSONText.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace json = llvm::json;

std::string shapecalc::printSizes(const NamedSizes &sizes) {
  auto print = [](const auto &size) {
    return size.first + " = " + std::to_string(size.second);
  };
  return llvm::join(llvm::map_range(sizes, print), ", ");
}

static void writeDoubt(const std::string &doubt, TextStream &out) {
  if (!doubt.empty())
    out.writeLine(Style::Yellow,
                  "  This is not proved: " + makePrintable(doubt) + ".");
}

static void writeDecision(StringRef question, const Decision &decision,
                          TextStream &out) {
  out.skipLine();
  if (decision.isYes())
    return out.writeLine(Style::Green, question + " Yes.");
  std::string verdict = decision.isNo() ? " No" : " Undecided";
  if (!decision.counterexample.empty())
    verdict += ", not at " + printSizes(decision.counterexample);
  out.writeLine(Style::Yellow, question + makePrintable(verdict) + ":");
  out.writeLine(Style::Yellow, "  " + makePrintable(decision.reason) + ".");
}

void shapecalc::writeAnswers(const Answers &answers, TextStream &out) {
  if (answers.require)
    writeDecision("Does it accept all required sizes?", *answers.require, out);
  if (answers.against)
    writeDecision("Can it replace the old model?", *answers.against, out);
  if (const std::optional<NearestSizes> &nearest = answers.nearest) {
    auto print = [&](const std::optional<NamedSizes> &sizes) {
      return sizes                    ? makePrintable(printSizes(*sizes))
             : nearest->doubt.empty() ? "none"
                                      : "none found";
    };
    out.skipLine();
    out.writeLine(Style::Bold, "The accepted sizes nearest to " +
                                   print(nearest->given) + ":");
    out.writeLine(Style::Plain, "  below  " + print(nearest->below));
    out.writeLine(Style::Plain, "  above  " + print(nearest->above));
    writeDoubt(nearest->doubt, out);
  }
  if (const std::optional<LargestSize> &largest = answers.largest) {
    std::string name = makePrintable(largest->name);
    out.skipLine();
    out.writeLine(Style::Bold,
                  llvm::formatv("The largest {0} that fits in {1:N} bytes:",
                                name, largest->memory));
    if (largest->value)
      out.writeLine(Style::Plain,
                    llvm::formatv("  {0} = {1}, which takes {2:N}", name,
                                  *largest->value, largest->bytes));
    else
      out.writeLine(Style::Plain,
                    largest->doubt.empty() ? "  none" : "  none found");
    writeDoubt(largest->doubt, out);
  }
}

static void writeSizes(StringRef key, const std::optional<NamedSizes> &sizes,
                       json::OStream &out) {
  if (!sizes)
    return out.attribute(key, nullptr);
  out.attributeObject(key, [&] {
    for (const auto &[name, value] : *sizes)
      out.attribute(json::isUTF8(name) ? name : json::fixUTF8(name), value);
  });
}

static void writeDecision(StringRef key, const Decision &decision,
                          json::OStream &out) {
  out.attributeObject(key, [&] {
    if (decision.isYes())
      return out.attribute("holds", true);
    out.attribute("holds", decision.isNo() ? json::Value(false) : nullptr);
    if (decision.isNo())
      writeSizes("counterexample", decision.counterexample, out);
    out.attribute("reason", toJSONText(decision.reason));
  });
}

void shapecalc::writeAnswers(const Answers &answers, json::OStream &out) {
  if (answers.require)
    writeDecision("require", *answers.require, out);
  if (answers.against)
    writeDecision("against", *answers.against, out);
  json::Object unproved;
  if (const std::optional<NearestSizes> &nearest = answers.nearest) {
    out.attributeObject("nearest", [&] {
      writeSizes("below", nearest->below, out);
      writeSizes("above", nearest->above, out);
    });
    if (!nearest->doubt.empty())
      unproved["nearest"] = toJSONText(nearest->doubt);
  }
  if (const std::optional<LargestSize> &largest = answers.largest) {
    std::optional<NamedSizes> sizes;
    if (largest->value)
      sizes = NamedSizes{{largest->name, *largest->value}};
    writeSizes("largest", sizes, out);
    if (!largest->doubt.empty())
      unproved["largest"] = toJSONText(largest->doubt);
  }
  if (!unproved.empty())
    out.attribute("unproved", std::move(unproved));
}
