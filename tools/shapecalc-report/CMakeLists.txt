shapecalc_executable(shapecalc-report ExternalData.cpp shapecalc-report.cpp
  USES Driver ToolCommon)
