shapecalc_library(Support Bytecode.cpp Input.cpp Output.cpp Terminal.cpp
  UPSTREAM MLIRBytecodeReader)
