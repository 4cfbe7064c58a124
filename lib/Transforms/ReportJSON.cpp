//===- ReportJSON.cpp - The report for programs ---------------------------===//

#include "FunctionReport.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace json = llvm::json;

static std::string toUTF8(std::string text) {
  return json::isUTF8(text) ? std::move(text) : json::fixUTF8(text);
}

namespace {
class FunctionWriter {
public:
  FunctionWriter(FunctionReport &report, json::OStream &out)
      : report(report), analysis(report.analysis), out(out) {}
  void write();

private:
  void writeShape(const Shape &shape);
  void writeSymbols();
  void writeLayer(const FunctionReport::Layer &layer);
  void writeAccepts();
  void writeOp(Operation *op) {
    out.attribute("name", toUTF8(report.getName(op)));
    out.attribute("op", toUTF8(op->getName().getStringRef().str()));
  }

  FunctionReport &report;
  ShapeAnalysis &analysis;
  json::OStream &out;
  /// Most shapes and op names recur, so each is encoded once.
  DenseMap<const void *, std::string> encoded;
};
} // namespace

static std::string encode(const json::Value &value) {
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}

void FunctionWriter::writeShape(const Shape &shape) {
  std::string &text = encoded[&shape];
  if (text.empty()) {
    auto extents =
        llvm::map_range(shape, [](Dim extent) { return extent.str(); });
    text = shape.hasRank() ? encode(json::Array(extents)) : "null";
  }
  out.rawValue(text);
}

void FunctionWriter::writeSymbols() {
  llvm::SetVector<Dim> seen;
  json::Object written;
  out.attributeArray("symbols", [&] {
    for (const InputSize &input : analysis.getInputs()) {
      if (!input.axis || !input.size.isSymbolic() || !seen.insert(input.size))
        continue;
      out.value(input.size.getName());
      if (input.size.getName() != input.name)
        written[input.size.getName()] = toUTF8(input.name);
    }
  });
  if (!written.empty())
    out.attribute("written_as", std::move(written));
}

void FunctionWriter::writeLayer(const FunctionReport::Layer &layer) {
  OperationName op = layer.value.getOwner()->getName();
  out.attribute("name", toUTF8(FunctionReport::getName(layer)));
  std::string &name = encoded[op.getAsOpaquePointer()];
  if (name.empty())
    name = encode(toUTF8(op.getStringRef().str()));
  out.attributeBegin("op");
  out.rawValue(name);
  out.attributeEnd();
  out.attributeBegin("shape");
  writeShape(*layer.shape);
  out.attributeEnd();
}

void FunctionWriter::writeAccepts() {
  auto clauses = llvm::to_vector(analysis.getSolver().getClauses());
  if (analysis.getFailure())
    clauses = {{false, {}}};
  out.attribute("exact", analysis.isExact());
  out.attributeArray("conditions", [&] {
    for (const Solver::Clause &clause : clauses)
      out.value(clause.predicate.str());
  });
  out.attributeArray("causes", [&] {
    for (const Solver::Clause &clause : clauses)
      out.array([&] {
        for (size_t cause : clause.causes)
          out.object([&] {
            const Requirement &requirement = analysis.getRequirements()[cause];
            writeOp(requirement.op);
            out.attribute("label", getLabelName(requirement.condition.label));
          });
      });
  });
  if (Operation *op = analysis.isExact() ? nullptr : analysis.findInexactOp())
    out.attributeObject("inexact_from", [&] { writeOp(op); });
}

void FunctionWriter::write() {
  out.attribute("name", toUTF8(report.function.getName().str()));
  writeSymbols();
  out.attributeArray("arguments", [&] {
    for (BlockArgument argument : report.function.getArguments())
      if (isa<TensorType>(argument.getType()))
        out.object([&] {
          out.attribute("name", toUTF8(FunctionReport::getName(argument)));
          out.attributeBegin("shape");
          writeShape(analysis.getShape(argument));
          out.attributeEnd();
        });
  });
  out.attributeArray("values", [&] {
    for (const FunctionReport::Layer &layer : report.layers)
      out.object([&] { writeLayer(layer); });
  });
  out.attributeArray("results", [&] {
    for (unsigned index = 0; index < report.function.getNumResults(); ++index) {
      const Shape *shape = analysis.getResultShape(index);
      shape ? writeShape(*shape) : out.value(nullptr);
    }
  });
  out.attributeObject("accepts", [&] { writeAccepts(); });
  out.attributeArray("remarks", [&] {
    for (const AccidentalBroadcast &accident : report.accidents)
      out.object([&] {
        writeOp(accident.op);
        out.attribute("message", toUTF8(accident.message));
      });
  });
}

void shapecalc::writeJSON(ArrayRef<FunctionReport *> reports, raw_ostream &os) {
  json::OStream out(os);
  out.object([&] {
    out.attribute("version", 1);
    out.attributeArray("functions", [&] {
      for (FunctionReport *report : reports)
        out.object([&] { FunctionWriter(*report, out).write(); });
    });
  });
  os << '\n';
}
