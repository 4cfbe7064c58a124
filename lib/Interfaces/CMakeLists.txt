shapecalc_library(Interfaces
  Canonicalization.cpp
  DimEmitter.cpp
  IndexArithmetic.cpp
  Inference.cpp
  LocalShapes.cpp
  OverflowGuard.cpp
  Reification.cpp
  ResultEmitter.cpp
  RuleContext.cpp
  RuntimeChecks.cpp
  USES Rules
  UPSTREAM MLIRAffineDialect MLIRArithDialect MLIRControlFlowDialect
    MLIRIndexDialect MLIRRuntimeVerifiableOpInterface MLIRShapeDialect
    MLIRTensorDialect MLIRValueBoundsOpInterface)
