"""Runs the GoogleTest programs."""

import os

import lit.formats

config.name = "shapecalc-unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = os.path.join(config.build_dir, "test", "Unit")
config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"
