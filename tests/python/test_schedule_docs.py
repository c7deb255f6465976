"""Runs the examples of docs/schedules.md, and compares each with the outline that follows it."""

import ast
import pathlib
import re

import numpy as np
import pytest

import tensorc as tc

ROOT = pathlib.Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "schedules.md").read_text()
EXAMPLE = re.compile(r"```python\n((?:(?!```).)*)```\n\n```text\n(.*?)```", re.DOTALL)


class Outline(ast.NodeTransformer):
    """Replaces each block by what it runs, with the values of its axes put in."""

    def __init__(self):
        self.axes = {}

    def visit_Name(self, node):
        return self.axes.get(node.id, node)

    def visit_Call(self, node):
        if ast.unparse(node.func) == "T.float32":
            return node.args[0]
        if re.fullmatch(r"T\.Cast\('float32', A\[.*\] \* T\.float32\(2\.0\)\)", ast.unparse(node)):
            return self.visit(node.args[1])
        if ast.unparse(node.func) == "T.alloc_buffer":
            del node.args[1:]
        return self.generic_visit(node)

    def visit_With(self, node):
        outer, guards, starts, body = dict(self.axes), [], [], []
        for stmt in node.body:
            call = getattr(stmt, "value", None)
            name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
            if name == "T.axis.remap":
                kinds, values = call.args[0].value, call.args[1].elts
            elif name.startswith("T.axis."):
                kinds, values = name[len("T.axis.")].upper(), call.args[1:2]
            if name.startswith("T.axis."):
                targets = getattr(stmt.targets[0], "elts", stmt.targets)
                for target, kind, value in zip(targets, kinds, values, strict=True):
                    self.axes[target.id] = value = self.visit(value)
                    starts += [f"{ast.unparse(value)} == 0"] * (kind == "R")
            elif name == "T.where":
                guards.append(self.visit(call.args[0]))
            elif isinstance(stmt, ast.With) and ast.unparse(stmt.items[0]) == "T.init()":
                test = ast.parse(" and ".join(starts) or "True", mode="eval").body
                body.append(ast.If(test, self.flatten(stmt.body), []))
            elif name not in ("T.reads", "T.writes", "T.block_attr"):
                body += self.flatten([stmt])
        self.axes = outer
        return [ast.If(guards[0], body, [])] if guards else body

    def flatten(self, stmts):
        return self.generic_visit(ast.Module(stmts, [])).body


def outline(program):
    function = next(n for n in ast.parse(program.script()).body if isinstance(n, ast.FunctionDef))
    declares = re.compile(r".* = T\.(match_buffer\(|int64\(\))")
    body = [stmt for stmt in function.body if not declares.match(ast.unparse(stmt))]
    return ast.unparse(ast.Module(Outline().flatten(body), [])) + "\n"


def run(steps):
    scope = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1] + steps, scope)
    return scope["sch"]


@pytest.mark.parametrize(("steps", "after"), EXAMPLE.findall(MANUAL))
def test_an_example_gives_its_outline(steps, after):
    assert outline(run(steps).mod) == after


def test_the_manual_has_every_primitive():
    public = [name for name in vars(tc.Schedule) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"sch\.{name}\b", MANUAL)] == []


def test_each_step_of_the_matmul_example_is_right():
    example = {}
    exec((ROOT / "examples" / "schedule_matmul.py").read_text(), example)
    rng = np.random.default_rng(1)
    a, b = rng.random((37, 300), "float32"), rng.random((300, 45), "float32")
    names = []
    for name, sch in example["steps"](37, 45, 300):
        c = np.empty((37, 45), "float32")
        tc.build(sch)(a, b, c)
        np.testing.assert_allclose(c, a @ b, rtol=1e-4)
        names.append(name)
    assert all(f"| {name} |" in MANUAL for name in names)
