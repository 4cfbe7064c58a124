// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

// An op that has verified does not vouch for one that differs from it in its
// result type, an operand type, a clause or its name.

func.func @result(%x: tensor<4xf32>) {
  %a = shapecalc.pad %x padding [1] : (tensor<4xf32>) -> tensor<6xf32>
  // expected-error @+1 {{[declared-type]}}
  %b = shapecalc.pad %x padding [1] : (tensor<4xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @operand(%x: tensor<4xf32>, %y: tensor<5xf32>) {
  %a = shapecalc.pad %x padding [1] : (tensor<4xf32>) -> tensor<6xf32>
  // expected-error @+1 {{[declared-type]}}
  %b = shapecalc.pad %y padding [1] : (tensor<5xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @clause(%x: tensor<4xf32>) {
  %a = shapecalc.pad %x padding [1] : (tensor<4xf32>) -> tensor<6xf32>
  // expected-error @+1 {{[declared-type]}}
  %b = shapecalc.pad %x padding [2] : (tensor<4xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @name(%x: tensor<1x4xf32>) {
  %a = shapecalc.squeeze %x axes [0] : (tensor<1x4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{[rank]}}
  %b = shapecalc.unsqueeze %x axes [0] : (tensor<1x4xf32>) -> tensor<4xf32>
  return
}
