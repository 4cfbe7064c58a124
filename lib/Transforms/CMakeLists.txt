shapecalc_library(Transforms
  ExtractShapeFunctions.cpp
  HoistChecks.cpp
  InferShapes.cpp
  Report.cpp
  SimplifySizes.cpp
  StripNames.cpp
  TypeRefiner.cpp
  USES Report
  UPSTREAM MLIRAnalysis MLIRFuncDialect MLIRPass MLIRTransformUtils)
