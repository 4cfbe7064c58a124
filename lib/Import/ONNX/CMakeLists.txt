option(SHAPECALC_WITH_ONNX "Build the ONNX importer if protozero is installed" ON)
if(NOT SHAPECALC_WITH_ONNX)
  return()
endif()

find_path(SHAPECALC_PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp)
if(NOT SHAPECALC_PROTOZERO_INCLUDE_DIR)
  message(STATUS "protozero is not installed: leaving out the ONNX importer")
  return()
endif()

shapecalc_library(ImportONNX
  Attributes.cpp
  Functions.cpp
  Graphs.cpp
  Import.cpp
  Inputs.cpp
  Messages.cpp
  SizeNames.cpp
  Sorting.cpp
  Tensors.cpp
  Wire.cpp
  USES Dialect ONNXDialect Support
  UPSTREAM MLIRFuncDialect)
target_include_directories(ShapecalcImportONNX SYSTEM PRIVATE
  ${SHAPECALC_PROTOZERO_INCLUDE_DIR})
# protozero throws at malformed input, and this file catches that.
set_source_files_properties(Wire.cpp PROPERTIES
  COMPILE_OPTIONS -fexceptions SKIP_PRECOMPILE_HEADERS ON)
