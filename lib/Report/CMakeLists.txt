shapecalc_library(Report
  Abbreviations.cpp
  Costs.cpp
  FileCheck.cpp
  FunctionReport.cpp
  Graphviz.cpp
  JSON.cpp
  ModuleReport.cpp
  PeakTracker.cpp
  Text.cpp
  TextStream.cpp
  USES Analysis Support
  UPSTREAM MLIRAnalysis MLIRPresburger MLIRQuantDialect)
