cmake_minimum_required(VERSION 3.24)
project(public LANGUAGES C CXX)

file(STRINGS ${MANUAL} rows REGEX "^\\| `shapecalc::")
if(WITH_ONNX)
  find_package(shapecalc REQUIRED COMPONENTS ImportONNX)
else()
  find_package(shapecalc REQUIRED)
  list(FILTER rows EXCLUDE REGEX ImportONNX)
endif()
string(REGEX MATCHALL "shapecalc::[A-Za-z]+" targets "${rows}")
string(REGEX MATCHALL "[A-Za-z/]+\\.h" headers "${rows}")
if(NOT targets OR NOT headers)
  message(FATAL_ERROR "${MANUAL} lists no targets or no headers")
endif()

list(TRANSFORM headers REPLACE "(.+)" "#include \"shapecalc/\\1\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/public.cpp ${headers} "int main() {}\n")
add_executable(public ${PROJECT_BINARY_DIR}/public.cpp)

# With every object linked in, a dependency that a target leaves out is an error.
list(TRANSFORM targets REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
target_link_libraries(public PRIVATE
  -Wl,--whole-archive ${archives} -Wl,--no-whole-archive ${targets})
