cmake_minimum_required(VERSION 3.24)
project(demo LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(shapecalc 0.1 REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR} ${MLIR_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${SHAPECALC_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})
set(LLVM_TARGET_DEFINITIONS Demo.td)
mlir_tablegen(DemoDialect.h.inc -gen-dialect-decls)
mlir_tablegen(DemoDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(DemoOps.h.inc -gen-op-decls)
mlir_tablegen(DemoOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(DemoGenerated)

add_executable(demo-opt demo-opt.cpp)
add_dependencies(demo-opt DemoGenerated)
target_link_libraries(demo-opt PRIVATE
  shapecalc::Dialect shapecalc::Interfaces shapecalc::Transforms
  MLIRFuncDialect MLIRMemRefTransforms MLIROptLib MLIRTransforms)

find_program(LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_custom_target(check-demo
  COMMAND ${LIT} -v --path ${PROJECT_BINARY_DIR} --path ${LLVM_TOOLS_BINARY_DIR}
    --param build_dir=${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/test
  DEPENDS demo-opt)
