add_library(ShapecalcToolCommon STATIC Dialects.cpp Passes.cpp)
shapecalc_uses_ir(ShapecalcToolCommon)
target_include_directories(ShapecalcToolCommon PUBLIC .)
target_link_libraries(ShapecalcToolCommon PUBLIC
  ShapecalcDialect ShapecalcSupport ShapecalcTransforms
  $<TARGET_NAME_IF_EXISTS:ShapecalcDialectTransforms>
  $<TARGET_NAME_IF_EXISTS:ShapecalcExternalModels>
  $<TARGET_NAME_IF_EXISTS:ShapecalcToLinalg>)
target_link_libraries(ShapecalcToolCommon INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHAPECALC_BRINGS_MLIR>>>:MLIRRegisterAllDialects;MLIRRegisterAllExtensions;MLIRRegisterAllPasses>")
