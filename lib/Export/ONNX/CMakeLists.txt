if(TARGET ShapecalcImportONNX)
  shapecalc_library(ExportONNX
    Export.cpp
    ExternalData.cpp
    Message.cpp
    TypeWriter.cpp
    USES ImportONNX Report)
endif()
