shapecalc_library(Support Files.cpp UPSTREAM MLIRBytecodeReader)
