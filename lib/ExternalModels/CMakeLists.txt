shapecalc_library(ExternalModels
  Affine.cpp
  Bufferization.cpp
  DimRanges.cpp
  Elements.cpp
  Linalg.cpp
  LinalgLayouts.cpp
  MemRef.cpp
  MLProgram.cpp
  Shape.cpp
  Tensor.cpp
  Tosa.cpp
  TosaControlFlow.cpp
  TosaMovement.cpp
  TosaShapes.cpp
  TosaWindows.cpp
  Vector.cpp
  Views.cpp
  USES Interfaces
  UPSTREAM MLIRLinalgDialect MLIRMemRefDialect MLIRMLProgramDialect
    MLIRTensorDialect MLIRTosaDialect MLIRVectorDialect)
