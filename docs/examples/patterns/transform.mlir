// Decomposes each function that has a convolution with strides of 2.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %convs = transform.structured.match ops{["shapecalc.conv"]}
        attributes {strides = array<i64: 2, 2>} in %root
        : (!transform.any_op) -> !transform.any_op
    %functions = transform.get_parent_op %convs {isolated_from_above, deduplicate}
        : (!transform.any_op) -> !transform.any_op
    transform.apply_registered_pass "shapecalc-decompose"
        with options = {"using" = "im2col"} to %functions
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
