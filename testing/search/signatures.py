"""The calls that a function's signature suggests, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from inspect import Parameter, isclass, isfunction
from itertools import product
from types import ModuleType
from typing import Any, NamedTuple

from ..functions import Function, Loaded, accepts, parameters
from .roles import DATA, FOR_GRAPHS, FOR_GRIDS, role_of

_OPTIONAL_ROLES = ("graph", "grid", "start", "goal", "goals", "h")
_MOST_TEXTS = 3
_BUILT = "g"  # The name, in a call, of an object that is filled edge by edge.
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class _Slot(NamedTuple):
    """A parameter to fill. One that has a default, or takes only that, is filled by keyword."""

    name: str
    role: str | None
    keyword: str = ""


def problem_call(name: str, function: Function, style: str | None) -> str | None:
    """The call of a function that takes a problem, or None if its signature cannot."""
    listed = [*parameters(function).values()]
    arguments = ["problem"]
    if len(listed) > 1 and listed[1].kind <= Parameter.POSITIONAL_OR_KEYWORD:
        # In CS188 the heuristic is apart from the problem, and is the second argument.
        is_needed = role_of(listed[1].name) == "h" and listed[1].default is Parameter.empty
        arguments += ["estimate"] * (style == "cs188" or is_needed)
    if not accepts(function, *arguments):
        return None
    # The cases have cycles. A choice made with functools.partial shows as keyword-only.
    switch = parameters(function).get("graph_search")
    if style == "simpleai" and switch and switch.kind == Parameter.POSITIONAL_OR_KEYWORD:
        arguments.append("graph_search=True")
    return f"{name}({', '.join(arguments)})"


def own_calls(search: Loaded, on_grid: bool) -> Iterator[str]:
    """Calls that give each parameter what its name asks for. A method gets a new object."""
    name, function, module = search.name, search.function, search.source.module
    owner_name, _, method = name.rpartition(".")
    owner: Any = vars(module).get(owner_name)
    is_method = isclass(owner) and next(iter(parameters(function)), None) == "self"
    first = _slots(owner) if is_method else []
    slots = [*first, *_slots(function)[is_method:]]
    forms, grids = [*_state_forms(module, on_grid)], [*_lettered(search.source.compared)]
    for roles in _roles(slots, on_grid):
        for values in _values(roles, on_grid, forms, grids):
            listed = _arguments(slots[len(first) :], values[len(first) :])
            made = f"{owner_name}({_arguments(first, values[: len(first)])})"
            if not is_method:
                yield f"{name}({listed})"
            elif on_grid or set(roles) & set(DATA):
                yield f"{made}.{method}({listed})"
            else:
                yield from (
                    f"{built}; {_BUILT}.{method}({listed})" for built in _filled(owner, made)
                )
                yield f"{made}.{method}({listed})"
        if not on_grid and not is_method and "graph" in roles:
            choices = _values(roles, on_grid, graph=_BUILT)
            for built, values in product(_graph_objects(module), choices):
                yield f"{built}; {name}({_arguments(slots, values)})"


def takes_a_grid(search: Loaded) -> bool:
    """Whether a parameter, of the function or of its class, is named as a grid is."""
    owner = search.names().get(search.name.rpartition(".")[0])
    slots = _slots(search.function) + (_slots(owner) if isclass(owner) else [])
    return any(slot.role == "grid" for slot in slots)


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is Parameter.empty and parameter.kind not in _VARIADIC


def _slots(function: Function) -> list[_Slot]:
    """The parameters that must be filled, and those that plainly should be."""
    slots = []
    for name, parameter in parameters(function).items():
        is_named = parameter.kind == Parameter.KEYWORD_ONLY or not _is_required(parameter)
        role = role_of(name)
        if _is_required(parameter) or (role in _OPTIONAL_ROLES and parameter.kind not in _VARIADIC):
            slots.append(_Slot(name, role, f"{name}=" * is_named))
    return slots


def _roles(slots: Sequence[_Slot], on_grid: bool) -> Iterator[list[str]]:
    """A role for each slot. Names that say nothing get the missing roles, in the usual order."""
    known = [slot.role for slot in slots]
    others = [slot.role for slot in slots if slot.name != "g"]
    if set(others) & set(DATA):  # Then g is no graph.
        known = [None if slot.name == "g" else slot.role for slot in slots]
    if on_grid:  # Its own heuristic is a part of what is tested.
        known = [
            "default" if s.keyword and r == "h" else r for s, r in zip(slots, known, strict=True)
        ]
    missing = [role for role in ("start", "goal", "h") if role not in known]
    data = [] if set(known) & set(DATA) else ["graph"]
    halves = ["start", "start", "goal", "goal"] * (on_grid and known.count(None) >= 4)
    ends, h = [role for role in missing if role != "h"], ["h"] * ("h" in missing)
    usual = [data + ends + h, ends + data + h, data + h + ends, missing, ["size", *missing]]
    orders = [data + halves] if halves else usual
    for order in dict.fromkeys(tuple(order[: known.count(None)]) for order in orders):
        if len(order) == known.count(None):
            unused = iter(order)
            yield [role or next(unused) for role in known]


def _state_forms(module: ModuleType, on_grid: bool) -> Iterator[str]:
    """How a start or a goal may be wanted: as it is, or as a node of one of the file's classes."""
    yield from ("{}", "{}[::-1]", "list({})") if on_grid else ("{}",)
    for name, owner in _own_classes(module) if on_grid else ():
        yield from {1: [name + "({})"], 2: [name + "(*{})"]}.get(len(_slots(owner)), ())


