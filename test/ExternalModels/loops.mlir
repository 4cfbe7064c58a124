// A condition in a loop has to hold on every trip.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

// ACCEPTS: N mod 8 == 0
func.func @whole_tiles(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c8 {
    %tile = tensor.extract_slice %x[%i] [8] [1] : tensor<?xf32> to tensor<8xf32>
  }
  return
}

// ACCEPTS: T >= 1 and (N == 0 or M >= N)
// GIVES: [M]
func.func @any_tile(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}, %t: index {shapecalc.shape = #shapecalc.shape<T>}) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %t iter_args(%out = %y) -> tensor<?xf32> {
    %size = affine.min affine_map<(i)[n, t] -> (t, n - i)>(%i)[%n, %t]
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %next = tensor.insert_slice %tile into %out[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// ACCEPTS: H == 0 or W == 0 or W mod 4 == 0
// GIVES: [H, W]
func.func @forall(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}, %tile: tensor<4xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = tensor.dim %x, %c0 : tensor<?x?xf32>
  %w = tensor.dim %x, %c1 : tensor<?x?xf32>
  %0 = scf.forall (%i, %j) = (0, 0) to (%h, %w) step (1, 4) shared_outs(%out = %x) -> tensor<?x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i, %j] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x?xf32>
    }
  }
  return %0 : tensor<?x?xf32>
}

// ACCEPTS: first >= last or (first >= 0 and last <= N)
func.func @parallel(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %first: index loc("first"), %last: index loc("last")) -> f32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.parallel (%i) = (%first) to (%last) step (%c1) init (%zero) -> f32 {
    %element = memref.load %x[%i] : memref<?xf32>
    scf.reduce(%element : f32) {
    ^bb0(%a: f32, %b: f32):
      %both = arith.addf %a, %b : f32
      scf.reduce.return %both : f32
    }
  }
  return %sum : f32
}

// ACCEPTS: N == 0 or M >= 2 * N - 1
func.func @triangle(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(i) -> (i + 1)>(%i) {
      affine.store %zero, %y[%i + %j] : memref<?xf32>
    }
  }
  return
}

// ACCEPTS: M >= N - 2
func.func @guarded(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.if affine_set<(i) : (i - 2 >= 0)>(%i) {
      affine.store %zero, %y[%i - 2] : memref<?xf32>
    }
  }
  return
}

// ACCEPTS: M >= min(N, 5)
func.func @tiled_affine(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  affine.for %i = 0 to 5 step 2 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to min affine_map<(i)[n] -> (i + 2, n, 5)>(%i)[%n] {
      affine.store %zero, %y[%j] : memref<?xf32>
    }
  }
  return
}

// ACCEPTS: W >= 1
func.func @coalesced(%x: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %h = memref.dim %x, %c0 : memref<?x?xf32>
  %w = memref.dim %x, %c1 : memref<?x?xf32>
  %some = arith.cmpi sgt, %w, %c0 : index
  cf.assert %some, "has columns"
  %count = arith.muli %h, %w : index
  scf.for %k = %c0 to %count step %c1 {
    %i, %j = affine.delinearize_index %k into (%h, %w) : index, index
    memref.store %zero, %x[%i, %j] : memref<?x?xf32>
  }
  return
}

// ACCEPTS: M >= N
// ASSUMES: 2^
func.func @narrow_counter(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %first = arith.constant 0 : i32
  %step = arith.constant 1 : i32
  %n = memref.dim %x, %c0 : memref<?xf32>
  %end = arith.index_cast %n : index to i32
  scf.for %i = %first to %end step %step : i32 {
    %at = arith.index_cast %i : i32 to index
    memref.store %zero, %y[%at] : memref<?xf32>
  }
  return
}

// ACCEPTS: arg1 != 3 or N >= 2
func.func @switch(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %which: index) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.index_switch %which
  case 3 {
    memref.store %zero, %x[%c1] : memref<?xf32>
    scf.yield
  }
  default {
  }
  return
}

// ACCEPTS: N >= 8
func.func @unreachable(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %long = arith.cmpi sge, %n, %c8 : index
  cf.cond_br %long, ^done, ^never
^done:
  return
^never:
  ub.unreachable
}

