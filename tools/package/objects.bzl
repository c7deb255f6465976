"""Gathers compiled objects, so that a release links them anew and compiles nothing twice."""

_ObjectsInfo = provider("The objects of a target and of all that it uses.", fields = ["files"])
_EDGES = ["deps", "implementation_deps"]

def _gather_impl(target, ctx):
    used = [dep for edge in _EDGES for dep in getattr(ctx.rule.attr, edge, [])]
    parts = [dep[_ObjectsInfo].files for dep in used]
    if OutputGroupInfo in target and "compilation_outputs" in target[OutputGroupInfo]:
        parts.append(target[OutputGroupInfo].compilation_outputs)
    return [_ObjectsInfo(files = depset(transitive = parts))]

_gather = aspect(implementation = _gather_impl, attr_aspects = _EDGES)

def _objects_impl(ctx):
    excluded = {file: True for dep in ctx.attr.but for file in dep[_ObjectsInfo].files.to_list()}
    files = [file for file in ctx.attr.of[_ObjectsInfo].files.to_list() if file not in excluded]
    return [DefaultInfo(files = depset(files))]

objects = rule(
    implementation = _objects_impl,
    attrs = {
        "but": attr.label_list(aspects = [_gather], doc = "Targets whose objects are left out."),
        "of": attr.label(aspects = [_gather], mandatory = True),
    },
)
