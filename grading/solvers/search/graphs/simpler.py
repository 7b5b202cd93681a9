"""Simpler graphs near a given one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ..case import Edge, State
from .case import GOAL, OTHER_NAMES, START, GraphCase, Link, cheapest

_RARITY = 100  # As hard to follow as so many edges.


def graph_size(case: GraphCase) -> tuple[float, ...]:
    """How hard a graph is to follow: edges first, then vertices, numbers and names.

    Parallel edges, a second goal or a free move would hide a mistake that shows without them.
    """
    costs = [edge.cost for edge in case.edges]
    rarities = sum([len(cheapest(case.edges)) < len(costs), len(case.goals) > 1, 0 in costs])
    fractions = any(number % 1 for number in [*costs, *case.h.values()])
    numbers = fractions, sum(costs), sum(case.h.values())
    return len(costs) + _RARITY * rarities, len(case.h), *numbers, sum(map(ord, "".join(case.h)))


def simpler_graphs(case: GraphCase, consistent: bool) -> Iterator[GraphCase]:
    """The graph with fewer edges, smaller numbers or earlier names. h keeps its promise."""
    for goal in case.goals if len(case.goals) > 1 else ():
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
    """The graph without a vertex or an edge, with a vertex bypassed, or with two merged."""
    edges, h = case.edges, case.h
    inner = [vertex for vertex in h if vertex not in (case.start, *case.goals)]
    for vertex in inner:
        yield [edge for edge in edges if vertex not in (edge.source, edge.target)], h
    for edge in edges:
        yield [other for other in edges if other != edge], h
    for vertex in inner:
        yield _bypassing(edges, vertex), h
    for edge in edges:  # Merge the two ends, under the name of either.
        for gone, kept in ((edge.source, edge.target), (edge.target, edge.source)):
            if gone in inner:
                name = {vertex: vertex for vertex in h} | {gone: kept}
                rest = [(name[e.source], name[e.target], e.cost) for e in edges if e != edge]
                yield rest, h


def _bypassing(edges: Sequence[Edge], vertex: State) -> list[Edge]:
    """Without the vertex, but with every way through it at the same cost."""
    onward = [edge for edge in edges if edge.source == vertex != edge.target]
    result = []
    for edge in edges:
        if edge.target == vertex != edge.source:
            result += [Edge(edge.source, out.target, edge.cost + out.cost) for out in onward]
        elif edge.source != vertex:
            result.append(edge)
    return result


def _smaller_numbers(case: GraphCase) -> Iterator[_Draft]:
    """The graph with its numbers scaled, without h, or with some of them lowered."""
    edges, h = case.edges, case.h
    for factor in (4, 0.1, 0.5):  # Four times a fraction is whole.
        scaled = [edge._replace(cost=math.ceil(edge.cost * factor) or 1) for edge in edges]
        yield scaled, {vertex: math.ceil(value * factor) for vertex, value in h.items()}
    yield edges, {}
    for edge in edges:
        for cost in filter(None, _below(edge.cost)):
            yield [other._replace(cost=cost) if other == edge else other for other in edges], h
    for vertex, value in h.items():
        for lower in _below(value):
            yield edges, h | {vertex: lower}


def _below(number: float) -> list[int]:
    """A few whole numbers from 0 to just under this one."""
    whole = math.ceil(number)
    lower = dict.fromkeys((0, 1, whole // 2, whole * 3 // 4, whole - 2, whole - 1))
    return [candidate for candidate in lower if 0 <= candidate < number]
