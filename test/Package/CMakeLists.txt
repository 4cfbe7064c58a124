# The tests install all of it.
add_dependencies(shapecalc-test-programs shapecalc-distribution)

# The tests build the examples as projects of their own. This target only gives
# clang-tidy the commands for them.
set(examples ../../docs/examples)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoDialect.h.inc -gen-dialect-decls)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoDialect.cpp.inc -gen-dialect-defs)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoOps.h.inc -gen-op-decls)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoOps.cpp.inc -gen-op-defs)
shapecalc_tablegen(${examples}/patterns/Transposes.td Transposes.inc -gen-rewriters)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
add_custom_command(OUTPUT Reductions.inc
  COMMAND mlir-pdll -x cpp ${includes} -I${PROJECT_SOURCE_DIR}/include
    ${CMAKE_CURRENT_SOURCE_DIR}/${examples}/patterns/Reductions.pdll -o Reductions.inc
  DEPENDS ${examples}/patterns/Reductions.pdll VERBATIM)
add_custom_target(shapecalc-example-patterns DEPENDS Reductions.inc)
add_dependencies(shapecalc-generated-headers shapecalc-example-patterns)
add_library(ShapecalcExamples OBJECT EXCLUDE_FROM_ALL
  ${examples}/compiler/demo-opt.cpp ${examples}/linking/infer.cpp
  ${examples}/patterns/rewrite.cpp)
shapecalc_uses_ir(ShapecalcExamples)
target_include_directories(ShapecalcExamples SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ShapecalcExamples PRIVATE ShapecalcHeaders)
