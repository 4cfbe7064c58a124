add_subdirectory(Symbolic)
add_subdirectory(Rules)
add_subdirectory(Interfaces)
add_subdirectory(Dialect/IR)
