shapecalc_library(Driver Model.cpp USES Report UPSTREAM MLIRParser)
if(TARGET ShapecalcImportONNX)
  target_link_libraries(ShapecalcDriver PUBLIC ShapecalcExportONNX)
  set_source_files_properties(Model.cpp PROPERTIES COMPILE_DEFINITIONS SHAPECALC_HAS_ONNX)
endif()

# Apart, because it links most of MLIR.
shapecalc_library(AllDialects Dialects.cpp OtherDialects.cpp
  USES Dialect ExternalModels ONNXDialect
  UPSTREAM MLIRRegisterAllDialects MLIRRegisterAllExtensions)
