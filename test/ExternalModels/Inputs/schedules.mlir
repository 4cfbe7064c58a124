// Schedules for same_sizes.py. Each tiles all structured ops that have at least
// three loops, with sizes that leave remainders.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @has_three_loops(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.structured %op : !transform.any_op {
    ^bb0(%structured: !transform.any_op):
      %loops = transform.match.structured.rank %structured : (!transform.any_op) -> !transform.param<i64>
      %three = transform.param.constant 3 : i64 -> !transform.param<i64>
      transform.match.param.cmpi ge %loops, %three : !transform.param<i64>
      transform.match.structured.dim %structured[0, 1, 2] {parallel} : !transform.any_op
      transform.match.structured.yield
    }
    transform.yield %op : !transform.any_op
  }

  transform.named_sequence @tile(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.collect_matching @has_three_loops in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:3 = transform.structured.tile_using_for %ops tile_sizes [1, 8, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @distribute(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.collect_matching @has_three_loops in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %ops tile_sizes [0, 4, 5]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  // Tiles what each function returns, and moves all of its producers into the tiles.
  transform.named_sequence @fuse(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.collect_matching @is_returned in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:2 = transform.structured.fuse %ops tile_sizes [2, 0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @is_returned(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["func.return"] : !transform.any_op
    %producer = transform.get_producer_of_operand %op[0] : (!transform.any_op) -> !transform.any_op
    %matched = transform.include @has_three_loops failures(propagate) (%producer) : (!transform.any_op) -> !transform.any_op
    transform.yield %matched : !transform.any_op
  }
}
