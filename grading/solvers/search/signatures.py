"""The calls that a function's signature suggests, the likeliest first."""

from collections.abc import Iterator, Sequence
from inspect import Parameter, isclass
from itertools import chain, product
from typing import NamedTuple

from ....solve.usercode.parameters import (
    accepts,
    parameter_names,
    required_parameters,
    signature_of,
)
from ..loading import Function, Loaded
from .roles import DATA, UNKNOWN, Filling, role_of

_USUAL_ORDERS = (
    ("graph", "start", "goal", "h"),
    ("start", "goal", "graph", "h"),
    ("graph", "start"),
)


class _Slot(NamedTuple):
    """A parameter to fill. One that has a default, or takes only that, is filled by keyword."""

    role: str
    keyword: str


def problem_call(search: Loaded, style: str | None) -> str:
    """The call of a function that takes a problem in this style, or "0" if it cannot."""
    required = [role_of(parameter.name) for parameter in required_parameters(search.function)]
    arguments = ["problem"]
    # In CS188 the heuristic is apart from the problem, and is an optional second argument.
    if required[1:] == ["h"] or (style == "cs188" and accepts(search.function, 2)):
        arguments.append("estimate")
    if class_of(search) or not accepts(search.function, len(arguments)):
        return "0"
    # The cases have cycles. A choice made with functools.partial shows as keyword-only.
    switch = signature_of(search.function).parameters.get("graph_search")
    if switch and switch.kind == Parameter.POSITIONAL_OR_KEYWORD:
        arguments.append("graph_search=True")
    return f"{search.name}({', '.join(arguments)})"


def calls_by_names(search: Loaded, filling: Filling) -> Iterator[str]:
    """Calls that give each parameter what its name asks for. A method gets a new object."""
    owner_name, _, method = search.name.rpartition(".")
    if owner := class_of(search):
        for for_object, arguments in argument_lists(filling, owner, search.function):
            yield f"{owner_name}({for_object}).{method}({arguments})"
    else:
        for (arguments,) in argument_lists(filling, search.function):
            yield f"{search.name}({arguments})"


def argument_lists(filling: Filling, *functions: Function) -> Iterator[list[str]]:
    """Each way to share out a case among these functions, as the arguments of each."""
    slots = [_slots(function, filling) for function in functions]
    for roles in _roles([*chain(*slots)], filling):
        for values in map(iter, product(*(filling.values.get(role, ()) for role in roles))):
            yield [_joined(own, values) for own in slots]


def takes_a_grid(search: Loaded) -> bool:
    """Whether a parameter, of the function or of its class, is named as a grid is."""
    functions = filter(None, [search.function, class_of(search)])
    return any(role_of(name) == "grid" for one in functions for name in parameter_names(one))


def class_of(search: Loaded) -> type | None:
    """The class of which the search is a method, if it needs an object."""
    owner = search.names().get(search.name.rpartition(".")[0])
    return owner if isclass(owner) and "self" in parameter_names(search.function) else None


def _slots(function: Function, filling: Filling) -> list[_Slot]:
    """The parameters that must be filled, and those that plainly should be."""
    required, slots = [parameter.name for parameter in required_parameters(function)], []
    for name, parameter in signature_of(function).parameters.items():
        role, keyword, default = filling.role_of(name), f"{name}=", parameter.default
        if type(default) is int and default > 2 and role not in ("start", "goal"):
            role = "number"
        if name in required and name != "self":
            slots.append(_Slot(role, keyword if parameter.kind == Parameter.KEYWORD_ONLY else ""))
        elif role in filling.optional:
            slots.append(_Slot(role, keyword))
    return slots


def _roles(slots: Sequence[_Slot], filling: Filling) -> Iterator[list[str]]:
    """A role for each slot. Names that say nothing get the missing roles, in the usual orders."""
    known = {"graph" if slot.role in DATA else slot.role for slot in slots}
    for order in _USUAL_ORDERS:
        missing = (role for role in order if filling.values.get(role) and role not in known)
        yield [slot.role or next(missing, UNKNOWN) for slot in slots]


def _joined(slots: Sequence[_Slot], values: Iterator[str]) -> str:
    """The next values as the arguments for these slots. An empty one is left to its default."""
    pairs = zip(slots, values, strict=False)
    return ", ".join(slot.keyword + value for slot, value in pairs if value)
