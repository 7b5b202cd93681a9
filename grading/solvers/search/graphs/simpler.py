"""Simpler graphs near a given one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ...trials import nearer_to_zero
from ..case import State
from .case import GOAL, OTHER_NAMES, START, GraphCase, Link, cheapest

_RARITY = 100  # As hard to follow as so many edges.


def graph_size(case: GraphCase) -> tuple[float, ...]:
    """How hard a graph is to follow: edges first, then vertices, numbers and names.

    Parallel edges, a second goal or a free move would hide a mistake that shows without them.
    """
    costs = [edge.cost for edge in case.edges]
    rarities = sum([len(cheapest(case.edges)) < len(costs), len(case.goals) > 1, 0 in costs])
    numbers = case.has_fractions(), sum(costs), sum(case.h.values())
    return len(costs) + _RARITY * rarities, len(case.h), *numbers, sum(map(ord, "".join(case.h)))


def simpler_graphs(case: GraphCase, consistent: bool) -> Iterator[GraphCase]:
    """The graph with fewer edges, smaller numbers or earlier names. h keeps its promise."""
    for goal in case.goals:
        yield replace(case, goals=(goal,)).redrawn(case.edges, case.h, consistent)
    for edges, h in chain(_fewer_edges(case), _smaller_numbers(case)):
        yield case.redrawn(edges, h, consistent)
    yield lettered(case)


def lettered(case: GraphCase) -> GraphCase:
    """The graph with S, G and the earliest letters for its names."""
    ends = {case.goals[0]: GOAL, case.start: START}
    others = [vertex for vertex in case.h if vertex not in ends]
    return case.renamed(ends | dict(zip(others, OTHER_NAMES + GOAL, strict=False)))


_Draft = tuple[Sequence[Link], dict[State, float]]


def _fewer_edges(case: GraphCase) -> Iterator[_Draft]:
    """The graph without an edge, or with a vertex bypassed at the same cost."""
    edges, h = case.edges, case.h
    for edge in edges:
        yield [other for other in edges if other != edge], h
    for vertex in h:
        through = [
            (into.source, out.target, into.cost + out.cost)
            for into in edges
            for out in case.leaving(vertex)
            if into.target == vertex
        ]
        yield [edge for edge in (*edges, *through) if vertex not in edge[:2]], h


def _smaller_numbers(case: GraphCase) -> Iterator[_Draft]:
    """The graph with its numbers scaled, or with one of them lowered."""
    edges, h = case.edges, case.h
    for factor in (4, 0.1, 0.5):  # Four times a fraction is whole.
        scaled = [edge._replace(cost=math.ceil(edge.cost * factor) or 1) for edge in edges]
        yield scaled, {vertex: math.ceil(value * factor) for vertex, value in h.items()}
    for vertex, value in h.items():
        for lower in nearer_to_zero(value):
            yield edges, h | {vertex: lower}
    for edge in edges:
        for cost in nearer_to_zero(edge.cost):
            yield [other._replace(cost=cost) if other == edge else other for other in edges], h
