// Lowered code fails at an index out of range and at a division by 0.
//
// DEFINE: %{entry} =
// DEFINE: %{run} = sed 's/@%{entry}/@main/' %s | shapecalc-opt --convert-shapecalc-to-linalg \
// DEFINE:   | not %S/Inputs/execute | FileCheck %s --check-prefix=%{entry}
// REDEFINE: %{entry} = GATHER
// RUN: %{run}
// REDEFINE: %{entry} = DIVIDE
// RUN: %{run}
// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg=checks=false | not grep cf.assert

func.func private @printMemrefI64(tensor<*xi64>)

func.func @pick(%x: tensor<2xi64>, %indices: tensor<2xi64>) {
  %0 = shapecalc.gather %x, %indices axis 0 : (tensor<2xi64>, tensor<2xi64>) -> tensor<*xi64>
  call @printMemrefI64(%0) : (tensor<*xi64>) -> ()
  return
}

// GATHER: [8, 7]
// GATHER-NEXT: 'shapecalc.gather' op has an index that is out of range [index-range]
func.func @GATHER() {
  %x = arith.constant dense<[7, 8]> : tensor<2xi64>
  %inside = arith.constant dense<[1, -2]> : tensor<2xi64>
  %outside = arith.constant dense<[1, -3]> : tensor<2xi64>
  call @pick(%x, %inside) : (tensor<2xi64>, tensor<2xi64>) -> ()
  call @pick(%x, %outside) : (tensor<2xi64>, tensor<2xi64>) -> ()
  return
}

// DIVIDE: 'shapecalc.elementwise' op divides by 0
func.func @DIVIDE() {
  %x = arith.constant dense<[7, 0]> : tensor<2xi64>
  %0 = shapecalc.elementwise div %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<*xi64>
  call @printMemrefI64(%0) : (tensor<*xi64>) -> ()
  return
}
