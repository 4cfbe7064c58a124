shapecalc_library(Dialect
  Attributes.cpp
  Canonicalization.cpp
  Clauses.cpp
  Dialect.cpp
  Ops.cpp
  Parser.cpp
  Printer.cpp
  RuleInputs.cpp
  Syntax.cpp
  TensorOps.cpp
  WindowOps.cpp
  USES Interfaces)
