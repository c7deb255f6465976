"""Prints docs/operators.md: ./bazelw run //c_api/python -- tools/docs/operators.py"""

from __future__ import annotations

import collections
import json

import onnx
from onnxruntime.capi import onnxruntime_pybind11_state

from tensorc import _native

OLDEST_OPSET = 7
HEAD = """# Operators

`tools/docs/operators.py` writes this page. Each operator has the meaning of the file's opset; the
numbers are the opsets from which the standard defines it anew.
[models.md](models.md#what-is-refused) lists the types and the attributes that are refused.
"""


def unsupported(names: list[str]) -> set[str]:
    nodes = [
        onnx.helper.make_node(name.rpartition(".")[2], [], [name], domain=name.rpartition(".")[0])
        for name in names
    ]
    model = onnx.helper.make_model(onnx.helper.make_graph(nodes, "all", [], []))
    facts = json.loads(_native.load_model_bytes(model.SerializeToString()).describe())
    return set(facts["unsupported"])


def listed(names: list[str]) -> str:
    return " ".join(f"`{name}`" for name in sorted(names))


def page() -> str:
    versions = collections.defaultdict(set)
    for schema in onnx.defs.get_all_schemas_with_history():
        if not schema.domain:
            versions[schema.name].add(max(schema.since_version, OLDEST_OPSET))
    others = {
        f"{schema.domain}.{schema.name}".lstrip(".")
        for schema in [
            *onnxruntime_pybind11_state.get_all_operator_schema(),
            *onnx.defs.get_all_schemas(),
        ]
    } - set(versions)
    missing = unsupported([*versions, *others])
    by_versions = collections.defaultdict(list)
    for name in set(versions) - missing:
        by_versions[tuple(sorted(versions[name]))].append(name)
    rows = sorted(
        f"| {listed(names)} | {', '.join(map(str, opsets))} |"
        for opsets, names in by_versions.items()
    )
    return "\n".join(
        [
            HEAD,
            "| operators | opsets |\n|---|---|",
            *rows,
            f"\n## Of other domains\n\n{listed(list(others - missing))}",
            f"\n## Left out of the default domain\n\n{listed(list(missing & set(versions)))}\n",
        ]
    )


if __name__ == "__main__":
    print(page(), end="")
