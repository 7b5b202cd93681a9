"""A drawing of a small graph, with its costs, its h and a path."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...graph.problems.network import GraphProblem
from ..maps.map import Map, Road, graph_map, half_of
from .canvas import INK, MARK, PALE_MARK, PAPER, SOFT, Canvas, Line, cut, text_width

_WIDTH = 640
_LONGEST_NAME = 24
_SMALL = 10  # The size of costs and of h.
_ARROW = 9
_KEY = (
    "The graph. The start is black, and a goal has a double frame. An edge without a number "
    "costs 1, and loops are not drawn."
)


def laid_out(problem: GraphProblem, notes: Sequence[Sequence[str]]) -> Map | None:
    """One map with room under each name for any of these notes, so that runs can be compared."""
    halves = []
    for at, name in enumerate(_names(problem)):
        widths = [text_width(name), *(text_width(own[at], _SMALL) for own in notes if own)]
        halves.append(complex(max(13, max(widths) / 2 + 7), 17 if any(notes) else 13))
    return graph_map(problem, halves, _WIDTH)


def of_graph(
    problem: GraphProblem, drawn: Map, notes: Sequence[str], path: Sequence[Any]
) -> Canvas:
    """Draw a graph with a note on each vertex. The path is thick, to show in black and white."""
    vertices, is_directed = list(problem.graph), problem.graph.is_directed()
    on_path = [vertices.index(vertex) for vertex in path]
    steps = {*pairwise(on_path), *(() if is_directed else pairwise(on_path[::-1]))}
    canvas = Canvas(drawn.size, _KEY)
    for road in sorted(drawn.roads, key=lambda road: (road.tail, road.head) in steps):
        _draw_road(canvas, road, is_directed, (road.tail, road.head) in steps)
    for road in drawn.roads:
        if road.cost:
            canvas.box(road.cost_at, half_of(road.cost), stroke=PAPER, width=0, radius=3)
            canvas.write(road.cost_at, road.cost, size=_SMALL)
    for at, (vertex, name) in enumerate(zip(vertices, _names(problem), strict=True)):
        middle, half, is_start = drawn.middles[at], drawn.halves[at], vertex == problem.start
        fill, ink = (INK, PAPER) if is_start else (PALE_MARK if at in on_path else PAPER, INK)
        canvas.box(middle, half, fill=fill, radius=9)
        if vertex in problem.goals:
            canvas.box(middle, half - (2.5 + 2.5j), fill=fill, stroke=ink, radius=6.5)
        canvas.write(middle - 6j if notes else middle, name, ink)
        if notes:
            canvas.write(middle + 7j, notes[at], ink, _SMALL)
    return canvas


def _names(problem: GraphProblem) -> list[str]:
    """What is written on each vertex."""
    return [cut(str(vertex), _LONGEST_NAME) for vertex in problem.graph]


def _draw_road(canvas: Canvas, road: Road, is_directed: bool, on_path: bool) -> None:
    """A curve, and on a one-way edge an arrowhead."""
    colour, width = (MARK, 3) if on_path else (SOFT, 1)
    *way, tip = road.points
    back = _ARROW * (way[-2] - tip) / abs(way[-2] - tip) if is_directed else 0
    canvas.shapes.append(Line((*way, tip + back / 2), colour, width))
    if is_directed:
        head = tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)
        canvas.shapes.append(Line(head, colour, is_filled=True))
