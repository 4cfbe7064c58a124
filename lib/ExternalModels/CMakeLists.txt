shapecalc_library(ExternalModels
  DimRanges.cpp
  Linalg.cpp
  Tensor.cpp
  Tosa.cpp
  TosaWindows.cpp
  USES Interfaces
  UPSTREAM MLIRLinalgDialect MLIRTensorDialect MLIRTosaDialect)
