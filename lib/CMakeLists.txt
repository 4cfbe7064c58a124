foreach(directory Support Symbolic Rules Interfaces Analysis Transforms Dialect/IR
    Dialect/Transforms ExternalModels Conversion/ToLinalg Import/ONNX)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/CMakeLists.txt)
    add_subdirectory(${directory})
  endif()
endforeach()
