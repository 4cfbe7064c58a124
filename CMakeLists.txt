cmake_minimum_required(VERSION 3.24)
project(shapecalc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Shapes and accepted input sizes of convolutional networks")

option(SHAPECALC_BUILD_TESTS "Build tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SHAPECALC_INSTALL "Build and install every library and program" ${PROJECT_IS_TOP_LEVEL})
set(SHAPECALC_SANITIZE OFF CACHE STRING
  "'address' for ASan, UBSan and the fuzzers, 'thread' for TSan, or OFF")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(tools/cmake/FindDependencies.cmake)
include(tools/cmake/AddTargets.cmake)

# For mlir-tblgen in a project that includes this one, as `find_package` gives it.
set(SHAPECALC_INCLUDE_DIRS ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include
  CACHE INTERNAL "")

# Such a project builds only what it links.
set(exclusion EXCLUDE_FROM_ALL)
if(SHAPECALC_INSTALL OR SHAPECALC_BUILD_TESTS)
  set(exclusion "")
endif()
add_subdirectory(include/shapecalc)
add_subdirectory(lib ${exclusion})
add_subdirectory(tools ${exclusion})
if(NOT exclusion)
  add_subdirectory(lib/Bindings/Python)
  include(tools/cmake/Package.cmake)
endif()
if(SHAPECALC_BUILD_TESTS)
  add_subdirectory(test)
endif()
