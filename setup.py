"""Lets pip build the Python package: Bazel makes its native files."""

from __future__ import annotations

import os
import pathlib
import subprocess
import tempfile

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithBazel(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        # pip hides installed packages through these, which would reach the build's own Python.
        hidden = ("PYTHONPATH", "PYTHONNOUSERSITE")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        target = pathlib.Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        # pip builds in a new folder each time, so leave no server and no output tree behind.
        with tempfile.TemporaryDirectory() as scratch:
            build = ["./bazelw", "--batch", f"--output_base={scratch}/output", "build"]
            arguments = [f"--symlink_prefix={scratch}/", "//tools/package:python"]
            subprocess.run([*build, *arguments], env=environment, check=True)
            archive = f"{scratch}/bin/tools/package/python.tar"
            subprocess.run(["tar", "-xf", archive, "-C", target.parent], check=True)
        (target.parent / "_native.so").replace(target)


setup(
    ext_modules=[Extension("tensorc._native", [], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithBazel},
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
