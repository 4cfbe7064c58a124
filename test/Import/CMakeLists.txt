if(NOT TARGET onnx_proto)
  return()
endif()

# ONNX's parser throws.
shapecalc_executable(onnx-from-text onnx-from-text.cpp NO_IR UPSTREAM LLVMSupport)
target_link_libraries(onnx-from-text PRIVATE onnx)
target_compile_options(onnx-from-text PRIVATE -fexceptions)
add_dependencies(shapecalc-test-programs onnx-from-text)
