"""Find the graph, the grid or the heuristic that a search reads from its own file."""

import dis
import re
from collections.abc import Collection, Iterator, Mapping
from inspect import getattr_static, isclass, isfunction, ismodule, unwrap
from itertools import product
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any

from ..loading import Loaded
from .call import Call
from .roles import DATA, FOR_TILES, UNKNOWN, Filling

_SCALARS = ("start", "goal", "size", "rows", "columns")
_NUMBERS = ("size", "rows", "columns", "number")


def own_inputs(call: Call, search: Loaded, filling: Filling) -> dict[str, str]:
    """The role of each global, or method, that the call may read and that is not set.

    On a grid or tiles, a search's own heuristic is a part of what is tested, as is a puzzle's size.
    """
    theirs, module = search.names(), search.module.__name__
    roles = filling.optional if filling is FOR_TILES else filling.values
    found: dict[str, str] = {}
    waiting: list[CodeType] = []
    followed = {name for name, _ in call.assignments()}
    owners: list[Any] = []  # The classes and modules whose attributes it may read.
    assigned: set[str] = set()  # A number that the search itself sets, as a count, is no input.
    attributes = {"__init__", "__call__", *re.findall(r"\.(\w+)", call.expression)}

    def follow(name: str, value: Any) -> None:
        """Note an input, or go on into the code of one of the file's functions or classes."""
        if name in followed:
            return
        followed.add(name)
        named = filling.role_of(name.rpartition(".")[2])
        value = unwrap(value) if callable(value) else value
        if ismodule(value) and name == value.__name__ and Path(f"{name}.py").exists():
            owners.append(value)  # A file of settings, beside the search's own.
        elif getattr(value, "__module__", None) != module:
            if (role := _role_of_value(named, value)) in roles:
                found[name] = role
        elif not isfunction(value):
            owners.append(value if isclass(value) else type(value))
        elif named == "h" and "h" in filling.optional:
            found[name] = "h"
        else:
            waiting.append(value.__code__)

    names = sorted(call.their_names())
    while True:
        for name in names:
            if name in theirs or name in search.undefined:
                follow(name, theirs.get(name))
        for owner, name in product(owners, sorted(attributes)):
            if (value := getattr_static(owner, name, None)) is not None:
                follow(f"{owner.__name__}.{name}", value)
        if not waiting:
            return {
                name: role
                for name, role in found.items()
                if role not in _NUMBERS or name.rpartition(".")[2] not in assigned
            }
        steps = [*_instructions(waiting.pop())]
        names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
        assigned |= {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_ATTR")}
        attributes |= {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the code, and of the functions and comprehensions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _role_of_value(role: str, value: Any) -> str:
    """What a global holds, by its name's role and its shape. None is one that input would set."""
    if role in _SCALARS:
        return role if isinstance(value, str | int | tuple | list | None) else UNKNOWN
    if type(value) is int:
        return "number" if value > 2 else UNKNOWN
    if isinstance(value, Mapping) and value:
        key, entry = next(iter(value.items()))
        is_vertex = isinstance(key, int) or len(str(key)) == 1 or str(key).istitle()
        if isinstance(entry, Real):
            is_h = role == "h" or (role == UNKNOWN and is_vertex)
            return "cost" if isinstance(key, tuple) else "h" if is_h else UNKNOWN
        if role in ("places", "cost", "h"):
            return role
        return "graph" if isinstance(entry, Collection) and role in (*DATA, UNKNOWN) else UNKNOWN
    is_table = isinstance(value, list | tuple | Mapping | None) or hasattr(value, "shape")
    return role if is_table and role in ("graph", "grid", "cost", "h") else UNKNOWN
