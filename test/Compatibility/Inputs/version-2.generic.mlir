"builtin.module"() ({
  "func.func"() <{arg_attrs = [{shapecalc.shape = #shapecalc.shape<N, 3, "image height", ?>}], function_type = (tensor<?x3x?x?xf32>) -> (), sym_name = "names"}> ({
  ^bb0(%arg14: tensor<?x3x?x?xf32>):
    %90 = "shapecalc.assume"(%arg14) <{shape = "(_, 3, H, W)", where = "H >= 32 and H mod 16 == 0"}> : (tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32>
    "func.return"() : () -> ()
  }) {shapecalc.guarded} : () -> ()
  "func.func"() <{function_type = (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>, tensor<*xf32>, tensor<*xi8>, index, index) -> (), sym_name = "convolutions"}> ({
  ^bb0(%arg7: tensor<1x4x8x8xf32>, %arg8: tensor<4x2x3x3xf32>, %arg9: tensor<4xf32>, %arg10: tensor<*xf32>, %arg11: tensor<*xi8>, %arg12: index, %arg13: index):
    %77 = "shapecalc.conv"(%arg7, %arg8, %arg9) <{dilations = array<i64: 1, 2>, groups = 2 : i64, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0>, padding = array<i64: 1, 1, 0, 2>, rounding = #shapecalc.rounding<ceil>, strides = array<i64: 2, 1>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<1x4x5x6xf32>
    %78 = "shapecalc.conv"(%arg11, %arg11, %arg12, %arg13, %arg13, %arg12, %arg13) <{data_layout = "NHWC", dilations = array<i64: -9223372036854775808, 1>, kernel_layout = "OIHW4i16o", operandSegmentSizes = array<i32: 1, 1, 0, 1, 3, 1>, out_dtype = i32, out_layout = "NCHW16c", padding = array<i64: -9223372036854775808, -9223372036854775808, 1, -9223372036854775808>, rounding = #shapecalc.rounding<ceil_all>, strides = array<i64: -9223372036854775808, 2>}> : (tensor<*xi8>, tensor<*xi8>, index, index, index, index, index) -> tensor<*xi32>
    %79 = "shapecalc.conv_transpose"(%arg7, %arg8) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0, 0>, output_padding = array<i64: 1, 0>, padding_mode = #shapecalc.padding_mode<same_upper>, strides = array<i64: 2, 2>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x17x16xf32>
    %80 = "shapecalc.conv_transpose"(%arg7, %arg8, %arg13) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0, 1>, output_size = array<i64: 15, -9223372036854775808>, padding_mode = #shapecalc.padding_mode<same_lower>, strides = array<i64: 2, 2>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, index) -> tensor<1x2x15x?xf32>
    %81 = "shapecalc.deconv_upsample"(%arg7) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0>, strides = array<i64: 2, 2>, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x19x19xf32>
    %82 = "shapecalc.im2col"(%arg7) <{append_ones, column_layout = #shapecalc.column_layout<NLK>, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, pad_value = 5.000000e-01 : f64, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x36x37xf32>
    %83 = "shapecalc.im2col"(%arg7) <{column_layout = #shapecalc.column_layout<NGLK>, groups = 2 : i64, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x2x36x18xf32>
    %84 = "shapecalc.col2im"(%arg10) <{groups = 2 : i64, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0>, output_size = array<i64: 8, 8>, window = array<i64: 3, 3>}> : (tensor<*xf32>) -> tensor<?x?x8x8xf32>
    %85 = "shapecalc.col2im"(%arg10, %arg12) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0>, output_size = array<i64: 8>, window = array<i64: -9223372036854775808>}> : (tensor<*xf32>, index) -> tensor<?x?x8xf32>
    %86 = "shapecalc.filter_to_matrix"(%arg8, %arg9) : (tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<19x4xf32>
    %87 = "shapecalc.winograd_transform"(%arg8) <{kind = #shapecalc.winograd_kind<filter>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, tile = array<i64: 2, 2>}> : (tensor<4x2x3x3xf32>) -> tensor<16x2x4xf32>
    %88 = "shapecalc.winograd_transform"(%arg7) <{kind = #shapecalc.winograd_kind<input>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, tile = array<i64: 2, 2>, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x16x9x4xf32>
    %89 = "shapecalc.winograd_transform"(%88) <{kind = #shapecalc.winograd_kind<output>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, output_size = array<i64: 6, 6>, tile = array<i64: 2, 2>, window = array<i64: 3, 3>}> : (tensor<1x16x9x4xf32>) -> tensor<1x4x6x6xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> (), sym_name = "images"}> ({
  ^bb0(%arg5: tensor<1x4x8x8xf32>, %arg6: tensor<6x5xf32>):
    %63:2 = "shapecalc.pool"(%arg5) <{kind = #shapecalc.pool_kind<max>, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, strides = array<i64: 2, 2>, window = array<i64: 2, 2>, with_indices}> : (tensor<1x4x8x8xf32>) -> (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>)
    %64 = "shapecalc.pool"(%arg5) <{count_padding, kind = #shapecalc.pool_kind<avg>, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, padding = array<i64: 1, 1, 1, 1>, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    %65 = "shapecalc.pool"(%arg5) <{kind = #shapecalc.pool_kind<l2>, operandSegmentSizes = array<i32: 1, 0, 0, 0, 0>, window = array<i64: 3, 3>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x6x6xf32>
    %66 = "shapecalc.unpool"(%63#0, %63#1) <{output_size = array<i64: 8, 8>}> : (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>) -> tensor<1x4x8x8xf32>
    %67 = "shapecalc.space_to_depth"(%arg5) <{block = array<i64: 2, 2>}> : (tensor<1x4x8x8xf32>) -> tensor<1x16x4x4xf32>
    %68 = "shapecalc.depth_to_space"(%arg5) <{block = array<i64: 2, 2>}> : (tensor<1x4x8x8xf32>) -> tensor<1x1x16x16xf32>
    %69 = "shapecalc.space_to_batch"(%arg5) <{block = array<i64: 3, 2>, padding = array<i64: 0, 1, 0, 0>}> : (tensor<1x4x8x8xf32>) -> tensor<6x4x3x4xf32>
    %70 = "shapecalc.batch_to_space"(%69) <{block = array<i64: 3, 2>, padding = array<i64: 0, 1, 0, 0>}> : (tensor<6x4x3x4xf32>) -> tensor<1x4x8x8xf32>
    %71 = "shapecalc.roi_align"(%arg5, %arg6) <{output_size = array<i64: 7, 7>}> : (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> tensor<6x4x7x7xf32>
    %72 = "shapecalc.prior_box"(%arg5) <{aspect_ratios = array<f64: 1.000000e+00, 1.000000e-01>, max_sizes = array<f64: 6.000000e+01>, min_sizes = array<f64: 3.000000e+01>}> : (tensor<1x4x8x8xf32>) -> tensor<2x768xf32>
    %73 = "shapecalc.resize"(%arg5) <{kind = #shapecalc.resize_kind<nearest>, scales = array<f64: 2.000000e+00, 5.000000e-01>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x16x4xf32>
    %74 = "shapecalc.resize"(%arg5) <{axes = array<i64: 2>, kind = #shapecalc.resize_kind<linear>, sizes = array<i64: 5>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x8xf32>
    %75 = "shapecalc.resize"(%arg5) <{kind = #shapecalc.resize_kind<cubic>, sizes = array<i64: 5, 5>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x5xf32>
    %76 = "shapecalc.dropout"(%arg5) <{rate = 2.500000e-01 : f64, spatial_rank = 2 : i64}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<2x3xi64>, index) -> (), sym_name = "movement"}> ({
  ^bb0(%arg2: tensor<4x6xf32>, %arg3: tensor<2x3xi64>, %arg4: index):
    %41 = "shapecalc.broadcast"(%arg2, %arg4) <{to = array<i64: -9223372036854775808, 4, 6>}> : (tensor<4x6xf32>, index) -> tensor<?x4x6xf32>
    %42 = "shapecalc.reshape"(%arg2) <{to = array<i64: 2, 3, -1>}> : (tensor<4x6xf32>) -> tensor<2x3x4xf32>
    %43 = "shapecalc.flatten"(%42) <{from = 0 : i64, to = 1 : i64}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    %44 = "shapecalc.unsqueeze"(%arg2) <{axes = array<i64: 0>}> : (tensor<4x6xf32>) -> tensor<1x4x6xf32>
    %45 = "shapecalc.squeeze"(%44) <{axes = array<i64: 0>}> : (tensor<1x4x6xf32>) -> tensor<4x6xf32>
    %46 = "shapecalc.transpose"(%arg2) <{permutation = array<i64: 1, 0>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %47 = "shapecalc.flip"(%arg2) <{axes = array<i64: -1>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %48 = "shapecalc.concat"(%arg2, %arg2) <{axis = 1 : i64}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
    %49 = "shapecalc.stack"(%arg2, %arg2) <{axis = 0 : i64}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<2x4x6xf32>
    %50:2 = "shapecalc.split"(%arg2) <{axis = 0 : i64, sizes = array<i64: 1, 3>}> : (tensor<4x6xf32>) -> (tensor<1x6xf32>, tensor<3x6xf32>)
    %51:2 = "shapecalc.split"(%arg2) <{axis = 1 : i64, parts = 2 : i64}> : (tensor<4x6xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
    %52:2 = "shapecalc.unstack"(%49) <{axis = 0 : i64}> : (tensor<2x4x6xf32>) -> (tensor<4x6xf32>, tensor<4x6xf32>)
    %53 = "shapecalc.slice"(%arg2) <{axes = array<i64: 1>, ends = array<i64: 9223372036854775807>, operandSegmentSizes = array<i32: 1, 0, 0, 0>, starts = array<i64: 1>, steps = array<i64: 2>}> : (tensor<4x6xf32>) -> tensor<4x3xf32>
    %54 = "shapecalc.insert_slice"(%53, %arg2, %arg4) <{offsets = array<i64: 0, -9223372036854775808>}> : (tensor<4x3xf32>, tensor<4x6xf32>, index) -> tensor<4x6xf32>
    %55 = "shapecalc.gather"(%arg2, %arg3) <{axis = 0 : i64}> : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3x6xf32>
    %56 = "shapecalc.gather_elements"(%arg2, %arg3) <{axis = 1 : i64}> : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3xf32>
    %57 = "shapecalc.pad"(%arg2) <{pad_value = -1.500000e+00 : f64, padding = array<i64: 1, 1, 2, -1>}> : (tensor<4x6xf32>) -> tensor<6x7xf32>
    %58 = "shapecalc.pad"(%arg2) <{mode = #shapecalc.pad_mode<reflect>, padding = array<i64: 1, 1, 0, 0>}> : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %59 = "shapecalc.pad"(%arg2) <{mode = #shapecalc.pad_mode<edge>, padding = array<i64: 1, 1, 0, 0>}> : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %60 = "shapecalc.tile"(%arg2, %arg4) <{repeats = array<i64: 2, -9223372036854775808>}> : (tensor<4x6xf32>, index) -> tensor<8x?xf32>
    %61 = "shapecalc.dilate"(%arg2) <{dilations = array<i64: 1, 3>}> : (tensor<4x6xf32>) -> tensor<4x16xf32>
    %62 = "shapecalc.custom"(%arg2) <{name = "top_k", operandSegmentSizes = array<i32: 1, 0>, signature = "[K] (R, C) -> (R, K)", sizes = array<i64: 2>, where = "K <= C"}> : (tensor<4x6xf32>) -> tensor<4x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x4xf32>, tensor<4x4xi1>) -> (), sym_name = "algebra"}> ({
  ^bb0(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xi1>):
    %0 = "shapecalc.matmul"(%arg0, %arg0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = "shapecalc.gemm_pack"(%arg0) <{block = array<i64: 2, 1>, interleave = 2 : i64, kind = #shapecalc.gemm_pack_kind<lhs>}> : (tensor<4x4xf32>) -> tensor<1x16xf32>
    %2 = "shapecalc.gemm_pack"(%arg0) <{block = array<i64: 1, 2>, kind = #shapecalc.gemm_pack_kind<rhs>}> : (tensor<4x4xf32>) -> tensor<2x8xf32>
    %3 = "shapecalc.reduce"(%arg0) <{axes = array<i64: 1>, keep_dims, kind = #shapecalc.reduce_kind<sum>}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
    %4 = "shapecalc.reduce"(%arg0) <{kind = #shapecalc.reduce_kind<mean>}> : (tensor<4x4xf32>) -> tensor<f32>
    %5 = "shapecalc.reduce"(%arg0) <{kind = #shapecalc.reduce_kind<max>}> : (tensor<4x4xf32>) -> tensor<f32>
    %6 = "shapecalc.reduce"(%arg0) <{kind = #shapecalc.reduce_kind<min>}> : (tensor<4x4xf32>) -> tensor<f32>
    %7 = "shapecalc.reduce"(%arg0) <{kind = #shapecalc.reduce_kind<prod>}> : (tensor<4x4xf32>) -> tensor<f32>
    %8 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<relu>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %9 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<sigmoid>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<tanh>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<exp>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %12 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<log>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %13 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<sqrt>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %14 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<erf>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %15 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<floor>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %16 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<ceil>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %17 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<neg>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %18 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<abs>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %19 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<add>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %20 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<sub>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %21 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<mul>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %22 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<div>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<mod>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %24 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<rem>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %25 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<pow>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %26 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<prelu>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %27 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<min>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %28 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<max>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %29 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<eq>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %30 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<ne>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %31 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<lt>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %32 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<le>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %33 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<gt>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %34 = "shapecalc.elementwise"(%arg0, %arg0) <{kind = #shapecalc.elementwise_kind<ge>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %35 = "shapecalc.elementwise"(%arg1, %arg1) <{kind = #shapecalc.elementwise_kind<and>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %36 = "shapecalc.elementwise"(%arg1, %arg1) <{kind = #shapecalc.elementwise_kind<or>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %37 = "shapecalc.elementwise"(%arg1, %arg1) <{kind = #shapecalc.elementwise_kind<xor>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %38 = "shapecalc.elementwise"(%arg1) <{kind = #shapecalc.elementwise_kind<not>}> : (tensor<4x4xi1>) -> tensor<4x4xi1>
    %39 = "shapecalc.elementwise"(%arg0) <{kind = #shapecalc.elementwise_kind<cast>, out_dtype = i1}> : (tensor<4x4xf32>) -> tensor<4x4xi1>
    %40 = "shapecalc.elementwise"(%arg1, %arg0, %arg0) <{kind = #shapecalc.elementwise_kind<select>}> : (tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

