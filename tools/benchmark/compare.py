#!/usr/bin/env python3
"""Prints tables of shapecalc-opt's time and memory, beside mlir-opt --tosa-infer-shapes."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import networks

INFER = "--shapecalc-infer-shapes"
SHAPES: dict[str, Callable[[int, bool], Iterable[str]]] = {
    "chain": networks.chain,
    "wide graph": networks.wide,
    "functions of 50": networks.functions,
}


@dataclass
class Cost:
    in_pass: float
    whole_run: float
    mebibytes: float


def run_once(command: list[str], log: Path) -> Cost:
    with log.open("w") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    text = log.read_text()
    if status:
        sys.exit(f"{command[0]} failed: {text[:300]}")
    # The timings follow any remarks.
    rows = json.loads(text[text.find("[\n{"):]) if "--mlir-timing" in command else []
    passes = [row["wall"]["duration"] for row in rows
              if row and row["name"] not in ("Parser", "Output", "Rest", "Total")]
    return Cost(sum(passes), seconds, usage.ru_maxrss / 1024)


def measure(program: str, flag: str, lines: Iterable[str], rounds: int) -> Cost:
    """The least of each cost. The pass is timed in runs of its own, without the verifier."""
    with tempfile.TemporaryDirectory() as folder:
        source, log = Path(folder, "network.mlir"), Path(folder, "log")
        with source.open("w") as file:
            file.writelines(line + "\n" for line in lines)
        command = [program, str(source), flag, "--mlir-disable-threading", "-o", os.devnull]
        timed = command + ["--verify-each=0", "--mlir-timing", "--mlir-output-format=json"]
        whole = [run_once(command, log) for _ in range(rounds)]
        return Cost(min(run_once(timed, log).in_pass for _ in range(rounds)),
                    min(cost.whole_run for cost in whole), min(cost.mebibytes for cost in whole))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ours", default="build/bin/shapecalc-opt")
    parser.add_argument("--peer", default="/usr/lib/llvm-22/bin/mlir-opt")
    parser.add_argument("--ops", type=int, nargs="+", default=[50_000], help="network sizes")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    def compare(title: str, ours: Iterable[str], theirs: Iterable[str]) -> None:
        own = measure(options.ours, INFER, ours, options.rounds)
        peer = measure(options.peer, "--tosa-infer-shapes", theirs, options.rounds)
        print_row(title, f"{own.in_pass * 1000:.0f} / {peer.in_pass * 1000:.0f}",
                  f"{own.whole_run:.3f} / {peer.whole_run:.3f}",
                  f"{own.mebibytes:.0f} / {peer.mebibytes:.0f}")

    print_row("Inference, ours / TOSA's", "Pass (ms)", "Whole run (s)", "Peak memory (MiB)")
    print("|---|---|---|---|")
    compare("empty file", [], [])
    for ops in options.ops:
        for name, shape in SHAPES.items():
            compare(f"{name}, {ops:,} layers", shape(ops, False), shape(ops, True))

    print()
    print_row("JSON report, sizes unknown", "Pass (ms)", "Peak memory (MiB)")
    print("|---|---|---|")
    cases = [(f"chain, {ops:,} layers", networks.chain(ops, symbolic=True)) for ops in options.ops]
    cases += [(f"encoder-decoders, {ops:,} layers", networks.encoder_decoders(ops))
              for ops in (1_000, 10_000)]
    for title, lines in cases:
        flag = f"--shapecalc-report=format=json file={os.devnull}"
        cost = measure(options.ours, flag, lines, options.rounds)
        print_row(title, f"{cost.in_pass * 1000:.1f}", f"{cost.mebibytes:.0f}")


if __name__ == "__main__":
    main()
