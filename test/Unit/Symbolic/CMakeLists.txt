shapecalc_unit_test(Symbolic
  DimTest.cpp
  NetworkTest.cpp
  QuantifierTest.cpp
  RandomTest.cpp
  SolverTest.cpp
  NO_IR
  USES Symbolic
  UPSTREAM LLVMSupport)
target_compile_definitions(SymbolicTests PRIVATE
  SHAPECALC_DOCS="${PROJECT_SOURCE_DIR}/docs")

# The time goes into the library, so optimising the tests only slows the build.
target_compile_options(SymbolicTests PRIVATE -O0)
