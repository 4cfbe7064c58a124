shapecalc_unit_test(Winograd ToomCookTest.cpp NO_IR USES DialectTransforms)
