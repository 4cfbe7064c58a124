shapecalc_library(Support Bytecode.cpp Files.cpp Terminal.cpp UPSTREAM MLIRBytecodeReader)
