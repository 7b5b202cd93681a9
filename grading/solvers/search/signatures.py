"""The calls that a function's signature suggests, the likeliest first."""

from collections.abc import Iterator, Sequence
from inspect import Parameter, isclass
from itertools import product
from typing import NamedTuple

from ....solve.usercode.parameters import (
    accepts,
    parameter_names,
    required_parameters,
    signature_of,
)
from ..loading import Function, Loaded
from .roles import DATA, FOR_GRAPHS, FOR_GRIDS, role_of

_OPTIONAL_ROLES = ("graph", "grid", "start", "goal", "goals", "h")
_USUAL_ORDERS = (("graph", "start", "goal", "h"), ("start", "goal", "graph", "h"))
_CELL_FORMS = (
    FOR_GRIDS,
    FOR_GRIDS | {"start": ("start[::-1]",), "goal": ("goal[::-1]",)},
    FOR_GRIDS | {"start": ("list(start)",), "goal": ("list(goal)",)},
)


class _Slot(NamedTuple):
    """A parameter to fill. One that has a default, or takes only that, is filled by keyword."""

    role: str | None
    keyword: str


def problem_call(search: Loaded, style: str | None) -> str:
    """The call of a function that takes a problem in this style, or "0" if it cannot."""
    required = [role_of(parameter.name) for parameter in required_parameters(search.function)]
    arguments = ["problem"]
    # In CS188 the heuristic is apart from the problem, and is an optional second argument.
    if required[1:] == ["h"] or (style == "cs188" and accepts(search.function, 2)):
        arguments.append("estimate")
    if not accepts(search.function, len(arguments)):
        return "0"
    # The cases have cycles. A choice made with functools.partial shows as keyword-only.
    switch = signature_of(search.function).parameters.get("graph_search")
    if switch and switch.kind == Parameter.POSITIONAL_OR_KEYWORD:
        arguments.append("graph_search=True")
    return f"{search.name}({', '.join(arguments)})"


def calls_by_names(search: Loaded, on_grid: bool) -> Iterator[str]:
    """Calls that give each parameter what its name asks for. A method gets a new object."""
    owner_name, _, method = search.name.rpartition(".")
    slots, for_object = _slots(search.function, on_grid), []
    if owner := class_of(search):
        slots, for_object = slots[1:], _slots(owner, on_grid)
    tables = _CELL_FORMS if on_grid else [FOR_GRAPHS]
    for roles, table in product(_roles(for_object + slots), tables):
        if owner and not set(roles) & set(DATA):
            continue  # The object is filled in a way of its own, which the user must state.
        for values in product(*(table.get(role, ()) for role in roles)):
            name = f"{owner_name}({_joined(for_object, values)}).{method}" if owner else search.name
            yield f"{name}({_joined(slots, values[len(for_object) :])})"


def example_call(search: Loaded) -> str:
    """A call for the user to start from, if none of ours fits."""
    owner, _, method = search.name.rpartition(".")
    if class_of(search):
        return f"g = {owner}(); [g.add_edge(*edge) for edge in edges]; g.{method}(start, goal)"
    return f"{search.name}(pairs, start, goal)"


def takes_a_grid(search: Loaded) -> bool:
    """Whether a parameter, of the function or of its class, is named as a grid is."""
    functions = filter(None, [search.function, class_of(search)])
    return any(role_of(name) == "grid" for one in functions for name in parameter_names(one))


def class_of(search: Loaded) -> type | None:
    """The class of which the search is a method, if it needs an object."""
    owner = search.names().get(search.name.rpartition(".")[0])
    return owner if isclass(owner) and "self" in parameter_names(search.function) else None


def _slots(function: Function, on_grid: bool) -> list[_Slot]:
    """The parameters that must be filled, and those that plainly should be."""
    required, slots = [parameter.name for parameter in required_parameters(function)], []
    for name, parameter in signature_of(function).parameters.items():
        role, keyword, default = role_of(name), f"{name}=", parameter.default
        if name in required:
            slots.append(_Slot(role, keyword if parameter.kind == Parameter.KEYWORD_ONLY else ""))
        elif type(default) is int and default > 2 and role not in ("start", "goal"):
            slots.append(_Slot("number", keyword))
        elif role in _OPTIONAL_ROLES and not (on_grid and role == "h"):  # There, its own is tested.
            slots.append(_Slot(role, keyword))
    return slots


def _roles(slots: Sequence[_Slot]) -> Iterator[list[str]]:
    """A role for each slot. Names that say nothing get the missing roles, in the usual orders."""
    known = {"graph" if slot.role in DATA else slot.role for slot in slots}
    for order in _USUAL_ORDERS if None in known else _USUAL_ORDERS[:1]:
        missing = (role for role in order if role not in known)
        yield [slot.role or next(missing, "") for slot in slots]


def _joined(slots: Sequence[_Slot], values: Sequence[str]) -> str:
    """The first values as the arguments for these slots. An empty one is left to its default."""
    pairs = zip(slots, values, strict=False)
    return ", ".join(slot.keyword + value for slot, value in pairs if value)
