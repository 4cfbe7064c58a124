shapecalc_library(Analysis
  ControlFlow.cpp
  Explanations.cpp
  Functions.cpp
  Interpreter.cpp
  ShapeAnalysis.cpp
  UpstreamOps.cpp
  USES Interfaces
  UPSTREAM MLIRCallInterfaces MLIRControlFlowInterfaces MLIRFunctionInterfaces
    MLIRLoopLikeInterface)
