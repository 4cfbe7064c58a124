# Rewrites the generated pages. reference.test checks that they are current.
add_custom_target(shapecalc-docs
  COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/generate_reference.py
    --tblgen $<TARGET_FILE:llvm-tblgen> ${MLIR_INCLUDE_DIRS}
  VERBATIM)

list(JOIN MLIR_INCLUDE_DIRS "\n" includes)
file(CONFIGURE OUTPUT includes.txt CONTENT "${includes}\n")
