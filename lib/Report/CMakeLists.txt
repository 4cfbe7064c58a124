shapecalc_library(Report
  Abbreviations.cpp
  Against.cpp
  AnswerWriters.cpp
  Costs.cpp
  FileCheck.cpp
  FunctionReport.cpp
  Graphviz.cpp
  HTML.cpp
  Inquiry.cpp
  JSON.cpp
  ModuleReport.cpp
  OpCosts.cpp
  PeakTracker.cpp
  Questions.cpp
  Text.cpp
  TextStream.cpp
  UpperBounds.cpp
  USES Analysis Support
  UPSTREAM MLIRAnalysis MLIRPresburger MLIRQuantDialect)

# The files of the page become one string, with a gap for a report's data.
set(page_scripts formulas.js search.js model.js elements.js summary.js controls.js
  map.js memory.js table.js main.js)
set(PAGE_SCRIPT "")
foreach(script IN LISTS page_scripts)
  file(READ Page/${script} text)
  string(APPEND PAGE_SCRIPT "${text}")
endforeach()
file(READ Page/page.css PAGE_STYLE)
file(READ Page/page.html page)
string(REPLACE @PAGE_STYLE@ "${PAGE_STYLE}" page "${page}")
string(REPLACE @PAGE_SCRIPT@ "${PAGE_SCRIPT}" page "${page}")
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
list(TRANSFORM page_scripts PREPEND Page/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  Page/page.html Page/page.css ${page_scripts})
set_source_files_properties(HTML.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
