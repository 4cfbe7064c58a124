# MLIR's package accepts only its own minor version, and would pass over a
# user's MLIR_DIR in silence, so the version is checked here.
find_package(MLIR CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "shapecalc needs MLIR 22, and found none. Run "
    "'tools/dev build' to install it, or set MLIR_DIR to <prefix>/lib/cmake/mlir.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "shapecalc needs MLIR 22, but ${MLIR_DIR} holds MLIR "
    "${LLVM_VERSION_MAJOR}. Set MLIR_DIR to <prefix>/lib/cmake/mlir of MLIR 22.")
endif()
find_package(Threads REQUIRED)

find_program(SHAPECALC_CCACHE ccache)
if(SHAPECALC_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this setting ccache skips files that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${SHAPECALC_CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld SHAPECALC_HAS_LLD)
