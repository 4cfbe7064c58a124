# The tests install all of it.
add_dependencies(shapecalc-test-programs shapecalc-distribution)
