# Rewrites the generated pages. reference.test checks that they are current.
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
  VERBATIM)
