"""Which column or attribute of a graph's edges is their cost."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError, require_type
from ...puzzles.neighbours import in_order_of
from ..numbers import is_real, real_number

_COST_WORDS = {"weight", "weights", "w", "cost", "costs", "price", "value"}
_COST_WORDS |= {"distance", "dist", "length", "len", "km", "miles", "metres", "meters"}
_COST_WORDS |= {"time", "minutes", "duration"}
_LABELS = {"id", "key", "index", "label", "name", "timeset", "timestamp"}


def is_cost_name(name: str) -> bool:
    """Whether a column's name speaks of a cost, as ``travel_time`` does."""
    return not _COST_WORDS.isdisjoint(re.findall(r"[^\W_]+", name.lower()))


def choose_cost(
    edges: Sequence[Mapping[str, Any]], stated: str | None, any_name: bool
) -> str | None:
    """The name that ``--cost`` gives, or else the likeliest. With ``any_name``, any numbers do."""
    names = list(dict.fromkeys(name for data in edges for name in data if data[name] != ""))
    if stated is not None:
        spellings = (stated.lower(), f"column {stated}")
        matches = [stated] if stated in names else [n for n in names if n.lower() in spellings]
        if len(matches) != 1:
            have = " or ".join(names) or "none, as the edges have no attributes"
            raise InputError(f"--cost: expected {have}, found {stated!r}")
        return matches[0]
    numeric = [name for name in names if any(is_real(str(data.get(name))) for data in edges)]
    best_first = (
        [name for name in names if name.lower() == "weight"],
        [name for name in names if name.lower() == "cost"],
        [name for name in names if is_cost_name(name)],
        [name for name in numeric if any_name and name.lower() not in _LABELS],
    )
    candidates = next(filter(None, best_first), [])
    if len(candidates) > 1:
        flag = "--columns or --cost" if candidates[0].startswith("column ") else "--cost"
        found = " and ".join(candidates)
        raise InputError(f"expected one cost for each edge, found {found}; say which with {flag}")
    return candidates[0] if candidates else None


def with_cost(graph: nx.Graph[Any], stated: str | None) -> nx.Graph[Any]:
    """A graph that was made in Python, or a copy whose ``weight`` is its cost of another name."""
    require_type("--cost", stated or "", str)
    edges = [{str(name): data[name] for name in data} for *_, data in graph.edges(data=True)]
    name = choose_cost(edges, stated, any_name=False)
    if name in (None, "weight"):
        return graph
    graph = in_order_of(graph, graph.copy())
    graph.graph["cost_name"] = name
    for tail, head, data in graph.edges(data=True):
        if name not in data:
            raise InputError(f"the edge from {tail} to {head}: expected its {name}, found none")
        data["weight"] = data[name]
    return graph


def settle_cost(tail: str, head: str, data: dict[str, Any], name: str | None) -> None:
    """Put the edge's cost, which is its attribute ``name``, in ``weight`` as a number."""
    if name in data:
        data["weight"] = real_number(f"{name} of the edge from {tail} to {head}", str(data[name]))
    elif name is not None and "weight" in data:
        raise InputError(f"the edge from {tail} to {head}: expected its {name}, found none")
