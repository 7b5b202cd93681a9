"""In the worker: calls for a search that takes more than a case, or takes it in objects.

None of them is ever used unasked. The first that solves the easy cases is suggested as ``--call``.
"""

import dis
from collections.abc import Iterable, Iterator
from inspect import isclass, isfunction
from itertools import islice, pairwise, product
from typing import Any

from ..loading import Function, Loaded
from .roles import FOR_GRAPHS, FOR_GRIDS, FOR_TILES, UNKNOWN, Filling, role_of
from .signatures import argument_lists, calls_by_names, class_of

_MOST_OF_A_KIND = 100
_FOR_ANY = {
    "closed": ("set()", "[]", "{}"),
    "open": ("[]", "[start]"),
    "parent": ("None",),
    "budget": ("10**6",),
    "display": ("False", "lambda *_: None"),
    UNKNOWN: ("None", "1"),
}
_MORE_FOR_GRAPHS = {
    "graph": (
        *FOR_GRAPHS.values["graph"],
        "{v: (h[v], neighbours[v]) for v in vertices}",
        "{v: (h[v], pairs[v]) for v in vertices}",
        "{v: (pairs[v], h[v]) for v in vertices}",
        '{v: {w: {"weight": cost} for w, cost in dicts[v].items()} for v in vertices}',
    ),
    "closed": ("set()", "[]", "dict.fromkeys(vertices, False)"),
    "limit": ("len(vertices) + 1",),
}
_SIDE = "len(grid) + len(grid[0])"  # Of a square in which the grid fits.
_MAZES = (*FOR_GRIDS.values["grid"], '[[" X"[cell] for cell in row] for row in grid]')
_MORE_FOR_GRIDS = {
    "grid": _MAZES,
    "graph": _MAZES,
    "row": ("start[0]", "start[1]"),
    "column": ("start[1]", "start[0]"),
    "rows": ("len(grid)", "start[0]"),
    "columns": ("len(grid[0])", "start[1]"),
    "goal_row": ("goal[0]", "goal[1]"),
    "goal_column": ("goal[1]", "goal[0]"),
    "walls": (
        "grid",
        f"{{(r, c) for r in range({_SIDE}) for c in range({_SIDE})}} - {{*vertices}}",
    ),
    "size": (_SIDE, "len(grid)"),
    "closed": ("set()", "[]", "[[False] * len(row) for row in grid]"),
    "limit": ("len(vertices) + 1",),
}
_MORE_FOR_TILES = {
    "start": ("start", "np.array(start)"),
    "goal": ("goal", "np.array(goal)"),
    "row": ("[0 in row for row in start].index(True)",),
    "column": ("sum(map(list, start), []).index(0) % len(start)",),
    "limit": ("32",),
}
_EMPTY_OBJECT = "from types import SimpleNamespace; g = SimpleNamespace()"
_NO_INPUTS = (*_FOR_ANY, "limit")


def unusual_calls(search: Loaded, usual: Filling) -> Iterator[str]:
    """Calls with further arguments, and then those with the graph as an object."""
    filling = usual.changed(**_FOR_ANY | _more_for(usual))
    yield from islice(calls_by_names(search, filling), _MOST_OF_A_KIND)
    yield from islice(_calls_with_an_object(search, filling), _MOST_OF_A_KIND)


def _more_for(usual: Filling) -> dict[str, tuple[str, ...]]:
    """The further expressions for this kind of case."""
    if usual is FOR_GRIDS:
        return _MORE_FOR_GRIDS
    return _MORE_FOR_TILES if usual is FOR_TILES else _MORE_FOR_GRAPHS


def _calls_with_an_object(search: Loaded, filling: Filling) -> Iterator[str]:
    """Calls that first make an object g, whose method the search is or which it takes as graph."""
    owner: Any = class_of(search)
    if owner:
        new = f"g = {owner.__name__}({next(argument_lists(filling, owner))[0]})"
        objects = [
            *_with_attributes(new, owner.__init__, filling),
            *_with_edges([owner], filling),
        ]
        name = f"g.{search.name.rpartition('.')[2]}"
        graph: tuple[str, ...] = ()  # A method has its graph already, so no parameter gets one.
    else:
        objects = [
            *_with_edges(filter(isclass, search.names().values()), filling),
            *_with_attributes(_EMPTY_OBJECT, search.function, filling),
        ]
        name = search.name
        graph = ("g",)
    lists = argument_lists(filling.changed(graph=graph, grid=graph), search.function)
    for made, (arguments,) in product(objects, lists):
        yield f"{made}; {name}({arguments})"


def _with_attributes(new: str, function: Function, filling: Filling) -> Iterator[str]:
    """A new object, with the attributes that the function gives to self or asks of its graph."""
    steps = dis.get_instructions(function) if isfunction(function) else ()
    roles = {
        step.argval: filling.role_of(step.argval)
        for before, step in pairwise(steps)
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR")
        # Python may load two names at once.
        and ((name := before.argrepr.rpartition(", ")[2]) == "self" or role_of(name) == "graph")
    }
    choices = [
        [f"g.{name} = {value}" for value in filling.values[role]]
        for name, role in roles.items()
        if role not in _NO_INPUTS
    ]
    for statements in islice(product(*choices), len(FOR_GRAPHS.values["graph"])):
        if statements:
            yield "; ".join([new, *statements])


def _with_edges(classes: Iterable[type], filling: Filling) -> Iterator[str]:
    """An object of one of these classes, filled by its own methods such as add_edge."""
    for graph in classes:
        methods = {name.lower().replace("_", ""): name for name in vars(graph)}
        if not (add_edge := methods.get("addedge")):
            continue
        for (arguments,) in islice(argument_lists(filling, graph), 2):
            made = f"g = {graph.__name__}({arguments}); "
            if add_vertex := methods.get("addvertex") or methods.get("addnode"):
                made += f"[g.{add_vertex}(v) for v in vertices]; "
            yield f"{made}[g.{add_edge}(*edge) for edge in edges]"
            yield f"{made}[g.{add_edge}(v, w) for v in vertices for w in neighbours[v]]"
