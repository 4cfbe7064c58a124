shapecalc_library(Support Files.cpp Terminal.cpp NO_IR UPSTREAM LLVMSupport)
