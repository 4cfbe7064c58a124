shapecalc_library(Support Assignments.cpp Files.cpp Terminal.cpp
  NO_IR
  UPSTREAM LLVMSupport)
