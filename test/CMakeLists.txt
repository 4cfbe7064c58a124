find_package(GTest REQUIRED)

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

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt Unit/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
