shapecalc_library(Interfaces
  Canonicalization.cpp
  DimEmitter.cpp
  IndexArithmetic.cpp
  Inference.cpp
  LocalShapes.cpp
  LoopInputs.cpp
  OverflowGuard.cpp
  Reification.cpp
  ResultEmitter.cpp
  RuleContext.cpp
  RuleDialectInterface.cpp
  RuntimeChecks.cpp
  USES Rules
  UPSTREAM MLIRAffineDialect MLIRArithDialect MLIRBufferizationDialect
    MLIRControlFlowDialect MLIRIndexDialect MLIRRuntimeVerifiableOpInterface
    MLIRShapeDialect MLIRTensorDialect MLIRValueBoundsOpInterface)
