// The errors of convolutions and other ops on images.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

func.func @bias_size(%x: tensor<1x3x8xf32>, %w: tensor<4x3x3xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{bias does not match: there are 4 output channels, but it has 5 elements [bias-size]}}
  %y = shapecalc.conv %x, %w, %b
      : (tensor<1x3x8xf32>, tensor<4x3x3xf32>, tensor<5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @block_extent(%x: tensor<1x2x8x3xf32>, %w: tensor<4x8x3xf32>) {
  // expected-error @+1 {{the input has a block of 4 on axis C, but that block's extent is 3 [block-extent]}}
  %y = shapecalc.conv %x, %w data_layout "NCW4c"
      : (tensor<1x2x8x3xf32>, tensor<4x8x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @channels_match(%x: tensor<?x3x?xf32>, %w: tensor<4x2x3xf32>) {
  // expected-error @+1 {{channels do not match: the input has 3, but the filter takes 2 [channels-match]}}
  %y = shapecalc.conv %x, %w : (tensor<?x3x?xf32>, tensor<4x2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @clause_conflict(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf32>) {
  // expected-error @+1 {{'output_size' and 'output_padding' exclude each other [clause-conflict]}}
  %y = shapecalc.conv_transpose %x, %w output_padding [0] output_size [6]
      : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @clause_missing(%x: tensor<1x1x4xf32>) {
  // expected-error @+1 {{needs the clause 'window' [clause-missing]}}
  %y = shapecalc.im2col %x : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @column_layout(%x: tensor<1x4x8xf32>) {
  // expected-error @+1 {{'column_layout' needs a G for 2 groups [column-layout]}}
  %y = shapecalc.im2col %x window [3] groups 2 column_layout "NKL"
      : (tensor<1x4x8xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @count_positive(%x: tensor<1x3x8xf32>, %w: tensor<4x3x3xf32>) {
  // expected-error @+1 {{'groups' must be at least 1, but is 0 [count-positive]}}
  %y = shapecalc.conv %x, %w groups 0 : (tensor<1x3x8xf32>, tensor<4x3x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @declared_type(%x: tensor<?x3x8xf32>, %w: tensor<4x3x3xf32>) {
  // expected-error @+1 {{result 0 is declared with 8 on axis 2, but has 6 [declared-type]}}
  %y = shapecalc.conv %x, %w : (tensor<?x3x8xf32>, tensor<4x3x3xf32>) -> tensor<?x4x8xf32>
  return
}

// -----

func.func @divisible(%x: tensor<1x3x8x7xf32>) {
  // expected-error @+1 {{on axis W is 7, which 2 does not divide [divisible]}}
  %y = shapecalc.space_to_depth %x block [2, 2] : (tensor<1x3x8x7xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @entry_non_negative(%x: tensor<1x1x8x8xf32>) {
  // expected-error @+1 {{'padding' must be at least 0 on axis H, but is -1 [entry-non-negative]}}
  %y = shapecalc.pool max %x window [2, 2] padding [[0, -1], 0]
      : (tensor<1x1x8x8xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @entry_positive(%x: tensor<*xf32>) {
  // expected-error @+1 {{'strides' must be at least 1 on axis W, but is 0 [entry-positive]}}
  %y = shapecalc.deconv_upsample %x window [3, 3] strides [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @extent_positive(%x: tensor<1x1x2xf32>, %w: tensor<1x1x3xf32>) {
  // expected-error @+1 {{the result must have an extent of at least 1 on axis W, but has 0 [extent-positive]}}
  %y = shapecalc.conv_transpose %x, %w padding [2]
      : (tensor<1x1x2xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @groups_divide(%x: tensor<1x4x8xf32>, %w: tensor<5x2x3xf32>) {
  // expected-error @+1 {{2 groups do not divide 5 output channels [groups-divide]}}
  %y = shapecalc.conv %x, %w groups 2 : (tensor<1x4x8xf32>, tensor<5x2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @layout(%x: tensor<*xf32>, %w: tensor<*xf32>) {
  // expected-error @+1 {{[layout]}}
  %y = shapecalc.conv %x, %w data_layout "NCHH" : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @list_length(%x: tensor<1x3x8x8xf32>, %w: tensor<4x3x3x3xf32>) {
  // expected-error @+1 {{'strides' must cover 2 axes, but covers 1 [list-length]}}
  %y = shapecalc.conv %x, %w strides [2]
      : (tensor<1x3x8x8xf32>, tensor<4x3x3x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @min_rank(%x: tensor<1x3xf32>, %w: tensor<*xf32>) {
  // expected-error @+1 {{the input must have rank 3 or more, but has rank 2 [min-rank]}}
  %y = shapecalc.conv %x, %w : (tensor<1x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @output_padding(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf32>) {
  // expected-error @+1 {{output padding on axis W must be from 0 to 1, but is 2 [output-padding]}}
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [2]
      : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @output_size(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf32>) {
  // expected-error @+1 {{output size on axis W must be from 9 to 10, but is 11 [output-size]}}
  %y = shapecalc.conv_transpose %x, %w strides [2] output_size [11]
      : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @overflow(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf32>) {
  // expected-error @+1 {{the padded input overflows: it is 9223372036854775812, but the limit is 2^63 - 1 [overflow]}}
  %y = shapecalc.conv %x, %w padding [4611686018427387904]
      : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @rank(%m: tensor<1x16x4xf32>) {
  // expected-error @+1 {{must have rank 4, but has rank 3 [rank]}}
  %y = shapecalc.winograd_transform output %m tile [2, 2] window [3, 3] output_size [4, 4]
      : (tensor<1x16x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @result_count(%x: tensor<1x1x4xf32>) {
  // expected-error @+1 {{gives 2 results, but declares 1 [result-count]}}
  %y = shapecalc.pool max %x window [2] with_indices : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @window_fits(%x: tensor<1x3x5x9xf32>, %w: tensor<4x3x7x7xf32>) {
  // expected-error @+1 {{'shapecalc.conv' op window does not fit on axis H: it spans 7, but the padded input is 5 [window-fits]}}
  %y = shapecalc.conv %x, %w : (tensor<1x3x5x9xf32>, tensor<4x3x7x7xf32>) -> tensor<*xf32>
  return
}