// Each trip reads another element, which need not equal the counter.
// INEXACT: not known
func.func @data_in_a_loop(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %marks: tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %mark = tensor.extract %marks[%i] : tensor<4xindex>
    %low = arith.andi %mark, %c3 : index
    %hit = arith.cmpi eq, %low, %i : index
    scf.if %hit {
      %element = tensor.extract %x[%c5] : tensor<?xf32>
    }
  }
  return
}

// The inner loop is not reached at N = 0, so its step may be 0 there.
// ACCEPTS: N == 0 or (T >= 1 and M > 6 - 6 mod T)
func.func @unreached_step(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                          %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>},
                          %t: index {shapecalc.shape = #shapecalc.shape<T>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c7 step %t {
      %element = memref.load %y[%j] : memref<?xf32>
    }
  }
  return
}

// One loop in place of two, as coalescing leaves it.
// ACCEPTS: M == 0 or N == 0 or (P >= M and Q >= N)
func.func @flattened(%x: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<M, N>},
                     %y: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<P, Q>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %x, %c0 : memref<?x?xf32>
  %n = memref.dim %x, %c1 : memref<?x?xf32>
  %count = arith.muli %m, %n : index
  scf.for %i = %c0 to %count step %c1 {
    %place:2 = affine.delinearize_index %i into (%m, %n) : index, index
    %rest = arith.subi %n, %place#1 : index
    %tail = memref.subview %y[%place#0, %place#1] [1, %rest] [1, 1]
        : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  }
  return
}

// The state comes in with B rows and is yielded with N, but the product requires them to be equal.
// ACCEPTS: T == 0 or B == N
// GIVES: [B, 4]
func.func @recurrent(%x: tensor<?x?x4xf32> {shapecalc.shape = #shapecalc.shape<T, N, 4>},
                     %first: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<B, 4>},
                     %w: tensor<4x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.dim %x, %c0 : tensor<?x?x4xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?x4xf32>
  %last = scf.for %i = %c0 to %t step %c1 iter_args(%state = %first) -> tensor<?x4xf32> {
    %input = tensor.extract_slice %x[%i, 0, 0] [1, %n, 4] [1, 1, 1] : tensor<?x?x4xf32> to tensor<?x4xf32>
    %next = linalg.matmul ins(%state, %w : tensor<?x4xf32>, tensor<4x4xf32>)
        outs(%input : tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %next : tensor<?x4xf32>
  }
  return %last : tensor<?x4xf32>
}

// Here only the second trip compares them, and by then the state has N elements. So B == N would be wrong.
// INEXACT: not known
func.func @compared_later(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                          %first: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<B>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%state = %first) -> tensor<?xf32> {
    %is_second = arith.cmpi eq, %i, %c1 : index
    scf.if %is_second {
      %sum = arith.addf %state, %x : tensor<?xf32>
    }
    %next = arith.negf %x : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return
}

// ACCEPTS: N == 1 or N == 3 or N >= 5
func.func @cf_switch(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %flag = arith.index_cast %n : index to i64
  cf.switch %flag : i64, [default: ^read(%c4 : index), 1: ^read(%c0 : index), 2: ^third, 3: ^third]
^third:
  %third = memref.load %x[%c2] : memref<?xf32>
  return
^read(%i: index):
  %element = memref.load %x[%i] : memref<?xf32>
  return
}

// Two levels of tiles, whose sizes are both arguments.
// ACCEPTS: S >= 1 and (N == 0 or T >= 1)
func.func @nested_dynamic_tiles(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                                %s: index {shapecalc.shape = #shapecalc.shape<S>},
                                %t: index {shapecalc.shape = #shapecalc.shape<T>}) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %s {
    %outer = affine.min affine_map<(i)[n, s] -> (s, n - i)>(%i)[%n, %s]
    %tile = tensor.extract_slice %x[%i] [%outer] [1] : tensor<?xf32> to tensor<?xf32>
    scf.for %j = %c0 to %outer step %t {
      %inner = affine.min affine_map<(j, n)[t] -> (t, n - j)>(%j, %outer)[%t]
      %part = tensor.extract_slice %tile[%j] [%inner] [1] : tensor<?xf32> to tensor<?xf32>
    }
  }
  return
}
