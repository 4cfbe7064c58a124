# Built with the tests, so that it stays in order, but never run by them.
shapecalc_executable(onnx-benchmark onnx-benchmark.cpp NO_IR USES ImportONNX Analysis)
add_dependencies(onnx-benchmark shapecalc-generated-headers)
target_link_libraries(onnx-benchmark PRIVATE onnx)
target_compile_options(onnx-benchmark PRIVATE -fexceptions)
add_dependencies(shapecalc-test-programs onnx-benchmark)
