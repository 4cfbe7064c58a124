shapecalc_library(CAPI
  Calculate.cpp
  ContextPool.cpp
  DiagnosticLog.cpp
  Dialect.cpp
  Error.cpp
  Report.cpp
  USES AllDialects DialectTransforms Driver ToLinalg Transforms
  UPSTREAM MLIRCAPIIR)
