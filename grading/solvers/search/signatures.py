"""The calls that a function's signature suggests, the likeliest first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from inspect import Parameter, isclass, isfunction
from itertools import product
from typing import Any, NamedTuple

from ....solve.usercode.parameters import (
    accepts,
    parameter_names,
    required_parameters,
    signature_of,
)
from ..loading import Function, Loaded
from .roles import DATA, FOR_GRAPHS, FOR_GRIDS, role_of

_OPTIONAL_ROLES = ("graph", "grid", "start", "goal", "goals", "h")
_CELL_FORMS = ("{}", "{}[::-1]", "list({})")
# What a graph's method may be called, and how it is then called, by its number of arguments.
_ADD_VERTEX = {1: "(v) for v in vertices", 2: "(v, h[v]) for v in vertices"}
_ADD_EDGE = {2: "(v, w) for v in neighbours for w in neighbours[v]", 3: "(*edge) for edge in edges"}
_ADDERS = {r"add_?(node|vertex)|(add|set)_?heur.*": _ADD_VERTEX, r"add_?(edge|arc)": _ADD_EDGE}


class _Slot(NamedTuple):
    """A parameter to fill. One that has a default, or takes only that, is filled by keyword."""

    role: str | None
    keyword: str


def problem_call(search: Loaded, style: str | None) -> str:
    """The call of a function that takes a problem in this style, or "0" if it cannot."""
    parameters = signature_of(search.function).parameters
    required = required_parameters(search.function)
    arguments = ["problem"]
    # In CS188 the heuristic is apart from the problem, and is an optional second argument.
    wants_h = len(required) == 2 and role_of(required[1].name) == "h"
    if wants_h or (style == "cs188" and accepts(search.function, 2)):
        arguments.append("estimate")
    if not accepts(search.function, len(arguments)):
        return "0"
    # The cases have cycles. A choice made with functools.partial shows as keyword-only.
    switch = parameters.get("graph_search")
    if switch and switch.kind == Parameter.POSITIONAL_OR_KEYWORD:
        arguments.append("graph_search=True")
    return f"{search.name}({_joined(arguments)})"


def calls_by_names(search: Loaded, on_grid: bool) -> Iterator[str]:
    """Calls that give each parameter what its name asks for. A method gets a new object."""
    owner_name, _, method = search.name.rpartition(".")
    owner: Any = vars(search.module).get(owner_name)
    own = _slots(search.function, on_grid)
    is_method = isclass(owner) and parameter_names(search.function)[0] == "self"
    slots = _slots(owner, on_grid) + own[1:] if is_method else own
    split = len(slots) - len(own) + 1
    table = FOR_GRIDS if on_grid else FOR_GRAPHS
    for roles in _roles(slots):
        for arguments in _arguments(slots, roles, table, on_grid):
            if not is_method:
                yield f"{search.name}({_joined(arguments)})"
                continue
            made = f"{owner_name}({_joined(arguments[:split])})"
            call = f"{method}({_joined(arguments[split:])})"
            if not (on_grid or set(roles) & set(DATA)):
                yield from (f"{filled}; g.{call}" for filled in _filled(owner, made))
            yield f"{made}.{call}"
        if "graph" in roles and not (on_grid or is_method):
            choices = _arguments(slots, roles, table | {"graph": ("g",)})
            for filled, arguments in product(_graph_objects(search), choices):
                yield f"{filled}; {search.name}({_joined(arguments)})"


def takes_a_grid(search: Loaded) -> bool:
    """Whether a parameter, of the function or of its class, is named as a grid is."""
    owner = search.names().get(search.name.rpartition(".")[0])
    names = parameter_names(search.function) + (parameter_names(owner) if isclass(owner) else [])
    return "grid" in map(role_of, names)


def _slots(function: Function, on_grid: bool = False) -> list[_Slot]:
    """The parameters that must be filled, and those that plainly should be."""
    required = [parameter.name for parameter in required_parameters(function)]
    slots = []
    for name, parameter in signature_of(function).parameters.items():
        role = role_of(name)
        if name in required:
            slots.append(
                _Slot(role, f"{name}=" if parameter.kind == Parameter.KEYWORD_ONLY else "")
            )
        elif (
            type(parameter.default) is int
            and parameter.default > 2
            and role not in ("start", "goal")
        ):
            slots.append(_Slot("number", f"{name}="))
        elif role in _OPTIONAL_ROLES and not (on_grid and role == "h"):  # There, its own is tested.
            slots.append(_Slot(role, f"{name}="))
    return slots


def _roles(slots: Sequence[_Slot]) -> Iterator[list[str]]:
    """A role for each slot. Names that say nothing get the missing roles, in the usual orders."""
    known = [slot.role for slot in slots]
    data = [] if set(known) & set(DATA) else ["graph"]
    ends = [role for role in ("start", "goal") if role not in known]
    h = [] if "h" in known else ["h"]
    usual = (data + ends + h, ends + data + h, data + h + ends, ends + h, ["size", *ends, *h])
    for order in dict.fromkeys(tuple(order[: known.count(None)]) for order in usual):
        if len(order) == known.count(None):
            unused = iter(order)
            yield [role or next(unused) for role in known]


def _arguments(
    slots: Sequence[_Slot],
    roles: Sequence[str],
    table: Mapping[str, Sequence[str]],
    on_grid: bool = False,
) -> Iterator[list[str]]:
    """Each choice of an argument for every slot. On a grid, start and goal have the same form."""
    for form in _CELL_FORMS if on_grid else ["{}"]:
        for values in product(*(table.get(role, ()) for role in roles)):
            yield [
                value
                and slot.keyword + (form.format(value) if value in ("start", "goal") else value)
                for slot, value in zip(slots, values, strict=True)
            ]


def _joined(arguments: list[str]) -> str:
    """A call's arguments. An empty one is left to its default."""
    return ", ".join(filter(None, arguments))


def _graph_objects(search: Loaded) -> Iterator[str]:
    """Statements that make the case's graph, as g, in one of the file's own classes."""
    for name, owner in vars(search.module).items():
        if isclass(owner) and owner.__module__ == search.module.__name__:
            slots = _slots(owner)
            roles = [slot.role or "size" for slot in slots]
            for arguments in _arguments(slots, roles, FOR_GRAPHS):
                made = f"{name}({_joined(arguments)})"
                yield from [f"g = {made}"] if "graph" in roles else _filled(owner, made)


def _filled(owner: type, made: str) -> Iterator[str]:
    """Statements that make an empty graph, and fill it by its methods or by an attribute."""
    statements = [f"g = {made}"]
    for (pattern, loops), name in product(_ADDERS.items(), dir(owner)):
        if re.fullmatch(pattern, name.lower()) and isfunction(method := getattr(owner, name)):
            has_number = {"cost", "h"} & set(map(role_of, parameter_names(method)))
            count = max(loops) if has_number else len(required_parameters(method)) - 1
            if count in loops:
                statements.append(f"[g.{name}{loops[count]}]")
                if loops is _ADD_EDGE:
                    yield "; ".join(statements)
    stored = owner.__init__.__code__.co_names if isfunction(owner.__init__) else ()  # type: ignore[misc]
    for name, graph in product(stored, FOR_GRAPHS["graph"]):
        if role_of(name) == "graph":
            yield f"g = {made}; g.{name} = {graph}"
