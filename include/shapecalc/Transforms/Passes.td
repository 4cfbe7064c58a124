//===- Passes.td - Passes over any op that has a rule ---------------------===//

#ifndef SHAPECALC_TRANSFORMS_PASSES_TD
#define SHAPECALC_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar bindOption = [{Fixes named input sizes, as in `N=1,H=224`}];
defvar argsOption = [{The types of the leading arguments, with `_` for one that stays}];
defvar entryOption = [{The function that `bind` and `args` are for}];

def InferShapesPass : Pass<"shapecalc-infer-shapes"> {
  let summary = "Refine every tensor type, across calls and control flow";
  let description = [{
    Gives each value the rank and the extents that follow from the ops that it
    is computed from, and refines the results of functions. A private function
    is specialised for the argument types of each call. An op that can't take a
    refined operand gets the old type through a `tensor.cast`. No op is erased.
    Nested on one function, it keeps that function's type and follows no call.

    `bind` and `args` first refine the arguments of the entry functions, which
    are those that are public or never called. If the network does not accept
    those sizes, the error says which it does accept.
  }];
  let options = [
    Option<"bind", "bind", "std::string", "", bindOption>,
    Option<"args", "args", "std::string", "", argsOption>,
    Option<"entry", "entry", "std::string", "", entryOption>,
    Option<"hoistChecks", "hoist-checks", "bool", "false",
           "Check the accepted sizes once, at the start of each function">,
    Option<"keepResults", "keep-results", "bool", "false",
           "Leave the result types of public functions as they are">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

def ReportPass : Pass<"shapecalc-report", "::mlir::ModuleOp"> {
  let summary = "Write each shape as a formula, and the accepted input sizes";
  let description = [{
    Leaves the IR as it is. A function that accepts no input is an error.
  }];
  let options = [
    Option<"format", "format", "std::string", [{"text"}],
           "`text`, `json`, `dot` or `filecheck`">,
    Option<"file", "file", "std::string", [{"-"}],
           "Where the report goes; `-` is stdout">,
    Option<"bind", "bind", "std::string", "", bindOption>,
    Option<"args", "args", "std::string", "", argsOption>,
    Option<"entry", "entry", "std::string", "", entryOption>,
  ];
}

def ExtractShapeFunctionsPass
    : Pass<"shapecalc-extract-shape-functions", "::mlir::ModuleOp"> {
  let summary = "Add functions that map input sizes to output sizes";
  let description = [{
    For each public function `@f`, adds `@f_shape`. It takes the dynamic extents
    of `@f`'s tensor arguments and its `index` arguments, in the order in which
    they appear, and returns every extent of every tensor result, in `index`
    arithmetic alone. The answer is right for the sizes that `@f` accepts.
  }];
  let options = [
    Option<"entry", "entry", "std::string", "", "The only function to handle">,
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::func::FuncDialect"];
}

def SimplifySizesPass : Pass<"shapecalc-simplify-sizes"> {
  let summary = "Fold sizes, comparisons and branches under what is asserted";
  let description = [{
    Uses the `cf.assert`s, `assume`s, branch conditions and loop bounds that
    dominate each op. A size or a condition becomes a constant, or a value that
    is already computed. `affine.min` and `affine.max` lose the results that
    never win, and branches and loops that can't run are removed. So is an
    assertion that earlier ones imply. Run `--canonicalize` next, to turn the
    constant sizes into static types.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::bufferization::BufferizationDialect"
  ];
}

def StripNamesPass : Pass<"shapecalc-strip-names"> {
  let summary = "Remove the attributes of this project";
  let description = [{
    Removes `shapecalc.shape` and every other attribute of this project's
    dialects from functions, their arguments and other ops, so that a tool
    without those dialects can read IR that has none of their ops.
  }];
}

#endif // SHAPECALC_TRANSFORMS_PASSES_TD
