module {
  func.func @names(%arg0: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, "image height", ?>}) attributes {shapecalc.guarded} {
    %0 = shapecalc.assume %arg0 shape "(_, 3, H, W)" where "H >= 32 and H mod 16 == 0" : (tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32>
    return
  }
  func.func @convolutions(%arg0: tensor<1x4x8x8xf32>, %arg1: tensor<4x2x3x3xf32>, %arg2: tensor<4xf32>, %arg3: tensor<*xf32>, %arg4: tensor<*xi8>, %arg5: index, %arg6: index) {
    %0 = shapecalc.conv %arg0, %arg1, %arg2 strides [2, 1] padding [1, [0, 2]] dilations [1, 2] rounding ceil groups 2 : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<1x4x5x6xf32>
    %1 = shapecalc.conv %arg4, %arg4 strides [%arg5, 2] padding [%arg6, [1, %arg5]] dilations [%arg6, 1] rounding ceil_all data_layout "NHWC" kernel_layout "OIHW4i16o" out_layout "NCHW16c" out_dtype i32 : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi32>
    %2 = shapecalc.conv_transpose %arg0, %arg1 strides [2, 2] padding same_upper output_padding [1, 0] : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x17x16xf32>
    %3 = shapecalc.conv_transpose %arg0, %arg1 strides [2, 2] padding same_lower output_size [15, %arg6] : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x15x?xf32>
    %4 = shapecalc.deconv_upsample %arg0 window [3, 3] strides [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x4x19x19xf32>
    %5 = shapecalc.im2col %arg0 window [3, 3] column_layout "NLK" append_ones pad_value 0.5 : (tensor<1x4x8x8xf32>) -> tensor<1x36x37xf32>
    %6 = shapecalc.im2col %arg0 window [3, 3] groups 2 column_layout "NGLK" : (tensor<1x4x8x8xf32>) -> tensor<1x2x36x18xf32>
    %7 = shapecalc.col2im %arg3 window [3, 3] output_size [8, 8] groups 2 : (tensor<*xf32>) -> tensor<?x?x8x8xf32>
    %8 = shapecalc.col2im %arg3 window [%arg5] output_size [8] : (tensor<*xf32>) -> tensor<?x?x8xf32>
    %9 = shapecalc.filter_to_matrix %arg1, %arg2 : (tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<19x4xf32>
    %10 = shapecalc.winograd_transform filter %arg1 tile [2, 2] : (tensor<4x2x3x3xf32>) -> tensor<16x2x4xf32>
    %11 = shapecalc.winograd_transform input %arg0 tile [2, 2] window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x16x9x4xf32>
    %12 = shapecalc.winograd_transform output %11 tile [2, 2] window [3, 3] output_size [6, 6] : (tensor<1x16x9x4xf32>) -> tensor<1x4x6x6xf32>
    return
  }
  func.func @images(%arg0: tensor<1x4x8x8xf32>, %arg1: tensor<6x5xf32>) {
    %0:2 = shapecalc.pool max %arg0 window [2, 2] strides [2, 2] with_indices : (tensor<1x4x8x8xf32>) -> (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>)
    %1 = shapecalc.pool avg %arg0 window [3, 3] padding [1, 1] count_padding : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    %2 = shapecalc.pool l2 %arg0 window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<1x4x6x6xf32>
    %3 = shapecalc.unpool %0#0, %0#1 output_size [8, 8] : (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>) -> tensor<1x4x8x8xf32>
    %4 = shapecalc.space_to_depth %arg0 block [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x16x4x4xf32>
    %5 = shapecalc.depth_to_space %arg0 block [2, 2] : (tensor<1x4x8x8xf32>) -> tensor<1x1x16x16xf32>
    %6 = shapecalc.space_to_batch %arg0 block [3, 2] padding [[0, 1], 0] : (tensor<1x4x8x8xf32>) -> tensor<6x4x3x4xf32>
    %7 = shapecalc.batch_to_space %6 block [3, 2] padding [[0, 1], 0] : (tensor<6x4x3x4xf32>) -> tensor<1x4x8x8xf32>
    %8 = shapecalc.roi_align %arg0, %arg1 output_size [7, 7] : (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> tensor<6x4x7x7xf32>
    %9 = shapecalc.prior_box %arg0 min_sizes [30.0] max_sizes [60.0] aspect_ratios [1.0, 0.1] : (tensor<1x4x8x8xf32>) -> tensor<2x768xf32>
    %10 = shapecalc.resize nearest %arg0 scales [2.0, 0.5] : (tensor<1x4x8x8xf32>) -> tensor<1x4x16x4xf32>
    %11 = shapecalc.resize linear %arg0 sizes [5] axes [2] : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x8xf32>
    %12 = shapecalc.resize cubic %arg0 sizes [5, 5] : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x5xf32>
    %13 = shapecalc.dropout %arg0 rate 0.25 spatial_rank 2 : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    return
  }
  func.func @movement(%arg0: tensor<4x6xf32>, %arg1: tensor<2x3xi64>, %arg2: index) {
    %0 = shapecalc.broadcast %arg0 to [%arg2, 4, 6] : (tensor<4x6xf32>) -> tensor<?x4x6xf32>
    %1 = shapecalc.reshape %arg0 to [2, 3, -1] : (tensor<4x6xf32>) -> tensor<2x3x4xf32>
    %2 = shapecalc.flatten %1 from 0 to 1 : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    %3 = shapecalc.unsqueeze %arg0 axes [0] : (tensor<4x6xf32>) -> tensor<1x4x6xf32>
    %4 = shapecalc.squeeze %3 axes [0] : (tensor<1x4x6xf32>) -> tensor<4x6xf32>
    %5 = shapecalc.transpose %arg0 permutation [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %6 = shapecalc.flip %arg0 axes [-1] : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %7 = shapecalc.concat %arg0, %arg0 axis 1 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
    %8 = shapecalc.stack %arg0, %arg0 axis 0 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<2x4x6xf32>
    %9:2 = shapecalc.split %arg0 axis 0 sizes [1, 3] : (tensor<4x6xf32>) -> (tensor<1x6xf32>, tensor<3x6xf32>)
    %10:2 = shapecalc.split %arg0 axis 1 parts 2 : (tensor<4x6xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
    %11:2 = shapecalc.unstack %8 axis 0 : (tensor<2x4x6xf32>) -> (tensor<4x6xf32>, tensor<4x6xf32>)
    %12 = shapecalc.slice %arg0 starts [1] ends [9223372036854775807] steps [2] axes [1] : (tensor<4x6xf32>) -> tensor<4x3xf32>
    %13 = shapecalc.insert_slice %12, %arg0 offsets [0, %arg2] : (tensor<4x3xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
    %14 = shapecalc.gather %arg0, %arg1 axis 0 : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3x6xf32>
    %15 = shapecalc.gather_elements %arg0, %arg1 axis 1 : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3xf32>
    %16 = shapecalc.pad %arg0 padding [1, [2, -1]] pad_value -1.5 : (tensor<4x6xf32>) -> tensor<6x7xf32>
    %17 = shapecalc.pad %arg0 padding [1, 0] mode reflect : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %18 = shapecalc.pad %arg0 padding [1, 0] mode edge : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %19 = shapecalc.tile %arg0 repeats [2, %arg2] : (tensor<4x6xf32>) -> tensor<8x?xf32>
    %20 = shapecalc.dilate %arg0 dilations [1, 3] : (tensor<4x6xf32>) -> tensor<4x16xf32>
    %21 = shapecalc.custom %arg0 name "top_k" signature "[K] (R, C) -> (R, K)" where "K <= C" sizes [2] : (tensor<4x6xf32>) -> tensor<4x2xf32>
    return
  }
  func.func @algebra(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xi1>) {
    %0 = shapecalc.matmul %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = shapecalc.gemm_pack lhs %arg0 block [2, 1] interleave 2 : (tensor<4x4xf32>) -> tensor<1x16xf32>
    %2 = shapecalc.gemm_pack rhs %arg0 block [1, 2] : (tensor<4x4xf32>) -> tensor<2x8xf32>
    %3 = shapecalc.reduce sum %arg0 axes [1] keep_dims : (tensor<4x4xf32>) -> tensor<4x1xf32>
    %4 = shapecalc.reduce mean %arg0 : (tensor<4x4xf32>) -> tensor<f32>
    %5 = shapecalc.reduce max %arg0 : (tensor<4x4xf32>) -> tensor<f32>
    %6 = shapecalc.reduce min %arg0 : (tensor<4x4xf32>) -> tensor<f32>
    %7 = shapecalc.reduce prod %arg0 : (tensor<4x4xf32>) -> tensor<f32>
    %8 = shapecalc.elementwise relu %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %9 = shapecalc.elementwise sigmoid %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = shapecalc.elementwise tanh %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = shapecalc.elementwise exp %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %12 = shapecalc.elementwise log %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %13 = shapecalc.elementwise sqrt %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %14 = shapecalc.elementwise erf %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %15 = shapecalc.elementwise floor %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %16 = shapecalc.elementwise ceil %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %17 = shapecalc.elementwise neg %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %18 = shapecalc.elementwise abs %arg0 : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %19 = shapecalc.elementwise add %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %20 = shapecalc.elementwise sub %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %21 = shapecalc.elementwise mul %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %22 = shapecalc.elementwise div %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = shapecalc.elementwise mod %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %24 = shapecalc.elementwise rem %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %25 = shapecalc.elementwise pow %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %26 = shapecalc.elementwise prelu %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %27 = shapecalc.elementwise min %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %28 = shapecalc.elementwise max %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %29 = shapecalc.elementwise eq %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %30 = shapecalc.elementwise ne %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %31 = shapecalc.elementwise lt %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %32 = shapecalc.elementwise le %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %33 = shapecalc.elementwise gt %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %34 = shapecalc.elementwise ge %arg0, %arg0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %35 = shapecalc.elementwise and %arg1, %arg1 : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %36 = shapecalc.elementwise or %arg1, %arg1 : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %37 = shapecalc.elementwise xor %arg1, %arg1 : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %38 = shapecalc.elementwise not %arg1 : (tensor<4x4xi1>) -> tensor<4x4xi1>
    %39 = shapecalc.elementwise cast %arg0 out_dtype i1 : (tensor<4x4xf32>) -> tensor<4x4xi1>
    %40 = shapecalc.elementwise select %arg1, %arg0, %arg0 : (tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
}

