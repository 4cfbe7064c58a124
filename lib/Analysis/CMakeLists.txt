shapecalc_library(Analysis
  CheckedShapes.cpp
  ControlFlow.cpp
  Explanations.cpp
  Functions.cpp
  Interpreter.cpp
  Program.cpp
  ShapeAnalysis.cpp
  UpstreamOps.cpp
  USES Interfaces
  UPSTREAM MLIRAsmParser MLIRCallInterfaces MLIRControlFlowInterfaces
    MLIRFunctionInterfaces MLIRLoopLikeInterface MLIRSCFDialect)
