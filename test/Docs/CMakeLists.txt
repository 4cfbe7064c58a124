shapecalc_executable(onnx-op-table onnx-op-table.cpp NO_IR USES ONNXRules)
add_dependencies(shapecalc-test-programs onnx-op-table)

# Rewrites the generated pages. Tests here check that they are current.
list(JOIN MLIR_INCLUDE_DIRS "\n" includes)
file(CONFIGURE OUTPUT includes.txt CONTENT "${includes}\n")

list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE flags)
list(APPEND flags -I${PROJECT_SOURCE_DIR}/include -gen-op-doc
  ${PROJECT_SOURCE_DIR}/include/shapecalc/Dialect/IR/Ops.td)
list(JOIN flags "\"\n\"" lines)
file(CONFIGURE OUTPUT op-reference.txt CONTENT "\"${lines}\"\n")

add_custom_target(shapecalc-docs
  COMMAND mlir-tblgen ${flags} -o ${PROJECT_SOURCE_DIR}/docs/op-reference.md
  COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/describe_passes.py
    --tblgen $<TARGET_FILE:llvm-tblgen> ${MLIR_INCLUDE_DIRS}
  COMMAND onnx-op-table > ${PROJECT_SOURCE_DIR}/docs/onnx-ops.md
  VERBATIM)
