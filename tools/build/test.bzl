"""The one way to declare a GoogleTest program."""

load("@rules_cc//cc:defs.bzl", "cc_test")

def tc_test(name, deps = [], copts = [], size = "small", **kwargs):
    """A GoogleTest program. Its own sources are not optimised, which halves their build time.

    Args:
      name: the target's name.
      deps: libraries beside GoogleTest.
      copts: further compiler options.
      size: Bazel's test size.
      **kwargs: passed to `cc_test`.
    """
    cc_test(
        name = name,
        size = size,
        copts = [
            "-O0",
            "-U_FORTIFY_SOURCE",
        ] + copts,
        deps = deps + ["//third_party:gtest_main"],
        **kwargs
    )
