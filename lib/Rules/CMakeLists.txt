shapecalc_library(Rules
  Algebra.cpp
  Axes.cpp
  Calculate.cpp
  Checks.cpp
  Columns.cpp
  Convolution.cpp
  Image.cpp
  Indexing.cpp
  Joining.cpp
  Layout.cpp
  Reshaping.cpp
  Resizing.cpp
  Signature.cpp
  Windows.cpp
  Winograd.cpp
  NO_IR
  USES Symbolic)
