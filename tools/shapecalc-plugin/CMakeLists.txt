# A plugin must share its host's MLIR, which takes a build with libMLIR.so.
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  return()
endif()

add_library(ShapecalcPlugin MODULE Plugin.cpp)
shapecalc_uses_ir(ShapecalcPlugin)
set_target_properties(ShapecalcPlugin PROPERTIES
  PREFIX "" DEFINE_SYMBOL "" SHAPECALC_BRINGS_MLIR ON)
target_compile_definitions(ShapecalcPlugin PRIVATE SHAPECALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(ShapecalcPlugin PRIVATE
  ShapecalcDialect ShapecalcDialectTransforms ShapecalcExternalModels
  ShapecalcToLinalg ShapecalcTransforms MLIR LLVM)
