shapecalc_unit_test(Conversion PatternsTest.cpp USES ToolCommon)
