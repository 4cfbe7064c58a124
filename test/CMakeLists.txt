find_package(GTest REQUIRED)

# Tests build their models with ONNX's own library, whose targets name
# protobuf's without looking for them.
if(TARGET ShapecalcImportONNX)
  find_package(Protobuf QUIET)
  if(Protobuf_FOUND)
    find_package(ONNX QUIET CONFIG)
  endif()
endif()

# Everything that the lit suite runs.
add_custom_target(shapecalc-test-programs)

# A GoogleTest program, which lit runs. Takes `shapecalc_executable`'s arguments.
function(shapecalc_unit_test name)
  shapecalc_executable(${name}Tests ${ARGN})
  target_link_libraries(${name}Tests PRIVATE GTest::gmock GTest::gtest_main)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/Unit)
  add_dependencies(shapecalc-test-programs ${name}Tests)
endfunction()

foreach(suite Unit/Symbolic Unit/Rules Unit/Dialect Unit/Analysis Unit/Winograd
    Unit/Agreement CAPI Conversion Import Docs Package Benchmark Fuzz)
  add_subdirectory(${suite})
endforeach()

if(TARGET onnx_proto)
  list(APPEND features onnx)
endif()
if(TARGET ShapecalcPlugin)
  list(APPEND features plugin)
endif()
find_program(SHAPECALC_PYTEST NAMES pytest-3 pytest)
if(SHAPECALC_PYTEST)
  list(APPEND features pytest)
endif()
if(SHAPECALC_SANITIZE)
  list(APPEND features sanitizers)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(Unit/lit.site.cfg.py.in Unit/lit.site.cfg.py @ONLY)

find_program(SHAPECALC_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_custom_target(check-shapecalc
  COMMAND ${SHAPECALC_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check-shapecalc shapecalc-test-programs)
foreach(program shapecalc-opt shapecalc-report shapecalc-translate shapecalc-lsp-server
    ShapecalcPlugin)
  if(TARGET ${program})
    add_dependencies(check-shapecalc ${program})
  endif()
endforeach()
