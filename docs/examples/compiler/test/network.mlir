// RUN: demo-opt %s --shapecalc-infer-shapes="bind=H=64" | FileCheck %s --check-prefix=INFER
// RUN: demo-opt %s --shapecalc-report -o /dev/null | FileCheck %s --check-prefix=REPORT
// RUN: not demo-opt %s --shapecalc-infer-shapes="bind=H=66" 2>&1 | FileCheck %s --check-prefix=REFUSE

// INFER: -> tensor<?x32x16x?xf32> {

// REPORT-DAG: H mod 4 == 0
// REPORT-DAG: W mod 4 == 0

// REFUSE: 'demo.wavelet' op the image on axis H is 33, which 2 does not divide

func.func @encoder(%x: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H, W>},
                   %w: tensor<8x12x3x3xf32>) -> tensor<*xf32> {
  %0 = demo.wavelet %x : tensor<?x3x?x?xf32> -> tensor<*xf32>
  %1 = shapecalc.conv %0, %w padding [1, 1] : (tensor<*xf32>, tensor<8x12x3x3xf32>) -> tensor<*xf32>
  %2 = demo.wavelet %1 : tensor<*xf32> -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
