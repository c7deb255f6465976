"""The one way to declare a library of the compiler, and the precompiled headers that speed it up."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@rules_cc//cc:defs.bzl", "cc_library")

# The compiler is large, and needs no speed to show a fault under a sanitizer.
LIBRARY_COPTS = select({
    Label("//tools/build:sanitized"): ["-O0"],
    "//conditions:default": [],
})

def _precompiled_header_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    flags = cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = "c++-compile",
        variables = cc_common.create_compile_variables(
            feature_configuration = features,
            cc_toolchain = toolchain,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
            use_pic = True,
        ),
    )
    if "layering_check" in ctx.features:
        # It changes the language, in which the header and its users must agree.
        flags = flags + ["-Xclang", "-fno-cxx-modules", "-fmodules-strict-decluse"]
    compiler = cc_common.get_tool_for_action(feature_configuration = features, action_name = "c++-compile")
    out = ctx.actions.declare_file(ctx.label.name + ".pch")
    ctx.actions.run_shell(
        inputs = depset([ctx.file.src], transitive = [toolchain.all_files]),
        outputs = [out],
        arguments = [ctx.file.src.path, compiler] + flags + [
            "-fpch-instantiate-templates",
            "-Xclang",
            "-fno-pch-timestamp",
            "-o",
            out.path,
        ],
        # From standard input, so that the result names no path in the sandbox.
        command = '"${@:2}" -x c++-header - < "$1"',
        mnemonic = "PrecompileHeader",
    )
    return [DefaultInfo(files = depset([out]))]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(doc = "As those of the sources that use it."),
        "src": attr.label(allow_single_file = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)

def using_precompiled(header, copts):
    """The attributes of a C++ rule whose sources start from `header`, if the compiler is clang."""
    clang = Label("//tools/build:clang")
    return {
        "additional_compiler_inputs": select({clang: [header], "//conditions:default": []}),
        "copts": copts + select({
            clang: ["-include-pch", "$(location %s)" % header],
            "//conditions:default": [],
        }),
    }

def tc_library(name, **kwargs):
    """A C++ library that uses abseil.

    Args:
      name: the target's name.
      **kwargs: passed to `cc_library`.
    """
    cc_library(name = name, **(using_precompiled(Label("//tools/build:common"), LIBRARY_COPTS) | kwargs))
