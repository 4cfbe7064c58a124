shapecalc_library(ONNXDialect
  Dialect.cpp
  ElementTypes.cpp
  MaskedRange.cpp
  ShapeRules.cpp
  USES Analysis ONNXRules)
