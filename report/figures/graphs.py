"""A drawing of a small graph, with its costs, its h and a path."""

from collections.abc import Sequence

import networkx as nx

from ...graph.algorithms import PlainSearch
from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem
from ...puzzles.errors import HeuristicError
from ...solve.run import Run
from ..maps.map import Map, graph_map, half_of
from ..text.terminal import shortened
from .canvas import INK, MARK, PALE_MARK, PAPER, SOFT, Canvas, text_width

_WIDTH = 640
_LONGEST_NAME = 24
_SMALL = 10  # The size of costs and of h.
_ARROW = 9
_KEY = (
    "The graph. The start is black, and a goal has a double frame. An edge without a number "
    "costs 1, and loops are not drawn."
)


def of_graph(problem: GraphProblem, runs: Sequence[Run]) -> list[Canvas]:
    """Draw each run on the same map, so that they can be compared. Without a map, give none."""
    names = [shortened(str(vertex), _LONGEST_NAME) for vertex in problem.graph]
    notes = [[_h_text(run, vertex) for vertex in problem.graph] for run in runs]
    widest_h = max((text_width(h, _SMALL) for own in notes for h in own), default=0)
    half_height = 17 if widest_h else 13
    halves = [complex(7 + max(12, widest_h, text_width(name)) / 2, half_height) for name in names]
    if not (drawn := graph_map(problem, halves, _WIDTH)):
        return []
    return [
        _with_run(problem, drawn, run, names, own) for run, own in zip(runs, notes, strict=True)
    ]


def _with_run(
    problem: GraphProblem, drawn: Map, run: Run, names: Sequence[str], notes: Sequence[str]
) -> Canvas:
    """Draw the map with each vertex's name and h. The path is thick, to show without colour."""
    canvas, is_directed = Canvas(drawn.size, _KEY), problem.graph.is_directed()
    path = run.states or ()
    numbers = map(list(problem.graph).index, path)
    steps = nx.path_graph(numbers, nx.DiGraph if is_directed else nx.Graph).edges
    for road in sorted(drawn.roads, key=lambda road: road.ends in steps):
        colour, width = (MARK, 3) if road.ends in steps else (SOFT, 1)
        canvas.line(road.points, colour, width, _ARROW if is_directed else 0)
    for *_, cost, place in drawn.roads:
        if cost:
            canvas.box(place, half_of(cost), stroke=PAPER)
            canvas.write(place, cost, size=_SMALL)
    for vertex, middle, half, name, h in zip(
        problem.graph, drawn.middles, drawn.halves, names, notes, strict=True
    ):
        paper = PALE_MARK if vertex in path else PAPER
        fill, ink = (INK, PAPER) if vertex == problem.start else (paper, INK)
        canvas.box(middle, half, fill=fill, radius=9)
        if vertex in problem.goals:
            canvas.box(middle, half - (2.5 + 2.5j), fill=fill, stroke=ink, radius=6.5)
        if h:
            canvas.write(middle + 7j, h, ink, _SMALL)
            middle -= 6j
        canvas.write(middle, name, ink)
    return canvas


def _h_text(run: Run, vertex: object) -> str:
    """What stands under a vertex's name. A user's function may fail on one that no search met."""
    if run.heuristic in (None, "zero") or not isinstance(run.found, PlainSearch):
        return ""
    try:
        return f"h={short_text(run.found.h(vertex))}"
    except HeuristicError:
        return "h=?"
