"""Random values of h for an exercise, bent towards its lessons so that fewer are rejected."""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...formats.exercise import GOAL
from .lessons import Trial, raises_h, steep_edges


def heuristics(blind: Trial, shows: Sequence[str], draw: random.Random) -> Iterator[dict[str, int]]:
    """Draw tables of h that are consistent, but for one vertex that a lesson raises.

    ``blind`` is the graph with h = 0. There are no tables if it lacks what a lesson needs.
    """
    graph, distance = blind.problem.graph, blind.distance
    best, order = blind.path("ucs"), blind.order("ucs")
    raisable = best[1:-1]
    if "reopening" in shows:
        # Where the cheapest path leads on to a vertex that a dearer way reaches too, a high h
        # lets A* close that vertex too soon.
        raisable = [
            tail
            for tail, head in pairwise(raisable)
            if any(head in graph[other] for other in order[: order.index(head)] if other != tail)
        ]
    needs_lure = "early-goal" in shows and not raises_h(shows)  # A raised h makes its own detours.
    lures = [vertex for vertex in order if GOAL in graph[vertex] and vertex not in best]
    while raisable and (lures or not needs_lure):
        h = {vertex: draw.randint((far + 2) // 3, far) for vertex, far in distance.items()}
        if needs_lure:  # A* must take another neighbour of the goal before the right one.
            lure = draw.choice(lures)
            h |= {best[-2]: distance[best[-2]], lure: draw.randint(1, h[lure])}
        while steep := steep_edges(blind.problem, h):  # Lower h until it is consistent.
            tail, head, cost = steep[0]
            h[tail] = cost + h[head]
        raised = draw.choice(raisable)
        if "reopening" in shows:
            h[raised] = distance[raised] - draw.randint(0, min(1, distance[raised] - 1))
        if "overestimate" in shows:
            h[raised] = distance[raised] + draw.randint(2, 6)
        yield h
