// Names stay text in every format.

// RUN: shapecalc-report %s | FileCheck %s --check-prefix=TEXT
// TEXT: batch_size is "batch size"
// TEXT: _2_h is "2*h"
// TEXT: a\1B[31m\0Ab\FF "é" \N &lt;

// RUN: shapecalc-report %s --bind "batch size=3,2*h=4" | FileCheck %s --check-prefix=BOUND
// BOUND: (arg0: [3, 4]) -> [3, 4]

// RUN: shapecalc-report %s --format=json | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
// JSON: "symbols":["batch_size","_2_h"],"written_as":{"_2_h":"2*h","batch_size":"batch size"}
// JSON-SAME: "name":"a\u001b[31m\nb\ufffd \"\u00e9\" \\N &lt;"

// RUN: shapecalc-report %s --format=dot | FileCheck %s --check-prefix=DOT
// DOT: label="a\\1B[31m\\0Ab\\FF \"é\" \\N &amp;lt;: elementwise\n[batch_size, _2_h]"

// RUN: shapecalc-report %s --format=filecheck -o %t
// RUN: shapecalc-report %s | FileCheck %t
// RUN: not grep -E 'RUN[:]|END[.]|CHECK-NOT[:] x' %t

func.func @names(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<"batch size", "2*h">}) -> tensor<*xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<?x?xf32>) -> tensor<*xf32> loc("a\1B[31m\0Ab\FF \22é\22 \\N &lt;")
  %b = shapecalc.elementwise relu %a : (tensor<*xf32>) -> tensor<*xf32> loc("[[X]] {{.*}} RUN\3A false END\2E CHECK-NOT\3A x")
  return %b : tensor<*xf32>
}
