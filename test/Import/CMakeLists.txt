if(NOT TARGET ShapecalcImportONNX)
  return()
endif()

# ONNX's parser and its shape inference throw.
shapecalc_executable(onnx-from-text onnx-from-text.cpp NO_IR UPSTREAM LLVMSupport)
target_link_libraries(onnx-from-text PRIVATE onnx)
target_compile_options(onnx-from-text PRIVATE -fexceptions)
add_dependencies(shapecalc-test-programs onnx-from-text)

shapecalc_unit_test(ImportONNX ImporterTest.cpp USES ImportONNX)
target_include_directories(ImportONNXTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Import/ONNX)
set_source_files_properties(ImporterTest.cpp PROPERTIES
  COMPILE_DEFINITIONS MANUAL="${PROJECT_SOURCE_DIR}/docs/onnx.md")

add_subdirectory(../Benchmark/ONNX ${PROJECT_BINARY_DIR}/test/Benchmark/ONNX)
