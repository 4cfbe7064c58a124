#!/usr/bin/env python3
"""Times docs/examples/kernels/tiles.mlir with and without --shapecalc-simplify-sizes."""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path

KERNEL = Path(__file__).resolve().parents[2] / "docs/examples/kernels/tiles.mlir"
LOWER = ["--convert-shapecalc-to-linalg", "--canonicalize", "--cse"]
VARIANTS = {"as written": LOWER, "simplified": ["--shapecalc-simplify-sizes", *LOWER]}
TO_LLVM = [
    "--one-shot-bufferize=bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map",
    "--cse", "--canonicalize", "--convert-linalg-to-loops", "--expand-strided-metadata",
    "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts",
]
SIZE, CALLS = 4096, 50_000

# Prints the microseconds of processor time that the calls take, and then their last result.
MAIN = f"""
func.func private @clock() -> i64
func.func private @printI64(i64)
func.func private @printF32(f32)
func.func private @printNewline()
func.func @main() {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %calls = arith.constant {CALLS} : index
  %one = arith.constant 1.0 : f32
  %n = arith.constant {SIZE} : index
  %x = tensor.splat %one[%n] : tensor<?xf32>
  %start = call @clock() : () -> i64
  %result = scf.for %i = %c0 to %calls step %c1 iter_args(%last = %one) -> f32 {{
    %sums = func.call @sum_squares(%x) : (tensor<?xf32>) -> tensor<8xf32>
    %sum = tensor.extract %sums[%c1] : tensor<8xf32>
    scf.yield %sum : f32
  }}
  %end = call @clock() : () -> i64
  %time = arith.subi %end, %start : i64
  call @printI64(%time) : (i64) -> ()
  call @printNewline() : () -> ()
  call @printF32(%result) : (f32) -> ()
  return
}}
"""


def run(command: list[str], text: str) -> str:
    return subprocess.check_output(command, input=text, text=True)


def time_once(llvm: Path, code: str) -> float:
    """Nanoseconds for each element."""
    runner = [str(llvm / "bin/mlir-runner"), "-O3", "--entry-point-result=void",
              f"--shared-libs={llvm / 'lib/libmlir_c_runner_utils.so'}"]
    microseconds, result = map(float, run(runner, code).split())
    if result != SIZE / 8:
        sys.exit(f"the kernel gave {result}, and not {SIZE / 8}")
    return microseconds * 1000 / (SIZE * CALLS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ours", default="build/bin/shapecalc-opt")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"))
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()

    # If LLVM inlined the kernel, it would see the size and drop all calls but the last.
    kernel = KERNEL.read_text().replace(
        "-> tensor<8xf32> {", '-> tensor<8xf32> attributes {passthrough = ["noinline"]} {', 1)
    to_llvm = [str(options.llvm / "bin/mlir-opt"), *TO_LLVM]
    codes = {name: run(to_llvm, run([options.ours, *passes], kernel + MAIN))
             for name, passes in VARIANTS.items()}
    # The variants take turns, so that a busy spell of the machine hits both.
    rounds = [{name: time_once(options.llvm, code) for name, code in codes.items()}
              for _ in range(options.rounds)]

    print("| Tiled kernel, ns per element | Least | Median | Most |\n|---|---|---|---|")
    for name in VARIANTS:
        times = [one[name] for one in rounds]
        cells = [f"{time:.3f}" for time in (min(times), statistics.median(times), max(times))]
        print("|", " | ".join([name, *cells]), "|")


if __name__ == "__main__":
    main()
