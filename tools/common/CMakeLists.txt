add_library(ShapecalcToolIO STATIC BytecodeTrial.cpp Diagnostics.cpp Input.cpp StackGuard.cpp)
shapecalc_uses_ir(ShapecalcToolIO)
target_include_directories(ShapecalcToolIO PUBLIC .)
target_link_libraries(ShapecalcToolIO PUBLIC ShapecalcSupport INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHAPECALC_BRINGS_MLIR>>>:MLIRBytecodeReader>")

add_library(ShapecalcToolModels STATIC ExternalData.cpp ImportFlags.cpp)
shapecalc_uses_ir(ShapecalcToolModels)
target_link_libraries(ShapecalcToolModels PUBLIC ShapecalcDriver ShapecalcToolIO)

add_library(ShapecalcToolCommon STATIC Passes.cpp)
shapecalc_uses_ir(ShapecalcToolCommon)
target_include_directories(ShapecalcToolCommon PUBLIC .)
target_link_libraries(ShapecalcToolCommon PUBLIC
  ShapecalcAllDialects ShapecalcDialectTransforms ShapecalcToolIO ShapecalcToLinalg ShapecalcTransforms)
target_link_libraries(ShapecalcToolCommon INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:SHAPECALC_BRINGS_MLIR>>>:MLIRRegisterAllPasses>")
