cmake_minimum_required(VERSION 3.24)
project(infer LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# A real project keeps one of these three.
if(FROM_URL)
  include(FetchContent)
  FetchContent_Declare(shapecalc GIT_REPOSITORY ${FROM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(shapecalc)
elseif(FROM_DIRECTORY)
  add_subdirectory(${FROM_DIRECTORY} _deps/shapecalc-build)
else()
  find_package(shapecalc 0.1 REQUIRED)
endif()

add_executable(infer infer.cpp)
target_link_libraries(infer PRIVATE
  shapecalc::Dialect shapecalc::Transforms MLIRFuncDialect MLIRParser)
