"""Runs clang-tidy as one cached action for each source file. Nothing is compiled for it."""

_WARNINGS = ["-Wall", "-Wextra", "-Wno-missing-field-initializers"]
_CXX = ["-std=c++20"]

def _precompiled_header_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".pch")
    ctx.actions.run_shell(
        inputs = [ctx.file.src, ctx.file._clang],
        outputs = [out],
        # From standard input, so that the result names no path in the sandbox.
        command = "{clang} -x c++-header {flags} -o {out} - < {src}".format(
            clang = ctx.file._clang.path,
            flags = " ".join(_CXX + ["-fpch-instantiate-templates"] + ctx.attr.copts),
            out = out.path,
            src = ctx.file.src.path,
        ),
        mnemonic = "PrecompileHeader",
    )
    return [DefaultInfo(files = depset([out]))]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(),
        "src": attr.label(allow_single_file = True),
        "_clang": attr.label(default = "@clang_tidy//:clang", allow_single_file = True),
    },
)

def _tidy(ctx, source, context):
    stamp = ctx.actions.declare_file("_tidy/{}/{}.ok".format(ctx.label.name, source.short_path))
    inputs = [source, ctx.file._config, ctx.file._clang_tidy]
    args = ctx.actions.args()
    args.add_all([stamp, ctx.file._clang_tidy, "--quiet", "--config-file", ctx.file._config])
    args.add_all([source, "--"] + _WARNINGS)
    if source.extension == "c":
        args.add("-std=c99")
    else:
        header = ctx.file._test_header if ctx.rule.attr.testonly else ctx.file._header
        inputs.append(header)
        args.add_all(_CXX + ["-include-pch", header, "-Xclang", "-fno-validate-pch"])
    args.add_all([flag for flag in ctx.rule.attr.copts if flag.startswith(("-D", "-Wno-"))])
    args.add_all(depset(transitive = [context.defines, context.local_defines]), format_each = "-D%s")
    args.add_all(context.includes, format_each = "-I%s")
    args.add_all(context.quote_includes, before_each = "-iquote")
    for path in context.system_includes.to_list():
        # clang-tidy skips system headers, and ours are not among them.
        args.add("-isystem" if "external/" in path else "-I", path)
    ctx.actions.run_shell(
        inputs = depset(inputs, transitive = [context.headers]),
        outputs = [stamp],
        arguments = [args],
        command = 'if report=$("${@:2}" 2>&1); then touch "$1"; else echo "$report"; exit 1; fi',
        mnemonic = "ClangTidy",
        progress_message = "Linting " + source.short_path,
    )
    return stamp

def _clang_tidy_impl(target, ctx):
    if ctx.rule.kind not in ("cc_binary", "cc_library", "cc_test"):
        return []
    deps = [target] + ctx.rule.attr.deps + getattr(ctx.rule.attr, "implementation_deps", [])
    context = cc_common.merge_compilation_contexts(
        compilation_contexts = [dep[CcInfo].compilation_context for dep in deps] + [
            cc_common.create_compilation_context(
                headers = depset([file for file in ctx.rule.files.srcs if file.extension == "h"]),
            ),
        ],
    )
    context = struct(
        defines = context.defines,
        headers = context.headers,
        includes = context.includes,
        local_defines = target[CcInfo].compilation_context.local_defines,
        quote_includes = context.quote_includes,
        system_includes = context.system_includes,
    )
    stamps = [
        _tidy(ctx, source, context)
        for source in ctx.rule.files.srcs
        if source.is_source and source.extension in ("c", "cc")
    ]
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {
        "_clang_tidy": attr.label(default = "@clang_tidy//:clang-tidy", allow_single_file = True),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_header": attr.label(default = ":common", allow_single_file = True),
        "_test_header": attr.label(default = ":common_for_tests", allow_single_file = True),
    },
)
