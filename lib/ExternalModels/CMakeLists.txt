shapecalc_library(ExternalModels
  Linalg.cpp
  Tensor.cpp
  Tosa.cpp
  USES Interfaces
  UPSTREAM MLIRLinalgDialect MLIRTensorDialect MLIRTosaDialect)
