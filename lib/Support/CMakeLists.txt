shapecalc_library(Support Files.cpp Terminal.cpp UPSTREAM MLIRBytecodeReader)
