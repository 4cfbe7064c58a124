if(TARGET ShapecalcImportONNX)
  shapecalc_library(ExportONNX
    Export.cpp
    Message.cpp
    TypeWriter.cpp
    Weights.cpp
    USES ImportONNX Report Support)
endif()
