"""How the runtime's libraries are built."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def tc_runtime_library(name, copts = [], **kwargs):
    """A part of the runtime, which links from C with no C++ library and runs nothing at start-up.

    Args:
      name: the target's name.
      copts: further compiler options.
      **kwargs: passed to `cc_library`.
    """
    cc_library(
        name = name,
        copts = [
            "-std=c++20",
            "-fno-exceptions",
            "-fno-rtti",
            "-fvisibility=hidden",
            # Its loops are short, so the plain form is both smaller and quicker.
            "-fno-tree-vectorize",
            "-fno-unroll-loops",
        ] + copts,
        **kwargs
    )
