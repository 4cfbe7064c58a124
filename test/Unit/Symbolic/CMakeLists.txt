shapecalc_unit_test(Symbolic
  DimTest.cpp
  NetworkTest.cpp
  RandomTest.cpp
  SolverTest.cpp
  NO_IR
  USES Symbolic
  UPSTREAM LLVMSupport)
