shapecalc_executable(call-from-threads call-from-threads.cpp
  USES CAPI UPSTREAM MLIRCAPIFunc)
target_link_libraries(call-from-threads PRIVATE Threads::Threads)
add_dependencies(shapecalc-test-programs call-from-threads)
