shapecalc_unit_test(Rules
  ArmComputeLibraryTest.cpp
  CalculateTest.cpp
  DiffSharpTest.cpp
  DocsTest.cpp
  EdgeTest.cpp
  LayoutTest.cpp
  MaxTest.cpp
  NumberTest.cpp
  PublicMistakesTest.cpp
  RangeArithmeticTest.cpp
  SignatureTest.cpp
  SymbolicTest.cpp
  TvmTest.cpp
  UnknownExtentsTest.cpp
  WindowPropertyTest.cpp
  NO_IR
  USES Rules)

# DocsTest.cpp compiles the example in the manual.
set(page ${PROJECT_SOURCE_DIR}/docs/rules-library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT Example.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
target_include_directories(RulesTests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(RulesTests PRIVATE
  SHAPECALC_DOCS="${PROJECT_SOURCE_DIR}/docs")

# These are long lists of calls, which take far longer to optimise than to run.
target_compile_options(RulesTests PRIVATE -O0)
target_precompile_headers(RulesTests PRIVATE Support.h)
