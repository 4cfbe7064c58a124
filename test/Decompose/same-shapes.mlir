// The analysis gives the same results and accepted sizes before and after, here
// and for whole networks.

// DEFINE: %{input} = %s
// DEFINE: %{flags} =
// DEFINE: %{summary} = --shapecalc-report=format=json -o /dev/null | %python %S/Inputs/summary.py
// DEFINE: %{compare} = shapecalc-opt %{input} --shapecalc-infer-shapes -o %t \
// DEFINE:   && shapecalc-opt %t %{summary} > %t.before \
// DEFINE:   && shapecalc-opt %t --shapecalc-decompose=using=upsample %{flags} -o %t.parts \
// DEFINE:   && not grep -E 'shapecalc.conv(_transpose)? ' %t.parts \
// DEFINE:   && shapecalc-opt %t.parts %{summary} | diff %t.before -

// REDEFINE: %{flags} = --shapecalc-decompose=using=im2col
// RUN: %{compare}
// RUN: FileCheck %s < %t.before
// REDEFINE: %{flags} = --shapecalc-decompose=using=winograd --shapecalc-decompose=using=im2col
// RUN: %{compare}
// REDEFINE: %{input} = %source_dir/docs/examples/unet.mlir
// RUN: %{compare}
// REDEFINE: %{input} = %source_dir/docs/examples/resnet50.mlir
// RUN: %{compare}

// CHECK: conv: N, 6, H - 2, W - 3 exactly if B == 6, C == 4, H >= 3, W >= 4{{$}}
func.func @conv(%x: tensor<?x?x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, C, H, W>},
                %w: tensor<6x4x3x5xf32>,
                %b: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<B>}) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w, %b padding [0, [1, 0]]
      : (tensor<?x?x?x?xf32>, tensor<6x4x3x5xf32>, tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK: strided: N, H floordiv 2, W floordiv 3, 6 exactly if H >= 2, W >= 3{{$}}
func.func @strided(%x: tensor<?x?x?x4xf32> {shapecalc.shape = #shapecalc.shape<N, H, W, 4>},
                   %w: tensor<6x2x3x5xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w strides [2, 3] rounding ceil groups 2 data_layout "NHWC"
      : (tensor<?x?x?x4xf32>, tensor<6x2x3x5xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK: blocked: N, 2, {{.*}}, 4, 2 exactly if W >= 3{{$}}
func.func @blocked(%x: tensor<?x?x2xf32> {shapecalc.shape = #shapecalc.shape<N, W, 2>},
                   %w: tensor<6x2x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w data_layout "NWC" out_layout "NCW4c2w"
      : (tensor<?x?x2xf32>, tensor<6x2x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK: transposed: N, 6, 2 * H - 7, 3 * W exactly if H >= 4, W >= 1{{$}}
func.func @transposed(%x: tensor<?x4x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 4, H, W>},
                      %w: tensor<4x3x3x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv_transpose %x, %w strides [2, 3] padding [4, 1] output_padding [0, 2] groups 2
      : (tensor<?x4x?x?xf32>, tensor<4x3x3x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
