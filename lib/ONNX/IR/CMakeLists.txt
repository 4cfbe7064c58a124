shapecalc_library(ONNXDialect
  Dialect.cpp
  ElementTypes.cpp
  ShapeRules.cpp
  USES Analysis ONNXRules)
