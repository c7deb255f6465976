"""The steps of a release. They run only when asked for, and their large results are not cached."""

load("@rules_cc//cc:defs.bzl", "cc_binary")

TAGS = ["manual", "no-cache"]

_FLAGS = [
    "-s",
    "-Wl,--gc-sections,-O2",
    # Unlike a RUNPATH, an RPATH also serves the libraries that those libraries need.
    "-Wl,--disable-new-dtags",
]

def link(name, srcs, exports = None, rpaths = [], linker_inputs = [], linkopts = [], **kwargs):
    """A stripped program or shared library.

    Args:
      name: the target's name, which is also the file's.
      srcs: objects.
      exports: a version script, which makes it a shared library.
      rpaths: where it finds its libraries, relative to itself.
      linker_inputs: files that `linkopts` names. A shared library goes here, because for one in
        `srcs` Bazel would add search paths that lead out of the package.
      linkopts: further linker options.
      **kwargs: passed to `cc_binary`.
    """
    if exports:
        linker_inputs = linker_inputs + [exports]
        linkopts = linkopts + ["-Wl,--version-script=$(location {})".format(exports)]
    cc_binary(
        name = name,
        srcs = srcs,
        linkopts = _FLAGS + ["-Wl,-rpath,$$ORIGIN/" + path for path in rpaths] + linkopts,
        additional_linker_inputs = linker_inputs,
        linkshared = bool(exports),
        tags = TAGS,
        **kwargs
    )

def archive(name, out, files, prefix = "."):
    """A tar file, which is compressed if `out` ends in .gz.

    Args:
      name: the target's name.
      out: the file's name.
      files: for each label, the folder that its files go to.
      prefix: the folder that holds all the rest.
    """
    placements = ["--into {} $(locations {})".format(files[label], label) for label in files]
    native.genrule(
        name = name,
        srcs = files.keys(),
        outs = [out],
        cmd = "$(location archive.sh) $@ {} {}".format(prefix, " ".join(placements)),
        tags = TAGS,
        tools = ["archive.sh"],
    )
