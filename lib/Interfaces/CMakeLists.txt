shapecalc_library(Interfaces
  AssertedSizes.cpp
  AssertedSizesWalk.cpp
  Buffers.cpp
  Canonicalization.cpp
  DimEmitter.cpp
  FactStack.cpp
  IndexArithmetic.cpp
  Inference.cpp
  LocalShapes.cpp
  LoopInputs.cpp
  OverflowGuard.cpp
  RankCasts.cpp
  Reification.cpp
  ResultEmitter.cpp
  RuleContext.cpp
  RuleDialectInterface.cpp
  RuntimeChecks.cpp
  SizeRanges.cpp
  USES Rules
  UPSTREAM MLIRAffineDialect MLIRArithDialect MLIRBufferizationDialect
    MLIRControlFlowDialect MLIRIndexDialect MLIRMemRefDialect
 MLIRRuntimeVerifiableOpInterface
    MLIRSCFDialect MLIRShapeDialect MLIRTensorDialect
    MLIRValueBoundsOpInterface)
