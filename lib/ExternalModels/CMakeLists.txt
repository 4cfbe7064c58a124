shapecalc_library(ExternalModels
  Linalg.cpp
  Tensor.cpp
  Tosa.cpp
  TosaWindows.cpp
  USES Interfaces
  UPSTREAM MLIRLinalgDialect MLIRTensorDialect MLIRTosaDialect)
