# Built with the tests, so that it stays in order, but never run by them.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  shapecalc_executable(library-benchmark library-benchmark.cpp USES ToolCommon
    UPSTREAM MLIRParser)
  target_link_libraries(library-benchmark PRIVATE benchmark::benchmark)
  add_dependencies(shapecalc-test-programs library-benchmark)
endif()