def _lettered(texts: Sequence[str]) -> Iterator[str]:
    """Grids with one of the texts that the file compares with for a wall, or for a free cell."""
    for text, ours in product([text for text in texts if text not in "#."][:_MOST_TEXTS], "#."):
        yield f"[[cell.replace({ours!r}, {text!r}) for cell in row] for row in letters]"


def _values(
    roles: Sequence[str],
    on_grid: bool,
    forms: Sequence[str] = ("{}",),
    grids: Sequence[str] = (),
    graph: str = "",
) -> Iterator[Sequence[str]]:
    """Each choice of an expression for every role. Two parameters for one cell get its halves."""
    table = (FOR_GRIDS if on_grid else FOR_GRAPHS) | {"default": ("",)}
    table |= {"graph": (graph,)} if graph else {}
    table |= dict.fromkeys(("grid", "graph"), (*table["grid"], *grids)) if on_grid else {}
    for form in forms:
        options: list[Sequence[str]] = []
        for at, role in enumerate(roles):
            if role not in ("start", "goal"):
                options.append(table.get(role, ()))
            elif roles.count(role) == 2 and on_grid:
                options.append([f"{form.format(role)}[{roles[:at].count(role)}]"])
            else:
                options.append([form.format(role)] + ["[goal]"] * (role == "goal" and not on_grid))
        yield from product(*options)


def _arguments(slots: Sequence[_Slot], values: Sequence[str]) -> str:
    pairs = zip(slots, values, strict=True)
    return ", ".join(slot.keyword + value for slot, value in pairs if value)


def _graph_objects(module: ModuleType) -> Iterator[str]:
    """Statements that make the case's graph in one of the file's own classes."""
    for name, owner in _own_classes(module):
        slots = _slots(owner)
        roles = [slot.role or "size" for slot in slots]
        for values in _values(roles, on_grid=False):
            made = f"{name}({_arguments(slots, values)})"
            yield from [f"{_BUILT} = {made}"] if "graph" in roles else _filled(owner, made)


def _own_classes(module: ModuleType) -> Iterator[tuple[str, type]]:
    for name, value in vars(module).items():
        if isclass(value) and value.__module__ == module.__name__:
            yield name, value


def _filled(owner: type, made: str) -> Iterator[str]:
    """Statements that make an empty graph, and fill it by its methods or by an attribute."""
    # What a method is called, and its arguments for each count of them.
    adders = {
        r"add_?(node|vertex)": {1: "v) for v in vertices", 2: "v, h[v]) for v in vertices"},
        r"(add|set)_?heur.*": {2: "v, h[v]) for v in vertices"},
        r"add_?(edge|arc|road)|connect": {
            2: "v, w) for v in neighbours for w in neighbours[v]",
            3: "*edge) for edge in edges",
        },
    }
    statements = [f"{_BUILT} = {made}"]
    for (pattern, loops), name in product(adders.items(), dir(owner)):
        if re.fullmatch(pattern, name.lower()) and isfunction(method := getattr(owner, name)):
            listed = [*parameters(method).values()][1:]
            count = sum(_is_required(one) or role_of(one.name) in ("cost", "h") for one in listed)
            statements += [f"[{_BUILT}.{name}({loops[count]}]"] if count in loops else []
    if re.search(r"in (edges|neighbours\[v\])\]$", statements[-1]):
        yield "; ".join(statements)
    stored = getattr(getattr(vars(owner).get("__init__"), "__code__", None), "co_names", ())
    for name, graph in product(stored, FOR_GRAPHS["graph"]):
        if role_of(name) == "graph":
            yield f"{statements[0]}; {_BUILT}.{name} = {graph}"
