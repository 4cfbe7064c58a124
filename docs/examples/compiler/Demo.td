// A compiler's own dialect, with one op.

include "shapecalc/Interfaces/ShapeRuleOpInterface.td"

def Demo_Dialect : Dialect {
  let name = "demo";
  let cppNamespace = "::demo";
  let dependentDialects = ShapeRuleDialects;
}

def Demo_WaveletOp : Op<Demo_Dialect, "wavelet", [ShapeRule]> {
  let summary = "Splits each channel into four bands of half the height and width";
  let arguments = (ins AnyTensor:$image);
  let results = (outs AnyTensor:$bands);
  let assemblyFormat = "$image attr-dict `:` type($image) `->` type($bands)";
}
