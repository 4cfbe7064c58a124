shapecalc_unit_test(Dialect BuildersTest.cpp InterfacesTest.cpp
  USES Dialect
  UPSTREAM MLIRFuncDialect)
