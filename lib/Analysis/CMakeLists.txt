shapecalc_library(Analysis
  Arguments.cpp
  CheckedShapes.cpp
  Conditions.cpp
  ControlFlow.cpp
  DataSizeNames.cpp
  Exactness.cpp
  Explanations.cpp
  FactsTable.cpp
  Functions.cpp
  Interpreter.cpp
  Loops.cpp
  Program.cpp
  Regions.cpp
  Scalars.cpp
  ShapeAnalysis.cpp
  UpstreamOps.cpp
  UserCondition.cpp
  Values.cpp
  USES Interfaces Support
  UPSTREAM MLIRAsmParser MLIRCallInterfaces MLIRControlFlowDialect MLIRControlFlowInterfaces
    MLIRFunctionInterfaces MLIRLoopLikeInterface MLIRMathDialect MLIRSCFDialect
    MLIRUBDialect)
