shapecalc_library(Symbolic
  Arithmetic.cpp
  Bounds.cpp
  Dim.cpp
  DimContext.cpp
  Linear.cpp
  Parser.cpp
  Predicate.cpp
  Printer.cpp
  Substitution.cpp
  NO_IR
  UPSTREAM LLVMSupport)
