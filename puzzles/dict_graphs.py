"""A graph as a Python dict, in the three forms that textbooks and students use."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from numbers import Number
from reprlib import repr as short_repr
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    import networkx as nx


def graph_of_dict(neighbours: Mapping[Any, Any]) -> nx.Graph[Any]:
    """The directed graph of ``{v: {w: cost}}``, ``{v: [(w, cost)]}`` or ``{v: [w]}``.

    >>> list(graph_of_dict({"a": [("b", 2)]}).edges(data="weight"))
    [('a', 'b', 2)]
    """
    import networkx as nx

    # Where the vertices are pairs themselves, as cells are, (0, 1) is a vertex and has no cost.
    cells = bool(neighbours) and all(isinstance(v, tuple) and len(v) == 2 for v in neighbours)
    edges = [edge for tail in neighbours for edge in _edges(tail, neighbours, cells)]
    bare = [(tail, head) for tail, head, data in edges if data is None]
    if 0 < len(bare) < len(edges):
        tail, head = bare[0]
        raise InputError(f"the edge from {tail} to {head}: expected a cost, as others have one")
    has_twins = len({(tail, head) for tail, head, _ in edges}) < len(edges)
    graph: nx.Graph[Any] = nx.MultiDiGraph() if has_twins else nx.DiGraph()
    graph.add_nodes_from(neighbours)
    graph.add_edges_from((tail, head, data or {}) for tail, head, data in edges)
    return graph


def _edges(
    tail: Hashable, neighbours: Mapping[Any, Any], cells: bool
) -> Iterator[tuple[Any, Any, dict[str, Any] | None]]:
    """A vertex's edges, each with its attributes, or with None if only its head is listed."""
    near = neighbours[tail]
    if isinstance(near, str | bytes) or not isinstance(near, Collection):
        raise _refusal(tail, near, "; several problems go in a list")
    if isinstance(near, tuple | list) and _has_bare_costs(near, neighbours):
        raise _refusal(tail, near, "; a lone pair needs brackets of its own, as in [('A', 5)]")
    for item in near.items() if isinstance(near, Mapping) else near:
        is_pair = isinstance(item, tuple | list) and len(item) == 2
        if not isinstance(near, Mapping) and _is_vertex(item):
            is_cell = is_pair and cells and not isinstance(item[0], tuple)
            if item in neighbours or is_cell or not isinstance(item, tuple):
                yield tail, item, None
                continue
        if not is_pair or not _is_vertex(item[0]) or not isinstance(item[1], Number | Mapping):
            raise _refusal(tail, item)
        head, cost = item
        yield tail, head, dict(cost) if isinstance(cost, Mapping) else {"weight": cost}


def _has_bare_costs(near: Sequence[Any], neighbours: Mapping[Any, Any]) -> bool:
    """Whether names and costs alternate, as in ``(("A", 5))``, which is only one pair."""
    heads, costs = near[::2], near[1::2]
    return (
        len(heads) == len(costs) > 0
        and not any(isinstance(head, Number) for head in heads)
        and all(isinstance(cost, Number) for cost in costs)
        and not any(cost in neighbours or str(cost) in neighbours for cost in costs)
    )


def _is_vertex(item: object) -> bool:
    """Whether networkx takes this as a vertex: it can be hashed, and is not None."""
    try:
        hash(item)
    except TypeError:
        return False
    return item is not None


def _refusal(tail: Hashable, found: object, advice: str = "") -> InputError:
    """Say which forms a vertex's neighbours may have."""
    return InputError(
        f"the neighbours of {tail}: expected a dict of costs, (vertex, cost) pairs or a list of "
        f"vertices, found {short_repr(found)}{advice}"
    )
