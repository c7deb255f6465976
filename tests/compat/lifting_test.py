"""Each released version of lift_blocks still makes the loops and blocks that traces go on from.

lifting_N.json holds what version N made of each program in lifting_programs.txt in the release that
brought it. That release wrote the file, by `python lifting_test.py N`.
"""

from __future__ import annotations

import ast
import json
import pathlib
import re
import sys

import pytest

import tensorc as tc

HERE = pathlib.Path(__file__).parent
HEAD, *PARTS = re.split(r"^# (\w+)\n", (HERE / "lifting_programs.txt").read_text(), flags=re.M)
PROGRAMS = {name: HEAD + body for name, body in zip(PARTS[::2], PARTS[1::2], strict=True)}


def outline(stmts: list[ast.stmt]) -> str:
    """What later steps can name or count on, whichever way values come to be typed and printed."""
    return " ".join(filter(None, map(outline_of_one, stmts)))


def outline_of_one(stmt: ast.stmt) -> str:
    if isinstance(stmt, ast.For):
        bounds = [arg.value if isinstance(arg, ast.Constant) else "?" for arg in stmt.iter.args]
        names = ast.unparse(stmt.target).strip("()")
        return f"for {names} in {', '.join(map(str, bounds))} {{{outline(stmt.body)}}}"
    if isinstance(stmt, ast.With):
        return f"{ast.unparse(stmt.items[0])[2:]} {{{outline(stmt.body)}}}"
    if isinstance(stmt, ast.If | ast.While):
        otherwise = f" else {{{outline(stmt.orelse)}}}" if stmt.orelse else ""
        return f"{type(stmt).__name__.lower()} {{{outline(stmt.body)}}}{otherwise}"
    text = ast.unparse(stmt)
    if axes := re.search(r"T\.axis\.(?:remap\('(\w+)|(\w))", text):
        return " ".join((axes[1] or axes[2]).upper())
    if " = T.alloc_buffer(" in text:
        return f"alloc {text.split()[0]}/{len(stmt.value.args[0].elts)}"
    if isinstance(stmt, ast.Assign) and isinstance(stmt.targets[0], ast.Subscript):
        target, *reads = re.findall(r"(\w+)\[", text)
        return f"{target}<-{','.join(dict.fromkeys(reads))}"
    return "where" if text.startswith("T.where") else ""


def lifted(script: str, version: int, expands: bool) -> str:
    sch = tc.Schedule(script)
    try:
        # Release 1 wrote no version into its traces.
        blocks = sch.lift_blocks(expands, *[version][: version - 1])
    except tc.ScheduleError:
        return "refused"
    function = next(n for n in ast.parse(sch.mod.script()).body if isinstance(n, ast.FunctionDef))
    return f"{', '.join(sch.get(block).name for block in blocks)}: {outline(function.body)}"


def results(version: int) -> dict[str, list[str]]:
    return {
        name: [lifted(script, version, expands) for expands in (True, False)]
        for name, script in PROGRAMS.items()
    }


@pytest.mark.parametrize("version", [1, 2])
def test_a_version_does_what_it_did_when_released(version: int) -> None:
    assert results(version) == json.loads((HERE / f"lifting_{version}.json").read_text())


def test_a_version_from_a_later_release_is_refused() -> None:
    with pytest.raises(tc.ScheduleError, match="versions 1 to"):
        tc.Schedule(PROGRAMS["matmul"]).replay("sch.lift_blocks(version=1000)")


if __name__ == "__main__":
    print(json.dumps(results(int(sys.argv[1])), indent=1))
