shapecalc_executable(shapecalc-report shapecalc-report.cpp
  USES ToolCommon ToolModels)
