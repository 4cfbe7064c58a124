shapecalc_executable(shapecalc-opt VerifyOnce.cpp shapecalc-opt.cpp
  USES ToolCommon UPSTREAM MLIROptLib)
shapecalc_uses_jemalloc(shapecalc-opt)
