# The fuzzers start from these programs too.
add_library(ShapecalcRandomProgram STATIC
  ProgramWriter.cpp RandomOps.cpp StockOps.cpp)
shapecalc_uses_ir(ShapecalcRandomProgram)
target_include_directories(ShapecalcRandomProgram PUBLIC .)
target_link_libraries(ShapecalcRandomProgram PUBLIC ShapecalcDialect)

shapecalc_unit_test(Agreement
  AgreementTest.cpp Executor.cpp Fixture.cpp NativeRun.cpp PassOrderTest.cpp
  USES ExternalModels RandomProgram ToLinalg Transforms
  UPSTREAM MLIRArithTransforms MLIRMemRefTransforms MLIRParser MLIRSCFDialect
    MLIRTensorInferTypeOpInterfaceImpl MLIRTransforms)
target_compile_definitions(AgreementTests PRIVATE
  EXECUTE_SCRIPT="${PROJECT_SOURCE_DIR}/test/Execution/Inputs/execute"
  LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
