cmake_minimum_required(VERSION 3.24)
project(patterns LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(shapecalc 0.1 REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR} ${MLIR_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${SHAPECALC_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})
set(LLVM_TARGET_DEFINITIONS Transposes.td)
mlir_tablegen(Transposes.inc -gen-rewriters)
add_public_tablegen_target(TransposesGenerated)
add_mlir_pdll_library(ReductionsGenerated Reductions.pdll Reductions.inc)

add_executable(rewrite rewrite.cpp)
add_dependencies(rewrite TransposesGenerated ReductionsGenerated)
target_link_libraries(rewrite PRIVATE
  shapecalc::Dialect MLIRFuncDialect MLIRParser MLIRPDLDialect MLIRPDLInterpDialect
  MLIRTransformUtils)
