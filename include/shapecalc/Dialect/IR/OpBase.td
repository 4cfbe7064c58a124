//===- OpBase.td - What all ops share -------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPBASE_TD
#define SHAPECALC_DIALECT_IR_OPBASE_TD

include "shapecalc/Dialect/IR/Dialect.td"

// The C++ enumerators for keywords: `Clause::OutDtype` for `out_dtype`.
class Enumerators<string enum, list<string> keywords> {
  string text = "{" # !interleave(!foreach(keyword, keywords,
      enum # "::" # !toupper(!substr(keyword, 0, 1)) #
      !foldl(!substr(keyword, 1), ["a", "d", "i", "l", "m", "o", "p", "r", "s", "v"],
             rest, letter, !subst("_" # letter, !toupper(letter), rest))),
      ", ") # "}";
}

// Keywords as the reference lists them.
class Listed<list<string> keywords> {
  string text = !subst("to_axis", "to",
      !subst("`padding_mode`", "`padding same_upper` or `same_lower`",
             !interleave(!foreach(word, keywords, "`" # word # "`"), ", ")));
}

defvar anyNumber = 2147483647;

// One way to write an op. The parser, the verifier and the reference read this.
class Form<int minTensors, int maxTensors, list<string> required = [],
           list<string> optional = [], list<string> kinds = []> {
  string initializer = "{" #
      Enumerators<"Kind", !if(!empty(kinds), ["none"], kinds)>.text # ", " #
      minTensors # ", " # maxTensors # ", " #
      Enumerators<"Clause", required>.text # ", " #
      Enumerators<"Clause", optional>.text # "}";
  string row = "| " # Listed<kinds>.text # " | " # minTensors #
      !cond(!eq(maxTensors, minTensors): "", !eq(maxTensors, anyNumber): " or more",
            true: " or " # maxTensors) #
      " | " # Listed<required>.text # " | " # Listed<optional>.text # " |";
}

def Shapecalc_InfersTypes : NativeOpTrait<"InfersTypes"> {
  let cppNamespace = "::mlir::shapecalc::detail";
}

// Keeps an op from being speculated, for example as its indices may be out of range.
class Shapecalc_MayFailOnElements<code body>
    : NativeOpTrait<"FailsOnElements", [], "bool canFailOnElements()" # body> {
  let cppNamespace = "::mlir::shapecalc::detail";
}
def Shapecalc_FailsOnElements : Shapecalc_MayFailOnElements<"{ return true; }">;

// An op is one such record and its `applyRule`.
class Shapecalc_Op<string mnemonic, list<Form> forms, list<Trait> traits = [],
                   Trait effects = NoMemoryEffect>
    : Op<Shapecalc_Dialect, mnemonic,
         !listremove(ShapeRule.traits, [InferTypeOpInterface, NoMemoryEffect]) #
         [effects, AcceptsRefinedTypes] #
         [Shapecalc_InfersTypes, ClauseOpInterface] # traits> {
  // The description, without the table of forms.
  string manual;
  // The names of the tensor operands, for getters. One that is absent is null.
  list<string> tensorNames = ["Input"];

  let description = manual # "\n" #
      "    | Kinds | Tensors | Needs | May have |\n    |---|---|---|---|\n" #
      !interleave(!foreach(form, forms, "    " # form.row # "\n"), "");
  let arguments = (ins Variadic<AnyTypeOf<[AnyTensor, Index]>>:$inputs,
                       Shapecalc_ClausesAttr:$clauses);
  let results = (outs AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;

  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "TypeRange":$resultTypes, "ValueRange":$tensors,
                   "const Clauses &":$clauses), [{
      $_state.addOperands(tensors);
      $_state.getOrAddProperties<Properties>().clauses =
          clauses.getAttr($_state.operands);
      $_state.addTypes(resultTypes);
    }]>,
    // Infers the result types. If the op is invalid, its verifier says why.
    OpBuilder<(ins "ValueRange":$tensors, "const Clauses &":$clauses), [{
      build($_builder, $_state, TypeRange(), tensors, clauses);
      addInferredTypes($_state, inferReturnTypes);
    }]>,
  ];

  let extraClassDeclaration = [{
    Attribute getShapeRuleKey() { return getProperties().clauses; }
  }] # !interleave(!foreach(index, !range(tensorNames),
      "Value get" # tensorNames[index] # "() { return getTensors().size() > " #
      index # " ? getOperation()->getOperand(" # index # ") : Value(); }\n"), "") # [{
  private:
    static void applyRule(RuleInputs &in);
    static constexpr OpForm forms[] = {
  }] # !interleave(!foreach(form, forms, form.initializer), ", ") # "};";

  let extraClassDefinition = [{
    void $cppClass::computeShapes(Adaptor adaptor, RuleContext &context) {
      RuleInputs in(adaptor.getProperties().clauses, adaptor.getOperands(), context);
      if (in.requireForm(forms))
        applyRule(in);
    }
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &state) {
      return parseOp(parser, state, forms,
                     state.getOrAddProperties<Properties>().clauses);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      printOp(printer, getOperation(), forms, getProperties().clauses);
    }
  }];
}

#endif // SHAPECALC_DIALECT_IR_OPBASE_TD
