set(interfaces Interfaces/ShapeRuleOpInterface.td)
shapecalc_tablegen(${interfaces} Interfaces/ShapeRuleOpInterfaces.h.inc -gen-op-interface-decls)
shapecalc_tablegen(${interfaces} Interfaces/ShapeRuleOpInterfaces.cpp.inc -gen-op-interface-defs)
shapecalc_tablegen(${interfaces} Interfaces/ShapeRuleAttrInterfaces.h.inc -gen-attr-interface-decls)
shapecalc_tablegen(${interfaces} Interfaces/ShapeRuleAttrInterfaces.cpp.inc -gen-attr-interface-defs)

set(dialect Dialect/IR/Dialect.td)
shapecalc_tablegen(${dialect} Dialect/IR/Dialect.h.inc -gen-dialect-decls -dialect=shapecalc)
shapecalc_tablegen(${dialect} Dialect/IR/Dialect.cpp.inc -gen-dialect-defs -dialect=shapecalc)
shapecalc_tablegen(${dialect} Dialect/IR/Attributes.h.inc -gen-attrdef-decls)
shapecalc_tablegen(${dialect} Dialect/IR/Attributes.cpp.inc -gen-attrdef-defs)
shapecalc_tablegen(${dialect} Dialect/IR/OpInterfaces.h.inc -gen-op-interface-decls)
shapecalc_tablegen(${dialect} Dialect/IR/OpInterfaces.cpp.inc -gen-op-interface-defs)
shapecalc_tablegen(Dialect/IR/Ops.td Dialect/IR/Ops.h.inc -gen-op-decls)
shapecalc_tablegen(Dialect/IR/Ops.td Dialect/IR/Ops.cpp.inc -gen-op-defs)

shapecalc_tablegen(Transforms/Passes.td Transforms/Passes.h.inc -gen-pass-decls -name ShapeInference)
shapecalc_tablegen(Conversion/ToLinalg/Passes.td Conversion/ToLinalg/Passes.h.inc
  -gen-pass-decls -name ToLinalg)
shapecalc_tablegen(Dialect/Transforms/Passes.td Dialect/Transforms/Passes.h.inc
  -gen-pass-decls -name Decomposition)
