"""In the worker: calls to suggest for a search whose graph is an object of a class of its own."""

import dis
from inspect import isfunction
from itertools import islice, pairwise, product

from ..loading import Loaded
from .call import Call
from .roles import FOR_GRAPHS, role_of
from .signatures import calls_by_names

_MOST_CALLS = 60


def calls_with_an_object(search: Loaded) -> list[Call]:
    """Calls whose graph has the attributes that the search asks of it, filled by their names."""
    plain = next(calls_by_names(search, on_grid=False), "")
    if "pairs" not in plain or not isfunction(search.function):
        return []
    asked = {
        step.argval: role_of(step.argval)
        for before, step in pairwise(dis.get_instructions(search.function))
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD")
        and role_of(before.argrepr.rpartition(", ")[2]) == "graph"  # Python may load two at once.
    }
    choices = [
        [f"{name}={value}" for value in FOR_GRAPHS[role]]
        for name, role in asked.items()
        if role in FOR_GRAPHS
    ]
    objects = (f"SimpleNamespace({', '.join(words)})" for words in product(*choices) if words)
    return [
        Call(f"from types import SimpleNamespace; {plain.replace('pairs', graph)}")
        for graph in islice(objects, _MOST_CALLS)
    ]
