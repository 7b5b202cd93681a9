"""Dijkstra's algorithm, as the exact model of a problem that has no other.

It shares no code with the searches that it checks. networkx's needs the whole graph first, and a
problem's states may never end.
"""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any

Edges = Callable[[Any], Iterable[tuple[Any, float]]]
"""Given a vertex, its neighbours, each with the cost of going there."""


class Dijkstra:
    """Iterate for the vertices, nearest first. Each one's distance is then final."""

    def __init__(self, sources: Iterable[Any], edges: Edges) -> None:
        self.distance: dict[Any, float] = dict.fromkeys(sources, 0)
        self._previous: dict[Any, Any] = {}
        self._edges = edges

    def __iter__(self) -> Iterator[Any]:
        distance, tickets = self.distance, count()  # Tickets spare vertices a comparison.
        queue: list[tuple[float, int, Any]] = [(0, next(tickets), source) for source in distance]
        while queue:
            far, _, vertex = heappop(queue)
            if far == distance[vertex]:
                yield vertex
                for neighbour, cost in self._edges(vertex):
                    if neighbour not in distance or far + cost < distance[neighbour]:
                        distance[neighbour], self._previous[neighbour] = far + cost, vertex
                        heappush(queue, (far + cost, next(tickets), neighbour))

    def way_back(self, vertex: Any) -> list[Any]:
        """A shortest path, from a vertex back to its nearest source."""
        path = [vertex]
        while path[-1] in self._previous:
            path.append(self._previous[path[-1]])
        return path
