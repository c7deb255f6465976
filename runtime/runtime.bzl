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
            "-ffunction-sections",
            # Time goes to kernels. Its own loops are short, and the plain form of those is quicker.
            "-Os",
            "-fno-tree-vectorize",
            "-fno-unroll-loops",
        ] + select({
            # One object without these marks takes the protection from the whole program. x86 would
            # also ask for landing pads in mapped code, and stored modules have none.
            Label("@platforms//cpu:aarch64"): ["-mbranch-protection=bti"],
            "//conditions:default": ["-fcf-protection=return"],
        }) + copts,
        **kwargs
    )
