shapecalc_library(Transforms
  ExtractShapeFunctions.cpp
  HoistChecks.cpp
  InferShapes.cpp
  Program.cpp
  Report.cpp
  ReportGraphviz.cpp
  ReportJSON.cpp
  ReportText.cpp
  TypeRefiner.cpp
  USES Analysis Support
  UPSTREAM MLIRAnalysis MLIRAsmParser MLIRFuncDialect MLIRPass)
