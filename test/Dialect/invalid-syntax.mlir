// The errors of the written form.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

func.func @misspelt_clause(%x: tensor<*xf32>, %w: tensor<*xf32>) {
  // expected-error @+1 {{has no clause 'stride'; it takes: data_layout, dilations, groups, kernel_layout, out_dtype, out_layout, padding, rounding, strides}}
  %y = shapecalc.conv %x, %w stride [2] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @clause_of_another_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{has the clause 'with_indices' only with the kind 'max' [form]}}
  %y = shapecalc.pool avg %x window [2] with_indices : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @repeated_clause(%x: tensor<*xf32>) {
  // expected-error @+1 {{`window` clause can appear at most once}}
  %y = shapecalc.pool max %x window [2] window [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @both_paddings(%x: tensor<*xf32>) {
  // expected-error @+1 {{`padding` clause can appear at most once}}
  %y = shapecalc.pool max %x window [2] padding [1] padding same_upper
      : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @missing_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected one of: max, avg, l2}}
  %y = shapecalc.pool %x window [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected one of: filter, input, output}}
  %y = shapecalc.winograd_transform inverse %x tile [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_word(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected one of: floor, ceil, ceil_all}}
  %y = shapecalc.pool max %x window [2] rounding up : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_padding(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected a list or one of: same_upper, same_lower}}
  %y = shapecalc.pool max %x window [2] padding same : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @no_list(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected '[' for a list}}
  %y = shapecalc.pool max %x window 2 : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @value_among_axes(%x: tensor<*xf32>, %axis: index) {
  // expected-error @+1 {{expected integer value}}
  %y = shapecalc.flip %x axes [%axis] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @triple_padding(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected ']'}}
  %y = shapecalc.pad %x padding [[1, 2, 3]] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @huge_number(%x: tensor<*xf32>) {
  // expected-error @+1 {{integer value too large}}
  %y = shapecalc.tile %x repeats [99999999999999999999] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @number_past_the_sign_bit(%x: tensor<4xf32>) {
  // expected-error @+1 {{integer value too large}}
  %y = shapecalc.pad %x padding [18446744073709551615] : (tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @default_of_another_kind(%x: tensor<1x1x3xf32>) {
  // expected-error @+1 {{has no clause 'padding' with the kind 'filter' [form]}}
  %y = shapecalc.winograd_transform filter %x tile [2] padding [0] : (tensor<1x1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @default_of_another_rank(%x: tensor<1x1x3x3xf32>) {
  // expected-error @+1 {{'strides' must cover 2 axes, but covers 1 [list-length]}}
  %y = shapecalc.conv %x, %x strides [1] : (tensor<1x1x3x3xf32>, tensor<1x1x3x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @least_padding_beside_a_value(%x: tensor<4xf32>, %p: index) {
  // expected-error @+1 {{can't pad by -2^63 beside a value}}
  %y = shapecalc.pad %x padding [[-9223372036854775808, %p]] : (tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @misspelt_property(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no attribute 'axis'}}
  %y = "shapecalc.squeeze"(%x) <{axis = array<i64: 0>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @value_without_an_entry(%x: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{'repeats' takes 0 index operands, but has 1 [form]}}
  %y = "shapecalc.tile"(%x, %n) <{repeats = array<i64: 2>}> : (tensor<4xf32>, index) -> tensor<?xf32>
  return
}

// -----

func.func @half_a_pair(%x: tensor<4xf32>) {
  // expected-error @+1 {{'padding' needs a low and a high entry for each axis [form]}}
  %y = "shapecalc.pad"(%x) <{padding = array<i64: 1, 1, 1>}> : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

// expected-error @+1 {{argument 0 has rank 2, but names 1 axes}}
func.func private @too_few_names(tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N>})

// -----

// expected-error @+1 {{so axis 0 can't have extent 4}}
func.func private @contradicting_name(tensor<3xf32> {shapecalc.shape = #shapecalc.shape<4>})
