shapecalc_executable(shapecalc-report shapecalc-report.cpp USES Driver ToolCommon)
