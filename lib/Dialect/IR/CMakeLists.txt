shapecalc_library(Dialect
  AlgebraOps.cpp
  Attributes.cpp
  Canonicalization.cpp
  ConvolutionOps.cpp
  Defaults.cpp
  Dialect.cpp
  ImageOps.cpp
  IndexingOps.cpp
  ReshapingOps.cpp
  RuleInputs.cpp
  SignatureOps.cpp
  SizeLists.cpp
  Storage.cpp
  Syntax.cpp
  Version1.cpp
  USES Interfaces)
