shapecalc_library(DialectTransforms
  Decompose.cpp
  Decomposer.cpp
  ToomCook.cpp
  Utils.cpp
  USES Dialect
  UPSTREAM MLIRArithDialect MLIRDialectUtils MLIRPass MLIRPresburger MLIRRewrite
    MLIRTensorDialect)
