//===- Allocator.cpp - The settings of jemalloc ---------------------------===//

// Large IR is spread over more pages than the processor can keep track of, so
// jemalloc is asked for huge pages. Other allocators ignore this variable.
// NOLINTNEXTLINE(readability-identifier-naming): jemalloc looks for this name.
extern "C" const char *const malloc_conf = "thp:always";
