//===- JSON.cpp - The report for programs ---------------------------------===//

#include "llvm/Support/JSON.h"
#include "AnswerWriters.h"
#include "JSONText.h"
#include "TextCache.h"
#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace json = llvm::json;

namespace {
class FunctionWriter {
public:
  FunctionWriter(const FunctionReport &report, json::OStream &out)
      : report(report), out(out) {}
  void write();

private:
  template <typename Range, typename Writer>
  void writeObjects(StringRef key, const Range &items, Writer writeItem) {
    out.attributeArray(key, [&] {
      for (const auto &item : items)
        out.object([&] { writeItem(item); });
    });
  }

  StringRef encode(Dim formula);
  std::string encode(const Shape *shape);
  std::string encodeAllButName(const ReportedValue &value);
  void writeFormula(StringRef key, Dim formula);
  void writeNotes(StringRef key, ArrayRef<Note> notes);
  void writeDataSizes();
  void writeOp(const ReportedOp &op);
  void writeSymbols();
  void writeValues(StringRef key, ArrayRef<ReportedValue> values);
  void writeAccepts();
  void writeCost(const Cost &cost);

  const FunctionReport &report;
  json::OStream &out;
  TextCache<Dim> formulas;
  TextCache<Type> types;
};
} // namespace

static std::string encodeText(StringRef text) {
  return llvm::to_string(toJSONText(text));
}

/// ONNX's own types are `string`, and `?` for one that is not known.
static std::string printElementType(Type type) {
  std::string text = llvm::to_string(type);
  StringRef name = text;
  if (!name.consume_front("!shapecalc_onnx."))
    return text;
  return name == "any" ? "?" : name.str();
}

/// The result is valid until the next call.
StringRef FunctionWriter::encode(Dim formula) {
  return formulas.get(formula,
                      [&] { return '"' + toJSONFormula(formula) + '"'; });
}

std::string FunctionWriter::encode(const Shape *shape) {
  if (!shape || !shape->hasRank())
    return "null";
  std::string text = "[";
  llvm::interleave(
      *shape, [&](Dim extent) { text += encode(extent); },
      [&] { text += ','; });
  return text + ']';
}

void FunctionWriter::writeFormula(StringRef key, Dim formula) {
  out.attributeBegin(key);
  out.rawValue(encode(formula));
  out.attributeEnd();
}

void FunctionWriter::writeOp(const ReportedOp &op) {
  out.attribute("name", toJSONText(op.name));
  out.attribute("op", toJSONText(op.kind));
}

void FunctionWriter::writeSymbols() {
  json::Object written;
  out.attributeArray("symbols", [&] {
    for (const auto &[symbol, writtenAs] : report.accepts.symbols) {
      out.value(symbol.getName());
      if (symbol.getName() != writtenAs)
        written[symbol.getName()] = toJSONText(writtenAs);
    }
  });
  if (!written.empty())
    out.attribute("written_as", std::move(written));
}

std::string FunctionWriter::encodeAllButName(const ReportedValue &value) {
  std::string text;
  auto add = [&](StringRef key, StringRef encoded) {
    text.append(",\"").append(key).append("\":").append(encoded);
  };
  if (!value.kind.empty())
    add("op", encodeText(value.kind));
  add("shape", encode(value.shape));
  if (value.dataShape)
    add("data_shape", encode(value.dataShape));
  add("type", types.get(value.elementType, [&] {
    return encodeText(printElementType(value.elementType));
  }));
  if (report.cost)
    add("bytes", encode(value.bytes));
  if (report.cost && !value.kind.empty())
    add("multiply_adds", encode(value.multiplyAdds));
  return text;
}

