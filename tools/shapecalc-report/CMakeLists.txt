shapecalc_executable(shapecalc-report Questions.cpp shapecalc-report.cpp
  USES ToolCommon ToolModels)
shapecalc_uses_jemalloc(shapecalc-report)
