"""The steps of a release. They run only when asked for, and their large results are not cached."""

load("@old_system//:options.bzl", "OLD_SYSTEM")
load("@rules_cc//cc:defs.bzl", "cc_binary")

TAGS = ["manual", "no-cache"]

_FLAGS = [
    "-s",
    "-Wl,--gc-sections,-O2,--build-id",
    "-Wl,-T,$(location discard_notes.ld)",
    # Unlike a RUNPATH, an RPATH does not yield to another libtensorc.so on LD_LIBRARY_PATH.
    "-Wl,--disable-new-dtags",
    # Separate libraries before glibc 2.34.
    "-Wl,--as-needed,-lpthread,-ldl",
]

# So that the system needs neither. The toolchain's own -lstdc++ then finds nothing to do.
STATIC_CXX = ["-l:libstdc++.a", "-static-libgcc"]

def _for_cpu(describe):
    return select({
        "@platforms//cpu:" + cpu: describe(["--target=%s-linux-gnu" % cpu] + options)
        for cpu, options in OLD_SYSTEM.items()
    })

def static_library(name, out, srcs, linker_inputs = [], linkopts = []):
    """An archive that has only the C ABI's symbols, and needs only the C library.

    Args:
      name: the target's name.
      out: the file's name.
      srcs: objects.
      linker_inputs: files that `linkopts` names.
      linkopts: options that name further static libraries.
    """
    objects = ["$(locations %s)" % label for label in srcs]
    command = ["$(location static_library.sh) $@ $(location merge_sections.ld)"] + objects + ["--"]
    native.genrule(
        name = name,
        srcs = ["merge_sections.ld"] + srcs + linker_inputs,
        outs = [out],
        cmd = _for_cpu(lambda options: " ".join(command + options + linkopts)),
        tags = TAGS,
        tools = ["static_library.sh"],
    )

def filled_in(name, out, template, **values):
    """A text file in which each @KEY@ has its value, and @VERSION@ that of runtime.h.

    Args:
      name: the target's name.
      out: the file's name.
      template: the file with the keys.
      **values: by key.
    """
    header = "//c_api/include:tensorc/runtime.h"
    values["VERSION"] = "$$(grep -oP 'define TC_VERSION \"\\K[^\"]+' $(location %s))" % header
    edits = " ".join(['-e "s/@%s@/%s/"' % item for item in values.items()])
    native.genrule(
        name = name,
        srcs = [template, header],
        outs = [out],
        cmd = "sed %s $(location %s) > $@" % (edits, template),
        tags = TAGS,
    )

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
    linker_inputs = linker_inputs + ["discard_notes.ld"]
    flags = _FLAGS + ["-Wl,-rpath,$$ORIGIN/" + path for path in rpaths]
    if exports:
        linker_inputs = linker_inputs + [exports]
        flags.append("-Wl,--version-script=$(location {})".format(exports))
    cc_binary(
        name = name,
        srcs = srcs,
        linkopts = _for_cpu(lambda options: options) + linkopts + flags,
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
