"""`python_client.py STUB` prints a program that uses all that a release's stub offered.

Mypy then checks the names and types against the installed package's stub, and running
the program checks the default values against the package itself.
"""

import ast
import copy
import sys
from collections.abc import Iterator
from pathlib import Path


def use_function(function: ast.FunctionDef, owner: str | None) -> Iterator[str]:
    released = copy.deepcopy(function)
    released.name = f"released_{owner or 'module'}_{function.name}"
    released.decorator_list = []
    released.body = ast.parse("raise NotImplementedError").body
    current = f"{owner}.{function.name}" if owner else function.name

    positional = released.args.posonlyargs or released.args.args
    if owner and function.name == "__new__":
        del positional[0]
        current = owner
    elif owner and positional and positional[0].arg == "self":
        del positional[0]
        released.args.posonlyargs.insert(0, ast.arg("self", ast.Name(owner)))
    if any(ast.unparse(name) == "property" for name in function.decorator_list):
        released.body = ast.parse(f"return self.{function.name}").body
        yield ast.unparse(released)
        return

    yield ast.unparse(released)
    # The first assignment gives the variable its type, which the second has to fit.
    yield f"as_{released.name} = {released.name}"
    yield f"as_{released.name} = {current}"
    if released.args.defaults or any(released.args.kw_defaults):
        yield f"keeps_defaults({released.name}, {current})"


def use_class(released: ast.ClassDef) -> Iterator[str]:
    owner = released.name
    for base in map(ast.unparse, released.bases):
        yield f"assert issubclass({owner}, {base}), '{owner} was a {base}'"
    for member in released.body:
        match member:
            case ast.FunctionDef():
                yield from use_function(member, owner)
            case ast.AnnAssign(target=ast.Name(id=name)) if name != "__hash__":
                kind = ast.unparse(member.annotation)
                yield f"def swap_{owner}_{name}(self: {owner}, new: {kind}) -> {kind}:"
                yield f"    old, self.{name} = self.{name}, new"
                yield "    return old"


PRELUDE = """\
from __future__ import annotations
from inspect import signature
from typing import Any
from morris_engine import *

def keeps_defaults(released: Any, current: Any) -> None:
    now = signature(current).parameters
    for name, was in signature(released).parameters.items():
        if was.default is not was.empty:
            assert now[name].default == was.default, f"{current} had {was}"
"""


def use_module(stub: ast.Module) -> Iterator[str]:
    yield PRELUDE
    for statement in stub.body:
        match statement:
            case ast.ClassDef():
                yield from use_class(statement)
            case ast.FunctionDef():
                yield from use_function(statement, None)
            case ast.Assign(targets=[ast.Name(id="__all__")], value=names):
                yield f"exported = [{', '.join(ast.literal_eval(names))}]"
            case ast.AnnAssign(target=ast.Name(id=name), value=None):
                yield f"released{name}: {ast.unparse(statement.annotation)} = {name}"
            case _:
                yield ast.unparse(statement)


if __name__ == "__main__":
    print("\n".join(use_module(ast.parse(Path(sys.argv[1]).read_text()))))
