add_subdirectory(Symbolic)
add_subdirectory(Rules)
