if(TARGET ShapecalcImportONNX)
  shapecalc_executable(shapecalc-translate shapecalc-translate.cpp
    USES ToolModels)
endif()
