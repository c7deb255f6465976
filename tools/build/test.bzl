"""The one way to declare a GoogleTest program."""

load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load(":library.bzl", "using_precompiled")

# A test's own sources are not optimised, which halves their build time.
TEST_COPTS = [
    "-O0",
    "-U_FORTIFY_SOURCE",
]

def tc_test(name, srcs, deps = [], size = "small", tags = [], **kwargs):
    """A GoogleTest program.

    Args:
      name: the target's name.
      srcs: its sources.
      deps: libraries beside GoogleTest.
      size: Bazel's test size.
      tags: Bazel's tags.
      **kwargs: passed to `cc_test`.
    """

    # Only a library can be given a precompiled header.
    cc_library(
        name = name + "_cases",
        testonly = True,
        srcs = srcs,
        linkstatic = True,
        tags = tags,
        deps = deps + ["//third_party:gtest_main"],
        alwayslink = True,
        **using_precompiled("//tools/build:common_for_tests", TEST_COPTS)
    )
    cc_test(name = name, size = size, tags = tags, deps = [name + "_cases"], **kwargs)
