"""Turns a Python function, with all that it takes from the scopes around it, into one script.

Python evaluates each largest expression that uses only such outer names, and the parser is told
its value by its place in the text. Functions among the values have their source appended.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import math
import re
import textwrap
from collections import ChainMap
from collections.abc import Iterator, Mapping
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from ._errors import Error, ErrorCode
from ._program import Program, as_literal, parse_literals

# The parser looks inside these.
_CONTAINERS = (ast.Tuple, ast.List, ast.Dict, ast.Starred, ast.Slice, ast.Lambda)


class Namespace:
    """The base of `T`. What Python computes with its members means nothing, so uses count."""

    uses = 0


class TypedConstant:
    """Such as `T.int64(4)`, made outside a kernel."""

    spelling: str


def _scope_of(function: FunctionType, caller: FrameType | None) -> Mapping[str, Any]:
    """A name that only annotations use is in no closure, so this searches frames too."""
    closure = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        try:
            closure[name] = cell.cell_contents
        except ValueError:  # Not assigned yet.
            continue
    scopes, outer_names = [closure], function.__qualname__.split(".")[:-1]
    while caller is not None:
        if caller.f_globals is function.__globals__ and caller.f_code.co_name in outer_names:
            scopes.append(caller.f_locals)
        caller = caller.f_back
    return ChainMap(*scopes, function.__globals__)


def _names(node: ast.AST, *, stored: bool) -> set[str]:
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store) == stored:
            found.add(part.id)
        elif stored and isinstance(part, ast.arg):
            found.add(part.arg)
        elif stored and isinstance(part, ast.FunctionDef) and part is not node:
            found.add(part.name)
    return found


def _lambda_source(function: FunctionType) -> str:
    text, code = "".join(inspect.findsource(function)[0]), function.__code__
    # Several may share a line. From 3.11 on, Python knows the columns of each one's instructions.
    spans = [span for span in getattr(code, "co_positions", list)() if span[2] != span[3]]
    matches = [
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Lambda)
        and node.lineno == code.co_firstlineno
        and [arg.arg for arg in node.args.args] == list(code.co_varnames[: code.co_argcount])
        and (
            not spans
            or (node.body.end_lineno, node.body.end_col_offset) in {s[1::2] for s in spans}
        )
    ]
    if len(matches) != 1:
        raise OSError
    return f"def _({ast.unparse(matches[0].args)}): return {ast.unparse(matches[0].body)}\n"


def _source(function: FunctionType) -> tuple[list[str], int]:
    try:
        if function.__name__ != "<lambda>":
            return inspect.getsourcelines(function)
        return [_lambda_source(function)], function.__code__.co_firstlineno
    except OSError:
        message = f"Python has no source for '{function.__name__}'; give its text to tensorc.parse"
        if function.__name__ == "<lambda>":
            message = "the source of a lambda cannot be found; put it on a line of its own"
        raise Error(message, ErrorCode.PROGRAM) from None


def _indent_of(line: str) -> str:
    return line.removesuffix(line.lstrip())


class _Script:
    """The kernel's text comes first, and its helpers follow with the same indentation."""

    def __init__(self, indent: str) -> None:
        self.text = ""
        self.literals: dict[str, str] = {}
        self._indent = indent
        self._helpers: dict[int, str] = {}
        self._waiting: list[tuple[str, FunctionType | Program]] = []

    def _spelling(self, value: object) -> str | None:
        if isinstance(value, FunctionType | Program):
            own = value.names[0] if isinstance(value, Program) else value.__name__
            own = own if own.isidentifier() else "helper"
            if id(value) not in self._helpers:
                # The raised dot keeps it apart from all the user's names.
                self._helpers[id(value)] = f"{own}\N{MIDDLE DOT}{len(self._helpers)}"
                self._waiting.append((self._helpers[id(value)], value))
            return self._helpers[id(value)]
        if isinstance(value, TypedConstant):
            return value.spelling
        name = getattr(value, "__name__", "")
        if callable(value) and isinstance(name, str):
            for prefix, module in (("math.", math), ("", builtins)):
                if value is getattr(module, name, None):
                    return prefix + name
            if isinstance(value, np.ufunc) or value is np.clip or value is np.where:
                return f"numpy.{name}"
        return as_literal(value, self._spelling)

    def _evaluated(self, node: ast.expr, scope: Mapping[str, Any]) -> str | None:
        values = {name: scope[name] for name in _names(node, stored=False) if name in scope}
        values = {k: v.item() if isinstance(v, np.generic) else v for k, v in values.items()}
        uses = Namespace.uses
        try:
            value = eval(compile(ast.Expression(node), "<closure>", "eval"), values)
        except Exception:  # The parser may do better, and otherwise says what is wrong.
            return None
        return self._spelling(value) if uses == Namespace.uses else None

    def _values(
        self, node: ast.AST, scope: Mapping[str, Any], own: set[str]
    ) -> Iterator[tuple[ast.expr, str]]:
        for child in ast.iter_child_nodes(node):
            if isinstance(node, ast.FunctionDef) and child in node.decorator_list:
                continue
            if isinstance(child, ast.expr) and not isinstance(child, _CONTAINERS):
                free = _names(child, stored=False) - _names(child, stored=True)
                is_outer = not free & own and any(name in scope for name in free)
                is_value = is_outer and not isinstance(node, ast.Expr)
                if is_value and (spelling := self._evaluated(child, scope)) is not None:
                    yield child, spelling
                    continue
            if not isinstance(child, ast.JoinedStr):
                yield from self._values(child, scope, own)

    def _defaults(self, tree: ast.AST, helper: FunctionType) -> Iterator[tuple[ast.expr, str]]:
        """These are the values of the time when the helper was defined."""
        assert isinstance(tree, ast.FunctionDef)
        nodes = [*tree.args.defaults, *filter(None, tree.args.kw_defaults)]
        values = [*(helper.__defaults__ or ()), *(helper.__kwdefaults__ or {}).values()]
        for node, value in zip(nodes, values):
            if (spelling := self._spelling(value)) is not None:
                yield node, spelling

    def add(self, text: str, scope: Mapping[str, Any], helper: FunctionType | None = None) -> None:
        lines = text.encode().splitlines(keepends=True)
        starts = [len(self.text.encode()) + sum(map(len, lines[:i])) for i in range(len(lines))]
        self.text += text
        tree = ast.parse(("if 1:\n" if self._indent else "\n") + text).body[0]
        tree = tree.body[0] if isinstance(tree, ast.If) else tree
        values = self._values(tree, scope, _names(tree, stored=True))
        for node, spelling in [*values, *(self._defaults(tree, helper) if helper else ())]:
            assert node.end_lineno is not None and node.end_col_offset is not None
            begin = starts[node.lineno - 2] + node.col_offset
            self.literals[f"{begin}:{starts[node.end_lineno - 2] + node.end_col_offset}"] = spelling
        # Signatures and f-strings go by plain names.
        for name in _names(tree, stored=False) & scope.keys():
            if isinstance(scope[name], Namespace) and name != "T":
                self.text += f"{self._indent}from tensorc.script import T as {name}\n"
            elif helper is None and not isinstance(scope[name], np.ndarray):
                self.literals |= {name: text} if (text := as_literal(scope[name]) or "") else {}

    def add_helpers(self) -> None:
        while self._waiting:
            name, helper = self._waiting.pop()
            if isinstance(helper, Program):
                body = helper.script().partition("@T.prim_func")[2]
                lines, scope = ["@T.inline\n@T.prim_func", body], {}
                self.text += f"# tensorc: line 1 of <{helper.names[0]}>\n"
            else:
                (lines, line), scope = _source(helper), dict(_scope_of(helper, None))
                self.text += f"# tensorc: line {line} of {helper.__code__.co_filename}\n"
            own = _indent_of(lines[0])
            text = "".join(line.removeprefix(own) for line in lines).rstrip() + "\n"
            text = re.sub(r"(?m)(?<=^def )\w+", name, text, count=1)
            function = None if isinstance(helper, Program) else helper
            self.add(textwrap.indent(text, self._indent), scope, function)


def parse_function(function: FunctionType, caller: FrameType) -> Program:
    lines, first_line = _source(function)
    indent = _indent_of(lines[0])
    if not lines[0].lstrip().startswith("@"):  # Called as T.prim_func(f).
        lines, first_line = [f"{indent}@T.prim_func\n", *lines], first_line - 1
    script = _Script(indent)
    script.add("".join(lines).rstrip() + "\n", _scope_of(function, caller))
    script.add_helpers()
    return parse_literals(script.text, script.literals, function.__code__.co_filename, first_line)
