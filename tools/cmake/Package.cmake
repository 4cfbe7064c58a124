# What `cmake --install` and CPack give, and what `find_package` reads.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/shapecalc)
get_property(libraries GLOBAL PROPERTY SHAPECALC_LIBRARIES)
set(programs "")
foreach(program shapecalc-opt shapecalc-report shapecalc-translate shapecalc-lsp-server
    ShapecalcPlugin)
  if(TARGET ${program})
    list(APPEND programs ${program})
  endif()
endforeach()

add_custom_target(shapecalc-distribution)
add_dependencies(shapecalc-distribution ${libraries} ${programs} shapecalc-python)

install(TARGETS ShapecalcHeaders ${libraries} ${programs} EXPORT shapecalc
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/shapecalc include/shapecalc-c ${PROJECT_BINARY_DIR}/include/shapecalc
  TYPE INCLUDE FILES_MATCHING
  PATTERN *.h PATTERN *.h.inc PATTERN *.def PATTERN *.td PATTERN CMakeFiles EXCLUDE)
install(EXPORT shapecalc NAMESPACE shapecalc:: FILE shapecalcTargets.cmake
  DESTINATION ${package_directory})

configure_package_config_file(tools/cmake/shapecalcConfig.cmake.in
  package/shapecalcConfig.cmake
  INSTALL_DESTINATION ${package_directory} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(package/shapecalcConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_directory})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
