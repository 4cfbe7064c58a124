shapecalc_unit_test(Dialect InterfacesTest.cpp
  USES Dialect
  UPSTREAM MLIRFuncDialect)
