"""Which column or attribute of a graph's edges is their cost."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...puzzles.errors import InputError, flag
from ...puzzles.neighbours import in_order_of
from ...puzzles.words import listed
from ..numbers import is_real, real_number

if TYPE_CHECKING:
    import networkx as nx

NO_COST = "-"  # As the value of --cost, it makes every edge cost 1.
IDENTIFIERS = ("id", "key", "networkx_key", "index", "timeset", "timestamp")
_COST_WORDS = {
    "weight", "weights", "w", "cost", "costs", "price", "value", "distance", "dist", "length",
    "len", "km", "miles", "metres", "meters", "time", "minutes", "duration",
}  # fmt: skip


def is_cost_name(name: str) -> bool:
    """Whether a column's name speaks of a cost, as ``travel_time`` does."""
    return not _COST_WORDS.isdisjoint(re.findall(r"[^\W_]+", name.lower()))


def choose_cost(
    edges: Sequence[Mapping[Any, Any]], stated: str | None, is_table: bool = False
) -> str | None:
    """The name that ``--cost`` gives, or else the only one that can be a cost; None for no cost.

    In a table, a lone column of numbers is the cost whatever it is called.
    """
    names = list(dict.fromkeys(str(name) for data in edges for name in data if data[name] != ""))
    if stated == NO_COST:
        return None
    if stated is not None:
        for name in names:
            if name.lower() == stated.lower() and (name == stated or stated not in names):
                return name
        have = listed([*names, NO_COST], "or")
        raise InputError(f"{flag('cost')}: expected {have}, found {stated!r}")
    named = [name for name in names if is_cost_name(name)]
    candidates = named or [
        name
        for name in names
        if name.lower() not in IDENTIFIERS and any(is_real(str(data.get(name))) for data in edges)
    ]
    if not candidates:
        return None
    if len(candidates) == 1 and (named or is_table):
        return candidates[0]
    choices = listed([flag("cost", name) for name in candidates], "or")
    raise InputError(
        f"say which number of an edge is its cost, with {choices}; "
        f"with {flag('cost', NO_COST)} every edge costs 1"
    )


def with_cost(graph: nx.Graph[Any], stated: str | None) -> nx.Graph[Any]:
    """The graph, or else a copy in which each edge's cost is its ``weight``."""
    name = choose_cost([data for *_, data in graph.edges(data=True)], stated)
    if name is None and stated is None:
        return graph
    graph = in_order_of(graph, graph.copy())
    graph.graph["cost_name"] = name
    for tail, head, data in graph.edges(data=True):
        if name == "weight" and name not in data:
            continue  # networkx takes that as 1.
        cost = data.get(name, "") if name else 1
        if isinstance(cost, str):  # Some formats keep every attribute as text.
            cost = real_number(f"the {name} of the edge from {tail} to {head}", cost)
        data["weight"] = cost
    return graph
