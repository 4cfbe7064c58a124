# Lays out the package in `python` of the build folder, where it can be imported.

set(package ${PROJECT_BINARY_DIR}/python/shapecalc)

# The C API with MLIR linked in. It exports nothing else, so that it can share a
# process with another LLVM.
file(CONFIGURE OUTPUT Library.cpp CONTENT "")
add_library(ShapecalcPythonLibrary MODULE ${CMAKE_CURRENT_BINARY_DIR}/Library.cpp)
set_target_properties(ShapecalcPythonLibrary PROPERTIES
  OUTPUT_NAME shapecalc LIBRARY_OUTPUT_DIRECTORY ${package}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_link_libraries(ShapecalcPythonLibrary PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,ShapecalcCAPI>)
target_link_options(ShapecalcPythonLibrary PRIVATE
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
shapecalc_link_archives(ShapecalcPythonLibrary)

file(GLOB sources CONFIGURE_DEPENDS shapecalc/*.py shapecalc/py.typed)
add_custom_target(shapecalc-python ALL
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${sources} ${package}
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:shapecalc-report>
    ${package}/shapecalc-report
  VERBATIM)
add_dependencies(shapecalc-python ShapecalcPythonLibrary shapecalc-report)

# A wheel holds this component, and `cmake --install` leaves it out.
set(component DESTINATION shapecalc COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${sources} ${component})
install(TARGETS ShapecalcPythonLibrary LIBRARY ${component})
install(TARGETS shapecalc-report RUNTIME ${component})
