//===- Dialect.td - The dialect -------------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_DIALECT_TD
#define SHAPECALC_DIALECT_IR_DIALECT_TD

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
  let extraClassDeclaration = [{
    /// The version that bytecode is written with. A newer one is refused.
    static constexpr uint64_t bytecodeVersion = 2;

    Attribute parseAttribute(DialectAsmParser &parser, Type type) const override;
    void printAttribute(Attribute attribute,
                        DialectAsmPrinter &printer) const override;

  private:
    void registerAttributes();
  }];
}

#endif // SHAPECALC_DIALECT_IR_DIALECT_TD
