// The errors of the written form.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

func.func @misspelt_clause(%x: tensor<*xf32>, %w: tensor<*xf32>) {
  // expected-error @+1 {{has no clause 'stride'; it takes: strides, padding, dilations, rounding, groups, data_layout, kernel_layout, out_layout, out_dtype}}
  %y = shapecalc.conv %x, %w stride [2] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @clause_of_another_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{has no clause 'with_indices'; it takes: window, strides,}}
  %y = shapecalc.pool avg %x window [2] with_indices : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @repeated_clause(%x: tensor<*xf32>) {
  // expected-error @+1 {{has the clause 'window' twice}}
  %y = shapecalc.pool max %x window [2] window [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @both_paddings(%x: tensor<*xf32>) {
  // expected-error @+1 {{has the clause 'padding' twice}}
  %y = shapecalc.pool max %x window [2] padding [1] padding same_upper
      : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @missing_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{needs one of these kinds before its operands: max, avg, l2}}
  %y = shapecalc.pool %x window [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_kind(%x: tensor<*xf32>) {
  // expected-error @+1 {{needs one of these kinds before its operands: filter, input, output}}
  %y = shapecalc.winograd_transform inverse %x tile [2] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_word(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected 'rounding' to have one of: floor, ceil, ceil_all}}
  %y = shapecalc.pool max %x window [2] rounding up : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @wrong_padding(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected 'padding' to have a list or one of: same_upper, same_lower}}
  %y = shapecalc.pool max %x window [2] padding same : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @no_list(%x: tensor<*xf32>) {
  // expected-error @+1 {{expected 'window' to have a list, in square brackets}}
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

func.func @generic_form_with_a_foreign_clause(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no clause 'groups'; it takes: axes [form]}}
  %y = "shapecalc.flip"(%x) <{clauses = #shapecalc.clauses<axes [0] groups 2>}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @generic_form_without_its_index_operand(%x: tensor<4xf32>) {
  // expected-error @+1 {{takes tensors, and then 1 index operands for its clauses [form]}}
  %y = "shapecalc.tile"(%x) <{clauses = #shapecalc.clauses<repeats [?]>}>
      : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

// expected-error @+1 {{argument 0 has rank 2, but names 1 axes}}
func.func private @too_few_names(tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N>})

// -----

// expected-error @+1 {{so axis 0 can't have extent 4}}
func.func private @contradicting_name(tensor<3xf32> {shapecalc.shape = #shapecalc.shape<4>})
