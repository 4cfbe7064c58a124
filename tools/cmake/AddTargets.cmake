# How shapecalc's libraries and programs are compiled and linked.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# One set of flags for all, so that all can share a precompiled header.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_SHARED_LIBRARY_CXX_FLAGS "")
add_compile_options(-fPIC -fno-semantic-interposition -fvisibility-inlines-hidden
  -fno-exceptions -ffunction-sections -fdata-sections -Wall -Wextra
  -Wno-unused-parameter
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(SHAPECALC_HAS_LLD)
  add_link_options(-fuse-ld=lld -Wl,--gc-sections)
endif()
if(SHAPECALC_SANITIZE STREQUAL "address")
  # MLIR's own libraries have no type information that `vptr` could check.
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link
    -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(SHAPECALC_SANITIZE STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(SHAPECALC_SANITIZE)
  message(FATAL_ERROR "SHAPECALC_SANITIZE must be 'address', 'thread' or OFF.")
endif()

add_library(ShapecalcHeaders INTERFACE)
set_target_properties(ShapecalcHeaders PROPERTIES EXPORT_NAME Headers)
target_compile_features(ShapecalcHeaders INTERFACE cxx_std_17)
target_include_directories(ShapecalcHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
foreach(directory IN LISTS LLVM_INCLUDE_DIRS MLIR_INCLUDE_DIRS)
  target_include_directories(ShapecalcHeaders SYSTEM INTERFACE
    $<BUILD_INTERFACE:${directory}>)
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(ShapecalcPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(ShapecalcPrecompiled PRIVATE ShapecalcHeaders)
target_precompile_headers(ShapecalcPrecompiled PRIVATE
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectImplementation.h>
  <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h>
  <mlir/Interfaces/ValueBoundsOpInterface.h>
  <mlir/Pass/Pass.h>)

add_custom_target(shapecalc-generated-headers)

# Generates `output` from `input`, with mlir-tblgen's flags following.
function(shapecalc_tablegen input output)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  cmake_path(GET path PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${path}
    COMMAND mlir-tblgen ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR}/include
      ${CMAKE_CURRENT_SOURCE_DIR}/${input} -o ${path} -d ${path}.d
      --write-if-changed
    DEPENDS ${input} DEPFILE ${path}.d VERBATIM)
  string(MAKE_C_IDENTIFIER shapecalc_${output} target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(shapecalc-generated-headers ${target})
endfunction()

# For targets that include MLIR's IR headers.
function(shapecalc_uses_ir target)
  target_precompile_headers(${target} REUSE_FROM ShapecalcPrecompiled)
  add_dependencies(${target} shapecalc-generated-headers)
endfunction()

# shapecalc_library(Name SOURCES.. [NO_IR] [USES Name..] [UPSTREAM MLIRIR..])
# adds `shapecalc::Name`. A program that links MLIR in another form than its
# component libraries sets its property SHAPECALC_BRINGS_MLIR.
function(shapecalc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_IR "" "USES;UPSTREAM")
  set(target Shapecalc${name})
  add_library(${target} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(shapecalc::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY SHAPECALC_LIBRARIES ${target})
  list(TRANSFORM arg_USES PREPEND Shapecalc)
  target_link_libraries(${target} PUBLIC ShapecalcHeaders ${arg_USES})
  foreach(library IN LISTS arg_UPSTREAM)
    target_link_libraries(${target} INTERFACE
      $<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHAPECALC_BRINGS_MLIR>>>:${library}>)
  endforeach()
  if(NOT arg_NO_IR)
    shapecalc_uses_ir(${target})
  endif()
endfunction()

# Links MLIR's and LLVM's archives into `target` where it can, and otherwise the
# component libraries that follow. Only lld takes the archives in any order.
function(shapecalc_link_archives target)
  if(SHAPECALC_HAS_LLD AND EXISTS ${LLVM_LIBRARY_DIR}/libMLIRIR.a
     AND EXISTS ${LLVM_LIBRARY_DIR}/libLLVMSupport.a)
    file(GLOB archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
    # This one defines `main`.
    list(FILTER archives EXCLUDE REGEX "MLIRMlirOptMain")
    get_target_property(system LLVMSupport INTERFACE_LINK_LIBRARIES)
    set_target_properties(${target} PROPERTIES SHAPECALC_BRINGS_MLIR ON)
    target_link_libraries(${target} PRIVATE ${archives} ${system} Threads::Threads)
    target_link_options(${target} PRIVATE -Wl,--as-needed
      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
  else()
    target_link_libraries(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# shapecalc_executable(name SOURCES.. [NO_IR] [USES Name..] [UPSTREAM MLIRIR..])
# A program starts in a tenth of the time without libLLVM.so.
function(shapecalc_executable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_IR "" "USES;UPSTREAM")
  add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
  list(TRANSFORM arg_USES PREPEND Shapecalc)
  target_link_libraries(${target} PRIVATE ShapecalcHeaders ${arg_USES})
  if(NOT arg_NO_IR)
    shapecalc_uses_ir(${target})
  endif()
  shapecalc_link_archives(${target} ${arg_UPSTREAM})
endfunction()

# jemalloc keeps ops close together, so that walks over large IR miss the cache less.
find_library(SHAPECALC_JEMALLOC libjemalloc.a DOC "The allocator of the programs, or OFF")
function(shapecalc_uses_jemalloc target)
  if(SHAPECALC_JEMALLOC AND NOT SHAPECALC_SANITIZE)
    target_link_libraries(${target} PRIVATE ${SHAPECALC_JEMALLOC} ${CMAKE_DL_LIBS} Threads::Threads)
  endif()
endfunction()
