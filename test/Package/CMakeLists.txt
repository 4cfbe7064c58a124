# The tests install all of it.
add_dependencies(shapecalc-test-programs shapecalc-distribution)

# The tests build the examples as projects of their own. This target only gives
# clang-tidy the commands for them.
set(examples ../../docs/examples)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoDialect.h.inc -gen-dialect-decls)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoDialect.cpp.inc -gen-dialect-defs)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoOps.h.inc -gen-op-decls)
shapecalc_tablegen(${examples}/compiler/Demo.td DemoOps.cpp.inc -gen-op-defs)
add_library(ShapecalcExamples OBJECT EXCLUDE_FROM_ALL
  ${examples}/compiler/demo-opt.cpp ${examples}/linking/infer.cpp)
shapecalc_uses_ir(ShapecalcExamples)
target_include_directories(ShapecalcExamples SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ShapecalcExamples PRIVATE ShapecalcHeaders)
