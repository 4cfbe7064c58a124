//===- RuleInputs.cpp - An op's operands and clauses, for its rule --------===//

#include "RuleInputs.h"
#include "Syntax.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;

static std::string describeTensorCount(const OpForm &form, size_t found) {
  std::string text = "takes " + std::to_string(form.minTensors);
  if (form.maxTensors != form.minTensors)
    text += " or " + (form.maxTensors == form.minTensors + 1
                          ? std::to_string(form.maxTensors)
                          : "more");
  return text + (form.maxTensors == 1 ? " tensor" : " tensors") + ", but has " +
         std::to_string(found);
}

bool RuleInputs::requireForm(ArrayRef<OpForm> forms) {
  auto refuse = [&](const Twine &message) {
    return context.require(false, Label::Form, message.str());
  };
  if (!clauses)
    return refuse("needs the attribute 'clauses'");
  const OpForm *form = findForm(forms, clauses.getKind());
  if (!form)
    return refuse(describeWrongKind(forms));

  ClauseSet present = clauses.getPresent() - ClauseSet{Clause::Kind};
  if (ClauseSet extra = present - form->required - form->optional;
      !extra.empty())
    return refuse(
        describeWrongClause(*form, getKeyword(extra.getMembers().front())));
  if (ClauseSet missing = form->required - present; !missing.empty())
    return context.require(
        false, Label::ClauseMissing,
        ("the clause '" + getKeyword(missing.getMembers().front()) + "'")
            .str());

  size_t sizeCount = clauses.getNumSizeOperands();
  tensors = operands.drop_back(std::min(sizeCount, operands.size()));
  if (tensors.size() + sizeCount != operands.size() ||
      llvm::any_of(llvm::enumerate(operands), [&](auto operand) {
        Type type = operand.value().getType();
        return operand.index() < tensors.size() ? !isa<TensorType>(type)
                                                : !type.isIndex();
      }))
    return refuse("takes tensors, and then " + Twine(sizeCount) +
                  " index operands for its clauses");
  if (tensors.size() < form->minTensors || tensors.size() > form->maxTensors)
    return refuse(describeTensorCount(*form, tensors.size()));

  Type elements = clauses.getType(Clause::OutDtype);
  if (elements && !TensorType::isValidElementType(elements))
    return refuse("needs 'out_dtype' to be a type of elements, but it is " +
                  llvm::to_string(elements));
  return true;
}

SmallVector<Dim, 4> RuleInputs::getSizes(Clause clause) const {
  return llvm::map_to_vector<4>(
      clauses.getEntries(clause),
      [&](ClauseEntry entry) { return getSize(entry); });
}

SmallVector<Padding, 3> RuleInputs::getPadding() const {
  SmallVector<Padding, 3> padding;
  ArrayRef<ClauseEntry> entries = clauses.getEntries(Clause::Padding);
  for (; entries.size() >= 2; entries = entries.drop_front(2)) {
    Dim low = getSize(entries[0]);
    padding.emplace_back(low, getSize(entries[1]));
  }
  return padding;
}

WindowOptions RuleInputs::getWindowOptions() const {
  WindowOptions options;
  for (const ClauseValue &value : clauses.getValues()) {
    // To the rules an empty list is one left out.
    auto requireEntries = [&] {
      if (value.entries.empty())
        context.require(false, Label::ListLength, getKeyword(value.clause),
                        "1 or more", 0);
    };
    auto read = [&](SmallVectorImpl<Dim> &list) {
      requireEntries();
      for (ClauseEntry entry : value.entries)
        list.push_back(getSize(entry));
    };
    int64_t number = value.entries.empty() ? 0 : value.entries.front().number;
    // clang-format off
    switch (value.clause) {
    case Clause::Tile: read(options.tile); break;
    case Clause::Block: read(options.block); break;
    case Clause::Window: read(options.window); break;
    case Clause::Strides: read(options.strides); break;
    case Clause::Dilations: read(options.dilations); break;
    case Clause::OutputPadding: read(options.outputPadding); break;
    case Clause::OutputSize: read(options.outputSize); break;
    case Clause::Padding: requireEntries(); options.padding = getPadding(); break;
    case Clause::PaddingMode: options.paddingMode = PaddingMode(number); break;
    case Clause::Rounding: options.rounding = Rounding(number); break;
    case Clause::Groups: options.groups = number; break;
    case Clause::ColumnLayout: options.columnLayout = ColumnLayout(number); break;
    case Clause::AppendOnes: options.appendOnes = true; break;
    case Clause::DataLayout: options.dataLayout = *clauses.getLayout(value.clause); break;
    case Clause::KernelLayout: options.kernelLayout = clauses.getLayout(value.clause); break;
    case Clause::OutLayout: options.outLayout = clauses.getLayout(value.clause); break;
    default: break;
    }
    // clang-format on
  }
  return options;
}

void RuleInputs::requireSharedElementType(ValueRange sharing) const {
  Type shared = cast<TensorType>(sharing.front().getType()).getElementType();
  for (Value tensor : sharing.drop_front())
    context.requireElementType(tensor, shared, "each operand");
}

void RuleInputs::requireIntegerElements(size_t tensor, const char *role) const {
  Type found = getElementType(tensor);
  if (!found.isIntOrIndex())
    context.require(false, Label::ElementType, role, "integer",
                    llvm::to_string(found));
}

Type RuleInputs::addResult(Shape shape, Type elementType) const {
  if (Type stated = clauses.getType(Clause::OutDtype))
    elementType = stated;
  else if (!elementType)
    elementType = getElementType();
  context.addResult(std::move(shape), elementType);
  return elementType;
}

void RuleInputs::addResults(ArrayRef<Shape> shapes) const {
  for (const Shape &shape : shapes)
    addResult(shape);
}
