"""Writes a script's loops in C, statement for statement."""

from __future__ import annotations

import ast

PRELUDE = """#include <stdint.h>
typedef float float32_t;
typedef double float64_t;
#define min(a, b) ({ __auto_type a_ = (a); __auto_type b_ = (b); a_ < b_ ? a_ : b_; })
#define max(a, b) ({ __auto_type c_ = (a); __auto_type d_ = (b); c_ > d_ ? c_ : d_; })
"""
SYMBOLS = {
    "Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "Mod": "%", "LShift": "<<", "RShift": ">>",
    "BitAnd": "&", "BitXor": "^", "And": "&&", "Or": "||", "Lt": "<", "Gt": ">", "Eq": "==",
}  # fmt: skip


def _symbol(operator: ast.AST) -> str:
    return SYMBOLS[type(operator).__name__]


def _items(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _expr(node: ast.expr) -> str:
    match node:
        case ast.Constant(float(value)):
            return f"{value}f"
        case ast.BinOp(left, op, right):
            return f"({_expr(left)} {_symbol(op)} {_expr(right)})"
        case ast.BoolOp(op, values):
            return f"({_symbol(op).join(map(_expr, values))})"
        case ast.Compare(left, ops, rights):
            links = zip([left, *rights], ops, rights)
            return f"({'&&'.join(f'{_expr(a)} {_symbol(op)} {_expr(b)}' for a, op, b in links)})"
        case ast.UnaryOp(ast.USub(), operand):
            return f"(-{_expr(operand)})"
        case ast.IfExp(test, body, other):
            return f"({_expr(test)} ? {_expr(body)} : {_expr(other)})"
        case ast.Subscript(ast.Name(name), index):
            return name + "".join(f"[{_expr(item)}]" for item in _items(index))
        case ast.Call(ast.Name(name), args):
            callee = f"({name})" if name in ("int", "float") else name
            return f"({callee}({', '.join(map(_expr, args))}))"
    return ast.unparse(node)


def array_of(call: ast.expr | None) -> tuple[str, list[str]]:
    """The type and the extents in `T.Buffer(...)` or `T.alloc_buffer(...)`."""
    assert isinstance(call, ast.Call)
    dtype = ast.literal_eval(call.args[1]) if call.args[1:] else "float32"
    return dtype, [ast.unparse(extent) for extent in _items(call.args[0])]


def _pointer(name: str, call: ast.expr | None) -> str:
    dtype, shape = array_of(call)
    return f"{dtype}_t (*restrict {name})" + "".join(f"[{extent}]" for extent in shape[1:])


def _heads(target: ast.expr, call: ast.Call) -> str:
    args = [_expr(arg) for arg in call.args]
    ranges = [args] if isinstance(call.func, ast.Name) else [[extent] for extent in args]
    text = ""
    for name, bounds in zip(map(_expr, _items(target)), ranges):
        begin, end, step = [*(bounds if bounds[1:] else ["0", *bounds]), "1"][:3]
        test = ">" if "-" in step else "<"
        text += f"for (int {name} = {begin}, {name}_end = {end}; {name} {test} {name}_end; "
        text += f"{name} += {step}) "
    return text


def _block(body: list[ast.stmt], outer: frozenset[str]) -> str:
    known, lines = set(outer), []
    for node in body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr="alloc_buffer")) as call):
                # Made once, as tensorc keeps its workspace between calls.
                lines += [f"static _Alignas(64) char {name}_memory[1 << 26];"]
                lines += [f"{_pointer(name, call)} = (void*){name}_memory;"]
            case ast.Assign([targets], values):
                names = [f"value_{node.lineno}_{i}" for i in range(len(_items(values)))]
                lines += [f"__auto_type {n} = {_expr(v)};" for n, v in zip(names, _items(values))]
                for target, value in zip(_items(targets), names):
                    is_new = isinstance(target, ast.Name) and target.id not in known
                    lines += [f"{'__auto_type ' * is_new}{_expr(target)} = {value};"]
                    known.add(_expr(target))
            case ast.AugAssign(place, op, term):
                lines += [f"{_expr(place)} {_symbol(op)}= {_expr(term)};"]
            case ast.For(counters, ast.Call() as call, inner):
                lines += [_heads(counters, call) + _block(inner, frozenset(known))]
            case ast.While(test, inner):
                lines += [f"while ({_expr(test)}) {_block(inner, frozenset(known))}"]
            case ast.If(test, inner, other):
                sides = [_block(side, frozenset(known)) for side in (inner, other)]
                lines += [f"if ({_expr(test)}) {sides[0]} else {sides[1]}"]
            case _:
                lines += [f"{ast.unparse(node)};"]
    return "{\n" + "\n".join(lines) + "\n}"


def to_c(function: ast.FunctionDef, sizes: dict[str, int], *, symbolic: bool) -> str:
    """A function `kernel`, which takes the sizes and then the arrays."""
    macros = "" if symbolic else "".join(f"#define {n} {size}\n" for n, size in sizes.items())
    params = [f"long {name if symbolic else f'unused_{name}'}" for name in sizes]
    params += [_pointer(arg.arg, arg.annotation) for arg in function.args.args]
    return f"{PRELUDE}{macros}void kernel({', '.join(params)}) {_block(function.body, frozenset())}"
