shapecalc_library(Analysis
  CheckedShapes.cpp
  ControlFlow.cpp
  Explanations.cpp
  Functions.cpp
  Interpreter.cpp
  ShapeAnalysis.cpp
  UpstreamOps.cpp
  USES Interfaces
  UPSTREAM MLIRCallInterfaces MLIRControlFlowInterfaces MLIRFunctionInterfaces
    MLIRLoopLikeInterface MLIRSCFDialect)
