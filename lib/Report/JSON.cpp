//===- JSON.cpp - The report for programs ---------------------------------===//

#include "llvm/Support/JSON.h"
#include "JSONText.h"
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
  /// Most shapes, types and formulas recur, so each is encoded once.
  template <typename Key, typename Encoder>
  void writeOnce(DenseMap<Key, std::string> &cache, Key key, Encoder encode) {
    std::string &text = cache[key];
    if (text.empty())
      text = llvm::to_string(json::Value(encode()));
    out.rawValue(text);
  }
  template <typename Range, typename Writer>
  void writeObjects(StringRef key, const Range &items, Writer writeItem) {
    out.attributeArray(key, [&] {
      for (const auto &item : items)
        out.object([&] { writeItem(item); });
    });
  }

  void writeShape(const Shape &shape);
  void writeFormula(StringRef key, Dim formula);
  void writeOp(const ReportedOp &op);
  void writeSymbols();
  void writeValue(const ReportedValue &value);
  void writeAccepts();
  void writeCost(const Cost &cost);

  const FunctionReport &report;
  json::OStream &out;
  DenseMap<const Shape *, std::string> shapes;
  DenseMap<Dim, std::string> formulas;
  DenseMap<Type, std::string> types;
};
} // namespace

void FunctionWriter::writeShape(const Shape &shape) {
  writeOnce(shapes, &shape, [&]() -> json::Value {
    if (!shape.hasRank())
      return nullptr;
    return json::Array(
        llvm::map_range(shape, [](Dim extent) { return extent.str(); }));
  });
}

void FunctionWriter::writeFormula(StringRef key, Dim formula) {
  out.attributeBegin(key);
  writeOnce(formulas, formula, [&] { return toJSONFormula(formula); });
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

void FunctionWriter::writeValue(const ReportedValue &value) {
  out.attribute("name", toJSONText(value.name));
  if (!value.kind.empty())
    out.attribute("op", toJSONText(value.kind));
  out.attributeBegin("shape");
  writeShape(*value.shape);
  out.attributeEnd();
  out.attributeBegin("type");
  writeOnce(types, value.elementType,
            [&] { return llvm::to_string(value.elementType); });
  out.attributeEnd();
  if (!report.cost)
    return;
  writeFormula("bytes", value.bytes);
  if (!value.kind.empty())
    writeFormula("multiply_adds", value.multiplyAdds);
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
  if (accepts.inexactFrom)
    out.attributeObject("inexact_from", [&] { writeOp(*accepts.inexactFrom); });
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
  auto writeOne = [&](const ReportedValue &value) { writeValue(value); };
  writeObjects("arguments", report.arguments, writeOne);
  writeObjects("values", report.values, writeOne);
  out.attributeArray("results", [&] {
    for (const Shape *shape : report.results)
      shape ? writeShape(*shape) : out.value(nullptr);
  });
  out.attributeObject("accepts", [&] { writeAccepts(); });
  writeObjects("remarks", report.remarks, [&](const Note &remark) {
    writeOp(remark.op);
    out.attribute("message", toJSONText(remark.message));
  });
  if (report.cost)
    out.attributeObject("cost", [&] { writeCost(*report.cost); });
}

void shapecalc::writeJSON(const ModuleReport &report, raw_ostream &os) {
  json::OStream out(os);
  out.object([&] {
    out.attribute("version", 1);
    out.attributeArray("functions", [&] {
      for (const auto &function : report.functions)
        out.object([&] { FunctionWriter(*function, out).write(); });
    });
  });
  os << '\n';
}
