// The errors of the ops on any tensor.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

func.func @assumed(%x: tensor<3x20xf32>) {
  // expected-error @+1 {{expects W mod 16 == 0, where W is 20 [assumed]}}
  %y = shapecalc.assume %x shape "(_, W)" where "W mod 16 == 0"
      : (tensor<3x20xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @axis_order(%x: tensor<2x3x4xf32>) {
  // expected-error @+1 {{axis 2 comes after axis 1 [axis-order]}}
  %y = shapecalc.flatten %x from 2 to 1 : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @axis_range(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{axis -3 is out of range for rank 2 [axis-range]}}
  %y = shapecalc.concat %x, %x axis -3 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @axis_repeated(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{axis 1 is named twice [axis-repeated]}}
  %y = shapecalc.reduce sum %x axes [1, -1] : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @broadcast(%a: tensor<2x3xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{extents do not broadcast on axis 1: 3 and 4 [broadcast]}}
  %y = shapecalc.elementwise add %a, %b : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @broadcast_to(%x: tensor<3xf32>) {
  // expected-error @+1 {{cannot expand axis 0 from 3 to 1 [broadcast-to]}}
  %y = shapecalc.broadcast %x to [1] : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @contraction(%a: tensor<?x3xf32>, %b: tensor<4x?xf32>) {
  // expected-error @+1 {{inner extents do not match: 3 and 4 [contraction]}}
  %y = shapecalc.matmul %a, %b : (tensor<?x3xf32>, tensor<4x?xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @element_count(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{element counts do not match: the input has 6, but the result has 7 [element-count]}}
  %y = shapecalc.reshape %x to [7] : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @extent_expected(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{the input must have extent 1 on axis 0, but has 2 [extent-expected]}}
  %y = shapecalc.squeeze %x axes [0] : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @extent_non_negative(%x: tensor<3xf32>) {
  // expected-error @+1 {{the result has the negative extent -1 on axis 0 [extent-non-negative]}}
  %y = shapecalc.pad %x padding [-2] : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @extents_match(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{extents do not match on axis 1: 3 and 4 [extents-match]}}
  %y = shapecalc.stack %a, %b axis 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @form(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{takes 2 tensors, but has 1 [form]}}
  %y = shapecalc.elementwise add %a : (tensor<2x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @inferred_extent(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot solve for -1: the input has 6 elements, and the other extents make 4 [inferred-extent]}}
  %y = shapecalc.reshape %x to [4, -1] : (tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @lies_inside(%part: tensor<2xf32>, %whole: tensor<4xf32>) {
  // expected-error @+1 {{the part must lie inside on axis 0: it reaches 5, but the extent is 4 [lies-inside]}}
  %y = shapecalc.insert_slice %part, %whole offsets [3]
      : (tensor<2xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @max_rank(%x: tensor<1x3xf32>) {
  // expected-error @+1 {{the input must have rank 1 or less, but has rank 2 [max-rank]}}
  %y = shapecalc.broadcast %x to [3] : (tensor<1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @pad_source(%x: tensor<3xf32>) {
  // expected-error @+1 {{reflect padding of 3 on axis 0 needs an extent of at least 4, but the extent is 3 [pad-source]}}
  %y = shapecalc.pad %x padding [3] mode reflect : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @rank_limit(%x: tensor<*xf32>) {
  // expected-error @+1 {{rank 257 is past the limit of 256 [rank-limit]}}
  %y = shapecalc.dropout %x rate 0.5 spatial_rank 255 : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @rate_range(%x: tensor<3xf32>) {
  // expected-error @+1 {{'rate' must be from 0 to 1, but is 1.5 [rate-range]}}
  %y = shapecalc.dropout %x rate 1.5 : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @result_limit(%x: tensor<?xf32>) {
  // expected-error @+1 {{65537 results are past the limit of 65536 [result-limit]}}
  %y = shapecalc.split %x axis 0 parts 65537 : (tensor<?xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @scale_positive(%x: tensor<4xf32>) {
  // expected-error @+1 {{a scale must be finite and above 0, but is 0 [scale-positive]}}
  %y = shapecalc.resize nearest %x scales [0.0] : (tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @signature(%x: tensor<4xf32>) {
  // expected-error @+1 {{[signature]}}
  %y = shapecalc.custom %x name "f" signature "(N) -> (M)" : (tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @sizes_sum(%x: tensor<5xf32>) {
  // expected-error @+1 {{'sizes' must add up to the extent of axis 0, which is 5, but add up to 4 [sizes-sum]}}
  %y:2 = shapecalc.split %x axis 0 sizes [2, 2] : (tensor<5xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @step_non_zero(%x: tensor<5xf32>) {
  // expected-error @+1 {{the step on axis 0 must not be 0 [step-non-zero]}}
  %y = shapecalc.slice %x starts [0] ends [5] steps [0] : (tensor<5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @nothing_to_gather(%x: tensor<0x3xf32>, %none: tensor<0x3xi64>, %i: tensor<2xi64>) {
  %a = shapecalc.gather %x, %none axis 0 : (tensor<0x3xf32>, tensor<0x3xi64>) -> tensor<0x3x3xf32>
  // expected-error @+1 {{must have an extent of at least 1 on axis 0, but has 0 [extent-positive]}}
  %b = shapecalc.gather %x, %i axis 0 : (tensor<0x3xf32>, tensor<2xi64>) -> tensor<*xf32>
  return
}

// -----

func.func @no_elements_to_gather(%x: tensor<0xf32>, %i: tensor<2xi64>) {
  // expected-error @+1 {{[extent-positive]}}
  %y = shapecalc.gather_elements %x, %i axis 0 : (tensor<0xf32>, tensor<2xi64>) -> tensor<*xf32>
  return
}

// -----

func.func @greatest_of_nothing(%x: tensor<3x0xf32>) {
  %a = shapecalc.reduce sum %x : (tensor<3x0xf32>) -> tensor<f32>
  %b = shapecalc.reduce max %x axes [0] : (tensor<3x0xf32>) -> tensor<0xf32>
  // expected-error @+1 {{must have an extent of at least 1 on axis 1, but has 0 [extent-positive]}}
  %c = shapecalc.reduce max %x : (tensor<3x0xf32>) -> tensor<f32>
  return
}
