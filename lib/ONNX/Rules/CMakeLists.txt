shapecalc_library(ONNXRules
  Constants.cpp
  Node.cpp
  RuleTable.cpp
  NO_IR
  USES Rules)
