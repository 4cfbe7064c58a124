shapecalc_library(ToLinalg
  Algebra.cpp
  Convolutions.cpp
  Images.cpp
  LoopNest.cpp
  Lowering.cpp
  Movement.cpp
  NamedOps.cpp
  Pass.cpp
  Pooling.cpp
  Resize.cpp
  Scalar.cpp
  Winograd.cpp
  USES DialectTransforms
  UPSTREAM MLIRAffineUtils MLIRControlFlowDialect MLIRLinalgDialect MLIRMathDialect
    MLIRSCFDialect)