/// The values are nearly all of a large report, and most of them differ from an
/// earlier one only by their name. So the rest is encoded once, and copied.
void FunctionWriter::writeValues(StringRef key,
                                 ArrayRef<ReportedValue> values) {
  TextCache<std::tuple<const char *, const Shape *, Type, Dim, Dim>> encoded;
  auto isPlain = [](char c) {
    return llvm::isPrint(c) && c != '"' && c != '\\';
  };
  auto writeValue = [&](const ReportedValue &value, raw_ostream &os) {
    const std::string &rest =
        encoded.get({value.kind.data(), value.getMostPreciseShape(),
                     value.elementType, value.bytes, value.multiplyAdds},
                    [&] { return encodeAllButName(value); });
    os << "{\"name\":";
    if (llvm::all_of(value.name, isPlain))
      os << '"' << value.name << '"';
    else
      os << toJSONText(value.name);
    os << rest << '}';
  };
  out.attributeArray(key, [&] {
    for (const ReportedValue &value : values)
      out.rawValue([&](raw_ostream &os) { writeValue(value, os); });
  });
}

void FunctionWriter::writeNotes(StringRef key, ArrayRef<Note> notes) {
  writeObjects(key, notes, [&](const Note &note) {
    writeOp(note.op);
    out.attribute("message", toJSONText(note.message));
  });
}

void FunctionWriter::writeDataSizes() {
  writeObjects("data_sizes", report.dataSizes,
               [&](const ReportedDataSize &size) {
                 out.attribute("name", size.symbol.getName());
                 out.attribute("from", toJSONText(size.from.name));
                 writeFormula("min", size.least);
                 writeFormula("max", size.most);
               });
}

void FunctionWriter::writeAccepts() {
  const AcceptedSizes &accepts = report.accepts;
  out.attribute("exact", accepts.isExact);
  out.attributeArray("conditions", [&] {
    for (const AcceptedSizes::Condition &condition : accepts.conditions)
      out.value(condition.predicate.str());
  });
  out.attributeArray("causes", [&] {
    for (const AcceptedSizes::Condition &condition : accepts.conditions)
      out.array([&] {
        for (const AcceptedSizes::Cause &cause : condition.causes)
          out.object([&] {
            writeOp(cause.op);
            out.attribute("label", getLabelName(cause.label));
          });
      });
  });
  writeNotes("assumes", accepts.assumptions);
  if (accepts.inexactOps.empty())
    return;
  auto writeInexact = [&](const AcceptedSizes::InexactOp &inexact) {
    writeOp(inexact.op);
    out.attribute("reason", toJSONText(inexact.reason));
    out.attribute("remedy", toJSONText(inexact.remedy));
  };
  out.attributeObject("inexact_from",
                      [&] { writeInexact(accepts.inexactOps.front()); });
  writeObjects("inexact", accepts.inexactOps, writeInexact);
}

void FunctionWriter::writeCost(const Cost &cost) {
  writeFormula("multiply_adds", cost.multiplyAdds);
  writeFormula("weight_bytes", cost.weightBytes);
  writeFormula("peak_bytes", cost.peakBytes);
  out.attributeArray("uncounted", [&] {
    for (const std::string &name : cost.uncounted)
      out.value(toJSONText(name));
  });
  out.attribute("upper_bound", cost.isUpperBound);
}

void FunctionWriter::write() {
  out.attribute("name", toJSONText(report.name));
  writeSymbols();
  writeValues("arguments", report.arguments);
  writeValues("values", report.values);
  out.attributeArray("results", [&] {
    for (const Shape *shape : report.results)
      out.rawValue(encode(shape));
  });
  out.attributeObject("accepts", [&] { writeAccepts(); });
  writeNotes("remarks", report.remarks);
  writeDataSizes();
  if (report.cost)
    out.attributeObject("cost", [&] { writeCost(*report.cost); });
  writeAnswers(report.answers, out);
}

void shapecalc::writeJSON(const FunctionReport &report, raw_ostream &os) {
  json::OStream out(os);
  out.object([&] { FunctionWriter(report, out).write(); });
}

void shapecalc::writeJSON(const ModuleReport &report, raw_ostream &os) {
  json::OStream out(os);
  out.object([&] {
    out.attribute("version", 1);
    out.attributeArray("functions", [&] {
      for (const auto &function : report.functions)
        out.object([&] { FunctionWriter(*function, out).write(); });
      for (const std::string &function : report.writtenFunctions)
        out.rawValue(function);
    });
  });
  os << '\n';
}
