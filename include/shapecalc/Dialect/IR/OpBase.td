//===- OpBase.td - What all ops share -------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPBASE_TD
#define SHAPECALC_DIALECT_IR_OPBASE_TD

include "shapecalc/Dialect/IR/Attributes.td"
include "shapecalc/Dialect/IR/OpInterfaces.td"

// `AnyTensor`, which is slower to verify because it looks up the element type.
def Shapecalc_Tensor : Type<IsTensorTypePred, "tensor", "::mlir::TensorType">;

// Gives the attribute `name` and the operands `dynamic_name` the accessors
// `getMixedName` and `setMixedName`. An absent list has `count` entries of
// `entry`.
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

// Verifies that the clauses are there, before anything reads them.
def Shapecalc_HasClauses : NativeOpTrait<"HasClauses">, StructuralOpTrait {
  let cppNamespace = "::mlir::shapecalc::detail";
}

// C++ statements for those of an op's attributes that are required, and for
// those that have a default.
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

// An op is one such record and its `computeShapes`.
class Shapecalc_Op<string mnemonic, list<Trait> traits = [],
                   Trait effects = NoMemoryEffect>
    : Op<Shapecalc_Dialect, mnemonic,
         [Shapecalc_HasClauses, ShapecalcOpInterface, AcceptsRefinedTypes, effects] #
         !listremove(ShapeRule.traits, [NoMemoryEffect]) # traits> {
  // In the order of their operands.
  list<Shapecalc_SizeList> sizeLists = [];
  // Members of the op's class, besides those that all ops have.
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

// The format of an op. Its clauses may come in any order, and `index` operands
// are not among its types. `prop-dict` prints nothing, but without it `attr-dict`
// would build a dictionary of all attributes whenever an op is printed.
class Shapecalc_Format<string tensors, list<string> clauses,
                       string types = "type($input)", string results = "type($result)"> {
  string text = tensors # "\n oilist(" # !interleave(clauses, "\n      | ") # ")\n" #
      " attr-dict custom<EndOfClauses>(prop-dict) `` `:`\n" #
      " `(` " # types # " `)` custom<Results>(" # results # ")";
}

#endif // SHAPECALC_DIALECT_IR_OPBASE_TD
