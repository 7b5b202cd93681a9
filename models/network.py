"""The exact model of a large graph: SciPy's Dijkstra. It shares no code with the searches."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra


def cheapest_way(
    firsts: Sequence[int],
    heads: Iterable[int],
    costs: Sequence[float],
    start: int,
    goals: Iterable[int],
) -> list[int] | None:
    """The vertices from the start to the nearest goal, or None if there is no way.

    The edges out of vertex i are those from ``firsts[i]`` up to ``firsts[i + 1]``.
    """
    rows = np.fromiter(costs, float), np.fromiter(heads, np.int32), np.fromiter(firsts, np.int32)
    matrix = csr_array(rows, shape=(len(firsts) - 1,) * 2)
    distance, previous = dijkstra(matrix, indices=start, return_predecessors=True)
    way = way_back(previous, min(goals, key=distance.__getitem__))
    return way[::-1] if way[-1] == start else None


def way_back(previous: NDArray[np.int32], vertex: int) -> list[int]:
    """Follow SciPy's predecessors from a vertex, to where its search began."""
    way = [vertex]
    while previous[way[-1]] >= 0:
        way.append(int(previous[way[-1]]))
    return way
