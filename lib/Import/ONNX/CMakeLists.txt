option(SHAPECALC_WITH_ONNX "Build the ONNX importer if ONNX is installed" ON)
if(NOT SHAPECALC_WITH_ONNX)
  return()
endif()

# ONNX's targets name protobuf's without looking for them.
find_package(Protobuf QUIET GLOBAL)
if(Protobuf_FOUND)
  find_package(ONNX QUIET CONFIG GLOBAL)
endif()
if(NOT TARGET onnx_proto)
  message(STATUS "ONNX or protobuf is not installed: leaving out the importer")
  return()
endif()

shapecalc_library(ImportONNX
  AlgebraOps.cpp
  Graph.cpp
  Import.cpp
  MovementOps.cpp
  Node.cpp
  Number.cpp
  Protos.cpp
  SignatureOps.cpp
  Tensor.cpp
  WindowOps.cpp
  USES Dialect
  UPSTREAM MLIRFuncDialect MLIRSCFDialect)
target_link_libraries(ShapecalcImportONNX PRIVATE onnx_proto)
