"""Runs the .mlir and .test files here, with the programs of the build on the path."""

import os

import lit.formats

config.name = "shapecalc"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
for name in ("HOME", "CCACHE_DIR"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
# MLIR's allocator is not instrumented, so its poisoning gives false reports.
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
config.environment["TSAN_OPTIONS"] = (
    f"suppressions='{config.test_source_root}/thread-suppressions.txt'"
)

config.substitutions += [
    ("%source_dir", os.path.dirname(config.test_source_root)),
    ("%build_dir", config.build_dir),
    ("%llvm_lib_dir", config.llvm_lib_dir),
    ("%mlir_dir", config.mlir_dir),
    ("%cmake", config.cmake),
    ("%cxx", config.cxx),
    ("%pytest", config.pytest),
    ("%python", config.python),
    ("%formulas", "env PYTHONPATH=" + os.path.join(config.test_source_root, "Conformance/support")),
]
config.available_features.update(config.features)
