cmake_minimum_required(VERSION 3.24)
# The libraries are C++, so a C program is linked as C++.
project(host LANGUAGES C CXX)
find_package(shapecalc REQUIRED)
find_package(Threads REQUIRED)

add_executable(host host.c)
set_target_properties(host PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ON)
target_compile_options(host PRIVATE -Wall -Wextra)
target_link_libraries(host PRIVATE shapecalc::CAPI MLIRCAPIFunc Threads::Threads)
