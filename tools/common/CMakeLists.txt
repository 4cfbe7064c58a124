add_library(ShapecalcToolCommon STATIC Dialects.cpp Passes.cpp)
shapecalc_uses_ir(ShapecalcToolCommon)
target_include_directories(ShapecalcToolCommon PUBLIC .)
target_link_libraries(ShapecalcToolCommon PUBLIC
  ShapecalcDialect ShapecalcDialectTransforms ShapecalcExternalModels
  ShapecalcSupport ShapecalcToLinalg ShapecalcTransforms)
target_link_libraries(ShapecalcToolCommon INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHAPECALC_BRINGS_MLIR>>>:MLIRRegisterAllDialects;MLIRRegisterAllExtensions;MLIRRegisterAllPasses>")
