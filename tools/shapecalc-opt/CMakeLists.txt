shapecalc_executable(shapecalc-opt shapecalc-opt.cpp USES ToolCommon UPSTREAM MLIROptLib)
