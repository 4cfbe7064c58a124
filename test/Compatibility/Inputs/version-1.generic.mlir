"builtin.module"() ({
  "func.func"() <{arg_attrs = [{shapecalc.shape = #shapecalc.shape<N, 3, "image height", ?>}], function_type = (tensor<?x3x?x?xf32>) -> (), sym_name = "names"}> ({
  ^bb0(%arg14: tensor<?x3x?x?xf32>):
    %90 = "shapecalc.assume"(%arg14) <{clauses = #shapecalc.clauses<shape "(_, 3, H, W)" where "H >= 32 and H mod 16 == 0">}> : (tensor<?x3x?x?xf32>) -> tensor<?x3x?x?xf32>
    "func.return"() : () -> ()
  }) {shapecalc.guarded} : () -> ()
  "func.func"() <{function_type = (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>, tensor<*xf32>, tensor<*xi8>, index, index) -> (), sym_name = "convolutions"}> ({
  ^bb0(%arg7: tensor<1x4x8x8xf32>, %arg8: tensor<4x2x3x3xf32>, %arg9: tensor<4xf32>, %arg10: tensor<*xf32>, %arg11: tensor<*xi8>, %arg12: index, %arg13: index):
    %77 = "shapecalc.conv"(%arg7, %arg8, %arg9) <{clauses = #shapecalc.clauses<strides [2, 1] padding [1, [0, 2]] dilations [1, 2] rounding ceil groups 2>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<1x4x5x6xf32>
    %78 = "shapecalc.conv"(%arg11, %arg11, %arg12, %arg13, %arg13, %arg12, %arg13) <{clauses = #shapecalc.clauses<strides [?, 2] padding [[?, ?], [1, ?]] dilations [?, 1] rounding ceil_all data_layout "NHWC" kernel_layout "OIHW4i16o" out_layout "NCHW16c" out_dtype i32>}> : (tensor<*xi8>, tensor<*xi8>, index, index, index, index, index) -> tensor<*xi32>
    %79 = "shapecalc.conv_transpose"(%arg7, %arg8) <{clauses = #shapecalc.clauses<strides [2, 2] padding same_upper output_padding [1, 0]>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>) -> tensor<1x2x17x16xf32>
    %80 = "shapecalc.conv_transpose"(%arg7, %arg8, %arg13) <{clauses = #shapecalc.clauses<strides [2, 2] padding same_lower output_size [15, ?]>}> : (tensor<1x4x8x8xf32>, tensor<4x2x3x3xf32>, index) -> tensor<1x2x15x?xf32>
    %81 = "shapecalc.deconv_upsample"(%arg7) <{clauses = #shapecalc.clauses<window [3, 3] strides [2, 2]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x19x19xf32>
    %82 = "shapecalc.im2col"(%arg7) <{clauses = #shapecalc.clauses<window [3, 3] column_layout "NLK" append_ones pad_value 0.5>}> : (tensor<1x4x8x8xf32>) -> tensor<1x36x37xf32>
    %83 = "shapecalc.im2col"(%arg7) <{clauses = #shapecalc.clauses<window [3, 3] groups 2 column_layout "NGLK">}> : (tensor<1x4x8x8xf32>) -> tensor<1x2x36x18xf32>
    %84 = "shapecalc.col2im"(%arg10) <{clauses = #shapecalc.clauses<window [3, 3] output_size [8, 8] groups 2 column_layout "NGKL">}> : (tensor<*xf32>) -> tensor<?x?x8x8xf32>
    %85 = "shapecalc.col2im"(%arg10, %arg12) <{clauses = #shapecalc.clauses<window [?] output_size [8] rounding floor column_layout "NKL">}> : (tensor<*xf32>, index) -> tensor<?x?x8xf32>
    %86 = "shapecalc.filter_to_matrix"(%arg8, %arg9) <{clauses = #shapecalc.clauses<>}> : (tensor<4x2x3x3xf32>, tensor<4xf32>) -> tensor<19x4xf32>
    %87 = "shapecalc.winograd_transform"(%arg8) <{clauses = #shapecalc.clauses<kind filter tile [2, 2]>}> : (tensor<4x2x3x3xf32>) -> tensor<16x2x4xf32>
    %88 = "shapecalc.winograd_transform"(%arg7) <{clauses = #shapecalc.clauses<kind input tile [2, 2] window [3, 3]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x16x9x4xf32>
    %89 = "shapecalc.winograd_transform"(%88) <{clauses = #shapecalc.clauses<kind output tile [2, 2] window [3, 3] output_size [6, 6]>}> : (tensor<1x16x9x4xf32>) -> tensor<1x4x6x6xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> (), sym_name = "images"}> ({
  ^bb0(%arg5: tensor<1x4x8x8xf32>, %arg6: tensor<6x5xf32>):
    %63:2 = "shapecalc.pool"(%arg5) <{clauses = #shapecalc.clauses<kind max window [2, 2] strides [2, 2] with_indices>}> : (tensor<1x4x8x8xf32>) -> (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>)
    %64 = "shapecalc.pool"(%arg5) <{clauses = #shapecalc.clauses<kind avg window [3, 3] padding [1, 1] count_padding>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    %65 = "shapecalc.pool"(%arg5) <{clauses = #shapecalc.clauses<kind l2 window [3, 3]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x6x6xf32>
    %66 = "shapecalc.unpool"(%63#0, %63#1) <{clauses = #shapecalc.clauses<output_size [8, 8]>}> : (tensor<1x4x4x4xf32>, tensor<1x4x4x4xi64>) -> tensor<1x4x8x8xf32>
    %67 = "shapecalc.space_to_depth"(%arg5) <{clauses = #shapecalc.clauses<block [2, 2]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x16x4x4xf32>
    %68 = "shapecalc.depth_to_space"(%arg5) <{clauses = #shapecalc.clauses<block [2, 2]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x1x16x16xf32>
    %69 = "shapecalc.space_to_batch"(%arg5) <{clauses = #shapecalc.clauses<block [3, 2] padding [[0, 1], 0]>}> : (tensor<1x4x8x8xf32>) -> tensor<6x4x3x4xf32>
    %70 = "shapecalc.batch_to_space"(%69) <{clauses = #shapecalc.clauses<block [3, 2] padding [[0, 1], 0]>}> : (tensor<6x4x3x4xf32>) -> tensor<1x4x8x8xf32>
    %71 = "shapecalc.roi_align"(%arg5, %arg6) <{clauses = #shapecalc.clauses<output_size [7, 7]>}> : (tensor<1x4x8x8xf32>, tensor<6x5xf32>) -> tensor<6x4x7x7xf32>
    %72 = "shapecalc.prior_box"(%arg5) <{clauses = #shapecalc.clauses<min_sizes [30.0] max_sizes [60.0] aspect_ratios [1.0, 0.1]>}> : (tensor<1x4x8x8xf32>) -> tensor<2x768xf32>
    %73 = "shapecalc.resize"(%arg5) <{clauses = #shapecalc.clauses<kind nearest scales [2.0, 0.5]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x16x4xf32>
    %74 = "shapecalc.resize"(%arg5) <{clauses = #shapecalc.clauses<kind linear sizes [5] axes [2]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x8xf32>
    %75 = "shapecalc.resize"(%arg5) <{clauses = #shapecalc.clauses<kind cubic sizes [5, 5]>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x5x5xf32>
    %76 = "shapecalc.dropout"(%arg5) <{clauses = #shapecalc.clauses<rate 0.25 spatial_rank 2>}> : (tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>, tensor<2x3xi64>, index) -> (), sym_name = "movement"}> ({
  ^bb0(%arg2: tensor<4x6xf32>, %arg3: tensor<2x3xi64>, %arg4: index):
    %41 = "shapecalc.broadcast"(%arg2, %arg4) <{clauses = #shapecalc.clauses<to [?, 4, 6]>}> : (tensor<4x6xf32>, index) -> tensor<?x4x6xf32>
    %42 = "shapecalc.reshape"(%arg2) <{clauses = #shapecalc.clauses<to [2, 3, -1]>}> : (tensor<4x6xf32>) -> tensor<2x3x4xf32>
    %43 = "shapecalc.flatten"(%42) <{clauses = #shapecalc.clauses<from 0 to 1>}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
    %44 = "shapecalc.unsqueeze"(%arg2) <{clauses = #shapecalc.clauses<axes [0]>}> : (tensor<4x6xf32>) -> tensor<1x4x6xf32>
    %45 = "shapecalc.squeeze"(%44) <{clauses = #shapecalc.clauses<axes [0]>}> : (tensor<1x4x6xf32>) -> tensor<4x6xf32>
    %46 = "shapecalc.transpose"(%arg2) <{clauses = #shapecalc.clauses<permutation [1, 0]>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %47 = "shapecalc.flip"(%arg2) <{clauses = #shapecalc.clauses<axes [-1]>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
    %48 = "shapecalc.concat"(%arg2, %arg2) <{clauses = #shapecalc.clauses<axis 1>}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
    %49 = "shapecalc.stack"(%arg2, %arg2) <{clauses = #shapecalc.clauses<axis 0>}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<2x4x6xf32>
    %50:2 = "shapecalc.split"(%arg2) <{clauses = #shapecalc.clauses<axis 0 sizes [1, 3]>}> : (tensor<4x6xf32>) -> (tensor<1x6xf32>, tensor<3x6xf32>)
    %51:2 = "shapecalc.split"(%arg2) <{clauses = #shapecalc.clauses<axis 1 parts 2>}> : (tensor<4x6xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
    %52:2 = "shapecalc.unstack"(%49) <{clauses = #shapecalc.clauses<axis 0>}> : (tensor<2x4x6xf32>) -> (tensor<4x6xf32>, tensor<4x6xf32>)
    %53 = "shapecalc.slice"(%arg2) <{clauses = #shapecalc.clauses<starts [1] ends [9223372036854775807] steps [2] axes [1]>}> : (tensor<4x6xf32>) -> tensor<4x3xf32>
    %54 = "shapecalc.insert_slice"(%53, %arg2, %arg4) <{clauses = #shapecalc.clauses<offsets [0, ?]>}> : (tensor<4x3xf32>, tensor<4x6xf32>, index) -> tensor<4x6xf32>
    %55 = "shapecalc.gather"(%arg2, %arg3) <{clauses = #shapecalc.clauses<axis 0>}> : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3x6xf32>
    %56 = "shapecalc.gather_elements"(%arg2, %arg3) <{clauses = #shapecalc.clauses<axis 1>}> : (tensor<4x6xf32>, tensor<2x3xi64>) -> tensor<2x3xf32>
    %57 = "shapecalc.pad"(%arg2) <{clauses = #shapecalc.clauses<padding [1, [2, -1]] mode constant pad_value -1.5>}> : (tensor<4x6xf32>) -> tensor<6x7xf32>
    %58 = "shapecalc.pad"(%arg2) <{clauses = #shapecalc.clauses<padding [1, 0] mode reflect>}> : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %59 = "shapecalc.pad"(%arg2) <{clauses = #shapecalc.clauses<padding [1, 0] mode edge>}> : (tensor<4x6xf32>) -> tensor<6x6xf32>
    %60 = "shapecalc.tile"(%arg2, %arg4) <{clauses = #shapecalc.clauses<repeats [2, ?]>}> : (tensor<4x6xf32>, index) -> tensor<8x?xf32>
    %61 = "shapecalc.dilate"(%arg2) <{clauses = #shapecalc.clauses<dilations [1, 3]>}> : (tensor<4x6xf32>) -> tensor<4x16xf32>
    %62 = "shapecalc.custom"(%arg2) <{clauses = #shapecalc.clauses<name "top_k" signature "[K] (R, C) -> (R, K)" where "K <= C" sizes [2]>}> : (tensor<4x6xf32>) -> tensor<4x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x4xf32>, tensor<4x4xi1>) -> (), sym_name = "algebra"}> ({
  ^bb0(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xi1>):
    %0 = "shapecalc.matmul"(%arg0, %arg0) <{clauses = #shapecalc.clauses<>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = "shapecalc.gemm_pack"(%arg0) <{clauses = #shapecalc.clauses<kind lhs block [2, 1] interleave 2>}> : (tensor<4x4xf32>) -> tensor<1x16xf32>
    %2 = "shapecalc.gemm_pack"(%arg0) <{clauses = #shapecalc.clauses<kind rhs block [1, 2]>}> : (tensor<4x4xf32>) -> tensor<2x8xf32>
    %3 = "shapecalc.reduce"(%arg0) <{clauses = #shapecalc.clauses<kind sum axes [1] keep_dims>}> : (tensor<4x4xf32>) -> tensor<4x1xf32>
    %4 = "shapecalc.reduce"(%arg0) <{clauses = #shapecalc.clauses<kind mean>}> : (tensor<4x4xf32>) -> tensor<f32>
    %5 = "shapecalc.reduce"(%arg0) <{clauses = #shapecalc.clauses<kind max>}> : (tensor<4x4xf32>) -> tensor<f32>
    %6 = "shapecalc.reduce"(%arg0) <{clauses = #shapecalc.clauses<kind min>}> : (tensor<4x4xf32>) -> tensor<f32>
    %7 = "shapecalc.reduce"(%arg0) <{clauses = #shapecalc.clauses<kind prod>}> : (tensor<4x4xf32>) -> tensor<f32>
    %8 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind relu>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %9 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind sigmoid>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind tanh>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind exp>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %12 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind log>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %13 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind sqrt>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %14 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind erf>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %15 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind floor>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %16 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind ceil>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %17 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind neg>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %18 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind abs>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %19 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind add>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %20 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind sub>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %21 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind mul>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %22 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind div>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind mod>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %24 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind rem>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %25 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind pow>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %26 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind prelu>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %27 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind min>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %28 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind max>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %29 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind eq>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %30 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind ne>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %31 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind lt>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %32 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind le>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %33 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind gt>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %34 = "shapecalc.elementwise"(%arg0, %arg0) <{clauses = #shapecalc.clauses<kind ge>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %35 = "shapecalc.elementwise"(%arg1, %arg1) <{clauses = #shapecalc.clauses<kind and>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %36 = "shapecalc.elementwise"(%arg1, %arg1) <{clauses = #shapecalc.clauses<kind or>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %37 = "shapecalc.elementwise"(%arg1, %arg1) <{clauses = #shapecalc.clauses<kind xor>}> : (tensor<4x4xi1>, tensor<4x4xi1>) -> tensor<4x4xi1>
    %38 = "shapecalc.elementwise"(%arg1) <{clauses = #shapecalc.clauses<kind not>}> : (tensor<4x4xi1>) -> tensor<4x4xi1>
    %39 = "shapecalc.elementwise"(%arg0) <{clauses = #shapecalc.clauses<kind cast out_dtype i1>}> : (tensor<4x4xf32>) -> tensor<4x4xi1>
    %40 = "shapecalc.elementwise"(%arg1, %arg0, %arg0) <{clauses = #shapecalc.clauses<kind select>}> : (tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

