# The fuzzers start from these programs too.
add_library(ShapecalcRandomProgram STATIC ProgramWriter.cpp RandomOps.cpp)
shapecalc_uses_ir(ShapecalcRandomProgram)
target_include_directories(ShapecalcRandomProgram PUBLIC .)
target_link_libraries(ShapecalcRandomProgram PUBLIC ShapecalcDialect)

shapecalc_unit_test(Agreement AgreementTest.cpp Executor.cpp
  USES RandomProgram Transforms
  UPSTREAM MLIRParser MLIRSCFDialect MLIRTransforms)
