//===- Dialect.td - The dialect and its attributes ------------------------===//

#ifndef SHAPECALC_DIALECT_IR_DIALECT_TD
#define SHAPECALC_DIALECT_IR_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "shapecalc/Interfaces/ShapeRuleOpInterface.td"

def Shapecalc_Dialect : Dialect {
  let name = "shapecalc";
  let cppNamespace = "::mlir::shapecalc";
  let summary = "The ops of convolutional networks, with exact shape rules";
  let dependentDialects = ShapeRuleDialects # [
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::scf::SCFDialect"
  ];
  let hasCanonicalizer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    /// The version that bytecode is written with. A newer one is refused.
    static constexpr uint64_t bytecodeVersion = 1;

  private:
    void registerAttributes();
    void registerOperations();
  }];
}

def Shapecalc_ShapeAttr : AttrDef<Shapecalc_Dialect, "Shape",
                                  [ShapeNamesAttrInterface]> {
  let mnemonic = "shape";
  let summary = "The names of an argument's sizes";
  let description = [{
    An entry is a name, an integer or `?`. A name that is no identifier is
    written as a string. Axes with one name have one size.

    ```mlir
    %x: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H, W>}
    ```
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::Attribute">:$entries);
  let hasCustomAssemblyFormat = 1;
}

def Shapecalc_ClausesAttr : AttrDef<Shapecalc_Dialect, "Clauses"> {
  let mnemonic = "clauses";
  let summary = "The kind and the clauses of an op";
  let description = [{
    It shows only in the generic form of an op, where `?` stands for the next
    `index` operand: `#shapecalc.clauses<kind max window [3, ?]>`.
  }];
  let parameters = (ins ArrayRefParameter<"ClauseValue">:$values);
  let genStorageClass = 0;
  let genAccessors = 0;
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    /// In the order of `Clause`.
    ArrayRef<ClauseValue> getValues() const;
    ClauseSet getPresent() const;
    bool has(Clause clause) const { return getPresent().contains(clause); }
    /// The number of `index` operands that the clauses refer to.
    unsigned getNumSizeOperands() const;

    // These give null, nothing or `fallback` for a clause that is absent.
    Attribute getAttribute(Clause clause) const;
    ArrayRef<ClauseEntry> getEntries(Clause clause) const;
    std::optional<int64_t> getInteger(Clause clause) const;
    /// For a list that has no `index` operand.
    std::optional<SmallVector<int64_t>> getIntegers(Clause clause) const;
    std::optional<double> getFloat(Clause clause) const;
    ArrayRef<double> getFloats(Clause clause) const;
    StringRef getText(Clause clause) const;
    Type getType(Clause clause) const;
    const std::optional<Layout> &getLayout(Clause clause) const;
    template <typename Enum> Enum getWord(Clause clause, Enum fallback) const {
      return Enum(getInteger(clause).value_or(int64_t(fallback)));
    }
    Kind getKind() const { return getWord(Clause::Kind, Kind::None); }
  }];
}

def ClauseOpInterface : OpInterface<"ClauseOpInterface"> {
  let cppNamespace = "::mlir::shapecalc";
  let description = [{
    What all ops of the dialect share. Their operands are tensors, and then the
    `index` values of their clauses.
  }];
  let methods = [
    InterfaceMethod<"", "::mlir::shapecalc::ClausesAttr", "getClausesAttr">,
    InterfaceMethod<"", "void", "setClausesAttr",
                    (ins "::mlir::shapecalc::ClausesAttr":$clauses)>,
  ];
  let extraSharedClassDeclaration = [{
    ::mlir::shapecalc::Kind getKind() { return $_op.getClausesAttr().getKind(); }
    ::mlir::OperandRange getTensors() {
      return $_op->getOperands().drop_back(
          $_op.getClausesAttr().getNumSizeOperands());
    }
    ::mlir::OperandRange getSizeOperands() {
      return $_op->getOperands().drop_front(getTensors().size());
    }
  }];
  let extraClassDeclaration = [{
    /// The entries of a list, or none if it is absent.
    SmallVector<OpFoldResult> getSizes(Clause clause);
    /// Replaces the clauses with their `index` operands.
    void setClauses(const Clauses &clauses);
  }];
}

#endif // SHAPECALC_DIALECT_IR_DIALECT_TD
