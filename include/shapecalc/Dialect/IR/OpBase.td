//===- OpBase.td - What all ops share -------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPBASE_TD
#define SHAPECALC_DIALECT_IR_OPBASE_TD

include "shapecalc/Dialect/IR/Attributes.td"
include "shapecalc/Dialect/IR/OpInterfaces.td"

// Like `AnyTensor`, but faster to verify: it does not look up the element type.
def Shapecalc_Tensor : Type<IsTensorTypePred, "tensor", "::mlir::TensorType">;

// Generates `getMixedName` and `setMixedName` for the attribute `name` and the
// operands `dynamic_name`. If the attribute is absent, the getter returns
// `count` copies of `entry`.
class Shapecalc_SizeList<string attribute, string accessor, code entry = "",
                         code count = ""> {
  string name = attribute;
  code accessors =
    "SmallVector<OpFoldResult> getMixed" # accessor # "() {\n" #
    "  return detail::getSizeList(*this, \"" # name # "\"" #
         !if(!empty(entry), "", ", " # entry # ", " # count) # ");\n}\n" #
    "void setMixed" # accessor # "(ArrayRef<OpFoldResult> sizes) {\n" #
    "  detail::setSizeList(*this, \"" # name # "\", sizes, /*hasDefault=*/" #
         !if(!empty(entry), "false", "true") # ");\n}\n";
}

// Verifies that the mandatory clauses are present. It is a structural trait, so
// that it runs before any verifier that reads them.
def Shapecalc_HasClauses : NativeOpTrait<"HasClauses">, StructuralOpTrait {
  let cppNamespace = "::mlir::shapecalc::detail";
}

// Generates C++ that requires each `Shapecalc_RequiredAttr` among `arguments`,
// and that drops each `Shapecalc_DefaultAttr` which has its default value.
class Shapecalc_ForEachArgument<dag arguments> {
  defvar names = !foreach(index, !range(!size(arguments)), !getdagname(arguments, index));

  code requireClauses = !interleave(!foreach(name, names,
    !if(!isa<Shapecalc_RequiredAttr>(!getdagarg<Constraint>(arguments, name)),
        "if (!getProperties()." # name # ")\n" #
        "  return reportMissingClause(*this, \"" # name # "\");\n", "")), "");

  code dropDefaults = !interleave(!foreach(name, names,
    !if(!isa<Shapecalc_DefaultAttr>(!getdagarg<Constraint>(arguments, name)),
        "dropped |= dropIfDefault(properties." # name # ", " #
            !getdagarg<Attr>(arguments, name).defaultValue # ");\n", "")), "");
}

// The base of all ops. Besides its record, an op needs only `computeShapes`.
class Shapecalc_Op<string mnemonic, list<Trait> traits = [],
                   Trait effects = NoMemoryEffect>
    : Op<Shapecalc_Dialect, mnemonic,
         [Shapecalc_HasClauses, ShapecalcOpInterface, AcceptsRefinedTypes, effects] #
         !listremove(ShapeRule.traits, [NoMemoryEffect]) # traits> {
  // In the order of their operands.
  list<Shapecalc_SizeList> sizeLists = [];
  // Extra C++ declarations. Use this in place of `extraClassDeclaration`.
  code members = "";
  code familyMembers = "";
  code familyDefinitions = "";

  let results = (outs Shapecalc_Tensor:$result);
  let useCustomPropertiesEncoding = 1;

  let extraClassDeclaration =
    !interleave(!foreach(sizes, sizeLists, sizes.accessors), "") # [{
    static SmallVector<StringRef> getSizeListNames() {
      return {}] # !interleave(!foreach(sizes, sizeLists, "\"" # sizes.name # "\""), ", ") # [{};
    }
    static bool dropDefaultsFrom(Properties &properties, ValueRange operands);
    LogicalResult verifyClauses();
  }] # familyMembers # members;

  let extraClassDefinition = [{
    bool $cppClass::dropDefaultsFrom(Properties &properties, ValueRange operands) {
      bool dropped = false;
  }] # Shapecalc_ForEachArgument<arguments>.dropDefaults # [{
      return dropDefaultLists(properties, operands) || dropped;
    }
    LogicalResult $cppClass::verifyClauses() {
      if (failed(prepareVerification(*this)))
        return failure();
  }] # Shapecalc_ForEachArgument<arguments>.requireClauses # [{
      return success();
    }
    LogicalResult $cppClass::readProperties(DialectBytecodeReader &reader,
                                            OperationState &state) {
      state.getOrAddProperties<Properties>();
      return readClauses(reader, state);
    }
    void $cppClass::writeProperties(DialectBytecodeWriter &writer) {
      writeClauses(writer, *this);
    }
  }] # familyDefinitions;
}

// Builds an op's assembly format. Clauses may come in any order, and the types
// of `index` operands are left out. `prop-dict` prints nothing. It is there for
// speed: without it, `attr-dict` builds a dictionary of all attributes each
// time that an op is printed.
class Shapecalc_Format<string tensors, list<string> clauses,
                       string types = "type($input)", string results = "type($result)"> {
  string text = tensors # "\n oilist(" # !interleave(clauses, "\n      | ") # ")\n" #
      " `` custom<EndOfClauses>(prop-dict) attr-dict `:`\n" #
      " `(` " # types # " `)` custom<Results>(" # results # ")";
}

#endif // SHAPECALC_DIALECT_IR_OPBASE_TD
