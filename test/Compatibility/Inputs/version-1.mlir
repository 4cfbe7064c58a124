// Frozen, with the other version-1 files: never edit them. Every op, clause, kind
// and attribute of version 1 of the dialect.

func.func @names(%x: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, "image height", ?>})
    attributes {shapecalc.guarded} {
  %0 = shapecalc.assume %x shape "(_, 3, H, W)" where "H >= 32 and H mod 16 == 0" : (tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32>
  return
}

func.func @convolutions(%x: tensor<1x4x8x8xf32>, %w: tensor<4x2x3x3xf32>, %b: tensor<4xf32>, %u: tensor<*xf32>, %q: tensor<*xi8>, %m: index, %n: index) {
  %0 = shapecalc.conv %x, %w, %b strides [2, 1] padding [1, [0, 2]] dilations [1, 2] rounding ceil groups 2 : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<1x4x5x6xf32>
  %1 = shapecalc.conv %q, %q strides [%m, 2] padding [%n, [1, %m]] dilations [%n, 1] rounding ceil_all data_layout "NHWC" kernel_layout "OIHW4i16o" out_layout "NCHW16c" out_dtype i32 : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi32>
  %2 = shapecalc.conv_transpose %x, %w strides [2, 2] padding same_upper output_padding [1, 0] : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x17x16xf32>
  %3 = shapecalc.conv_transpose %x, %w strides [2, 2] padding same_lower output_size [15, %n] : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x15x?xf32>
  %4 = shapecalc.deconv_upsample %x window [3, 3] strides [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x4x19x19xf32>
  %5 = shapecalc.im2col %x window [3, 3] column_layout "NLK" append_ones pad_value 0.5 : (tensor<1x4x8x8xf32>) -> tensor<1x36x37xf32>
  %6 = shapecalc.im2col %x window [3, 3] groups 2 column_layout "NGLK" : (tensor<1x4x8x8xf32>) -> tensor<1x2x36x18xf32>
  %7 = shapecalc.col2im %u window [3, 3] output_size [8, 8] groups 2 column_layout "NGKL" : (tensor<*xf32>) -> tensor<?x?x8x8xf32>
  %8 = shapecalc.col2im %u window [%m] output_size [8] rounding floor column_layout "NKL" : (tensor<*xf32>) -> tensor<?x?x8xf32>
  %9 = shapecalc.filter_to_matrix %w, %b : (tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<19x4xf32>
  %10 = shapecalc.winograd_transform filter %w tile [2, 2] : (tensor<4x2x3x3xf32>) -> tensor<16x2x4xf32>
  %11 = shapecalc.winograd_transform input %x tile [2, 2] window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x16x9x4xf32>
  %12 = shapecalc.winograd_transform output %11 tile [2, 2] window [3, 3] output_size [6, 6] : (tensor<1x16x9x4xf32>) -> tensor<1x4x6x6xf32>
  return
}

func.func @images(%x: tensor<1x4x8x8xf32>, %boxes: tensor<6x5xf32>) {
  %0:2 = shapecalc.pool max %x window [2, 2] strides [2, 2] with_indices : (tensor<1x4x8x8xf32>) -> (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>)
  %1 = shapecalc.pool avg %x window [3, 3] padding [1, 1] count_padding : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
  %2 = shapecalc.pool l2 %x window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x4x6x6xf32>
  %3 = shapecalc.unpool %0#0, %0#1 output_size [8, 8] : (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>) -> tensor<1x4x8x8xf32>
  %4 = shapecalc.space_to_depth %x block [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x16x4x4xf32>
  %5 = shapecalc.depth_to_space %x block [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x1x16x16xf32>
  %6 = shapecalc.space_to_batch %x block [3, 2] padding [[0, 1], 0] : (tensor<1x4x8x8xf32>) -> tensor<6x4x3x4xf32>
  %7 = shapecalc.batch_to_space %6 block [3, 2] padding [[0, 1], 0] : (tensor<6x4x3x4xf32>) -> tensor<1x4x8x8xf32>
  %8 = shapecalc.roi_align %x, %boxes output_size [7, 7] : (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> tensor<6x4x7x7xf32>
  %9 = shapecalc.prior_box %x min_sizes [30.0] max_sizes [60.0] aspect_ratios [1.0, 0.1] : (tensor<1x4x8x8xf32>) -> tensor<2x768xf32>
  %10 = shapecalc.resize nearest %x scales [2.0, 0.5] : (tensor<1x4x8x8xf32>) -> tensor<1x4x16x4xf32>
  %11 = shapecalc.resize linear %x sizes [5] axes [2] : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x8xf32>
  %12 = shapecalc.resize cubic %x sizes [5, 5] : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x5xf32>
  %13 = shapecalc.dropout %x rate 0.25 spatial_rank 2 : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
  return
}

func.func @movement(%x: tensor<4x6xf32>, %i: tensor<2x3xi64>, %n: index) {
  %0 = shapecalc.broadcast %x to [%n, 4, 6] : (tensor<4x6xf32>) -> tensor<?x4x6xf32>
  %1 = shapecalc.reshape %x to [2, 3, -1] : (tensor<4x6xf32>) -> tensor<2x3x4xf32>
  %2 = shapecalc.flatten %1 from 0 to 1 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %3 = shapecalc.unsqueeze %x axes [0] : (tensor<4x6xf32>) -> tensor<1x4x6xf32>
  %4 = shapecalc.squeeze %3 axes [0] : (tensor<1x4x6xf32>) -> tensor<4x6xf32>
  %5 = shapecalc.transpose %x permutation [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %6 = shapecalc.flip %x axes [-1] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %7 = shapecalc.concat %x, %x axis 1 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
  %8 = shapecalc.stack %x, %x axis 0 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<2x4x6xf32>
  %9:2 = shapecalc.split %x axis 0 sizes [1, 3] : (tensor<4x6xf32>) -> (tensor<1x6xf32>, tensor<3x6xf32>)
  %10:2 = shapecalc.split %x axis 1 parts 2 : (tensor<4x6xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
  %11:2 = shapecalc.unstack %8 axis 0 : (tensor<2x4x6xf32>) -> (tensor<4x6xf32>, tensor<4x6xf32>)
  %12 = shapecalc.slice %x starts [1] ends [9223372036854775807] steps [2] axes [1] : (tensor<4x6xf32>) -> tensor<4x3xf32>
  %13 = shapecalc.insert_slice %12, %x offsets [0, %n] : (tensor<4x3xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  %14 = shapecalc.gather %x, %i axis 0 : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3x6xf32>
  %15 = shapecalc.gather_elements %x, %i axis 1 : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3xf32>
  %16 = shapecalc.pad %x padding [1, [2, -1]] mode constant pad_value -1.5 : (tensor<4x6xf32>) -> tensor<6x7xf32>
  %17 = shapecalc.pad %x padding [1, 0] mode reflect : (tensor<4x6xf32>) -> tensor<6x6xf32>
  %18 = shapecalc.pad %x padding [1, 0] mode edge : (tensor<4x6xf32>) -> tensor<6x6xf32>
  %19 = shapecalc.tile %x repeats [2, %n] : (tensor<4x6xf32>) -> tensor<8x?xf32>
  %20 = shapecalc.dilate %x dilations [1, 3] : (tensor<4x6xf32>) -> tensor<4x16xf32>
  %21 = shapecalc.custom %x name "top_k" signature "[K] (R, C) -> (R, K)" where "K <= C" sizes [2] : (tensor<4x6xf32>) -> tensor<4x2xf32>
  return
}

func.func @algebra(%x: tensor<4x4xf32>, %p: tensor<4x4xi1>) {
  %0 = shapecalc.matmul %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = shapecalc.gemm_pack lhs %x block [2, 1] interleave 2 : (tensor<4x4xf32>) -> tensor<1x16xf32>
  %2 = shapecalc.gemm_pack rhs %x block [1, 2] : (tensor<4x4xf32>) -> tensor<2x8xf32>
  %3 = shapecalc.reduce sum %x axes [1] keep_dims : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %4 = shapecalc.reduce mean %x : (tensor<4x4xf32>) -> tensor<f32>
  %5 = shapecalc.reduce max %x : (tensor<4x4xf32>) -> tensor<f32>
  %6 = shapecalc.reduce min %x : (tensor<4x4xf32>) -> tensor<f32>
  %7 = shapecalc.reduce prod %x : (tensor<4x4xf32>) -> tensor<f32>
  %8 = shapecalc.elementwise relu %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %9 = shapecalc.elementwise sigmoid %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %10 = shapecalc.elementwise tanh %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %11 = shapecalc.elementwise exp %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %12 = shapecalc.elementwise log %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %13 = shapecalc.elementwise sqrt %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %14 = shapecalc.elementwise erf %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %15 = shapecalc.elementwise floor %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %16 = shapecalc.elementwise ceil %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %17 = shapecalc.elementwise neg %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %18 = shapecalc.elementwise abs %x : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %19 = shapecalc.elementwise add %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %20 = shapecalc.elementwise sub %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %21 = shapecalc.elementwise mul %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %22 = shapecalc.elementwise div %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %23 = shapecalc.elementwise mod %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %24 = shapecalc.elementwise rem %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %25 = shapecalc.elementwise pow %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %26 = shapecalc.elementwise prelu %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %27 = shapecalc.elementwise min %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %28 = shapecalc.elementwise max %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %29 = shapecalc.elementwise eq %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %30 = shapecalc.elementwise ne %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %31 = shapecalc.elementwise lt %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %32 = shapecalc.elementwise le %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %33 = shapecalc.elementwise gt %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %34 = shapecalc.elementwise ge %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
  %35 = shapecalc.elementwise and %p, %p : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
  %36 = shapecalc.elementwise or %p, %p : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
  %37 = shapecalc.elementwise xor %p, %p : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
  %38 = shapecalc.elementwise not %p : (tensor<4x4xi1>) -> tensor<4x4xi1>
  %39 = shapecalc.elementwise cast %x out_dtype i1 : (tensor<4x4xf32>) -> tensor<4x4xi1>
  %40 = shapecalc.elementwise select %p, %x, %x : (tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
