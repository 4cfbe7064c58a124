shapecalc_executable(shapecalc-opt Allocator.cpp VerifyOnce.cpp shapecalc-opt.cpp
  USES ToolCommon UPSTREAM MLIROptLib)

# It keeps ops close together, so that walks over large IR miss the cache less.
find_library(SHAPECALC_JEMALLOC libjemalloc.a DOC "The allocator of shapecalc-opt, or OFF")
if(SHAPECALC_JEMALLOC AND NOT SHAPECALC_SANITIZE)
  target_link_libraries(shapecalc-opt PRIVATE ${SHAPECALC_JEMALLOC} ${CMAKE_DL_LIBS} Threads::Threads)
endif()
