"""A notebook's pictures of searches: the problem with the best path found, or a comparison."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...graph.problems.network import GraphProblem
from ...graph.problems.network_map import MOST_VERTICES, graph_map
from ...subjects.board import BoardSubject
from ...subjects.flip import FlipSubject
from ...subjects.network import GraphSubject
from ..text.search import run_title
from ..text.terminal import printable
from .pictures import INK, LETTER, MARK, PALE_MARK, PAPER, SOFT, Canvas, Picture, of_lights, of_walk

if TYPE_CHECKING:
    from ...experiments.compare import AnyComparison
    from ...solve.search import SearchResult

_WIDTH = 720
_RADIUS = 8
_LONGEST_NAME = 16
_MOST_STATES, _MOST_STATE_LINES, _WIDEST_STATE = 40, 20, 60
_LINE = 15

Point = complex  # x + yj, with y pointing down.
_SIDES = [side / abs(side) for side in (-1j, 1j, -1, 1, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)]
_CLEAR = 0.6  # Two directions this far apart differ by 35 degrees.


def of_search(result: SearchResult) -> Iterator[Picture]:
    """The problem as its kind is drawn, with the cheapest path that any run found."""
    subject = result.setup.subject
    solved = [run for run in result.runs if run.cost is not None]
    best = min(solved, key=lambda run: run.cost or 0, default=None)
    states, moves = (best.states or (), best.solution or ()) if best else ((), ())
    if isinstance(subject, FlipSubject):
        pressed = [move for move in dict.fromkeys(moves) if moves.count(move) % 2]
        picture = of_lights(subject.puzzle.tokens, subject.puzzle.size, pressed)
    elif isinstance(subject, BoardSubject):
        cells = [position.cell for position in states[:-1]]
        taken = [cell for cell, move in zip(cells, moves, strict=True) if move.startswith("take")]
        picture = of_walk(subject.problem.board, cells, taken)
    elif isinstance(subject, GraphSubject) and len(subject.problem.graph) <= MOST_VERTICES:
        picture = _of_graph(subject.problem, states)
    elif best and best.path:
        picture = _of_states(best.path)
    else:
        return
    whose = f" The path is that of {printable(run_title(best))}." if best else ""
    yield picture._replace(description=picture.description + whose)


def of_comparison(comparison: AnyComparison) -> Iterator[Picture]:
    """The first plot of the report, which is about the work that each method took."""
    from ..figures.plots import make_plots  # matplotlib loads slowly.

    plot = next(make_plots(comparison))
    yield Picture(plot.render("svg"), f"{plot.title}. {plot.caption}")


def _of_graph(problem: GraphProblem, path: Sequence[Any]) -> Picture:
    """The vertices where the replay's map has them, and each edge with its cost."""
    drawn, vertices = graph_map(problem), list(problem.graph)
    names = [_cut(str(vertex), _LONGEST_NAME) for vertex in vertices]
    margin = complex(20 + LETTER * max(map(len, names)), 2 * _LINE)
    scale = min(_WIDTH - 2 * margin.real, 130 * math.sqrt(len(vertices)))
    places = [margin + complex(x, y) * scale for x, y in drawn["places"]]
    canvas = Canvas(
        max(place.real for place in places) + margin.real,
        max(place.imag for place in places) + margin.imag,
    )
    costs = {(source, target): cost for source, target, cost in drawn["edges"]}
    all_one = set(costs.values()) == {"1"}
    on_path = [vertices.index(vertex) for vertex in path]
    steps = {*pairwise(on_path), *(() if drawn["directed"] else pairwise(on_path[::-1]))}
    for (source, target), cost in costs.items():
        start, end = places[source], places[target]
        aside = 6j * _unit(end - start) * ((target, source) in costs)  # Room for the way back.
        _draw_edge(canvas, start + aside, end + aside, drawn["directed"], (source, target) in steps)
        if not all_one:
            _write_over(canvas, (start + end) / 2 + 2 * aside, cost, SOFT)
    for at, (place, name) in enumerate(zip(places, names, strict=True)):
        circle = {"cx": place.real, "cy": place.imag, "stroke": INK}
        if at in drawn["goals"]:
            canvas.add("circle", **circle, r=_RADIUS + 3, fill=PAPER)
        fill = INK if at == drawn["start"] else PALE_MARK if at in on_path else PAPER
        canvas.add("circle", **circle, r=_RADIUS, fill=fill)
        neighbours = [places[end] for edge in costs if at in edge for end in edge if end != at]
        _write_over(canvas, _beside(place, neighbours, len(name) * LETTER), name, INK)
    key = "The graph. The start is black, and a goal has a double ring."
    return canvas.picture(key + " Each edge costs 1." * all_one)


def _draw_edge(canvas: Canvas, start: Point, end: Point, directed: bool, on_path: bool) -> None:
    """A line, and on a one-way edge an arrowhead that stops short of the vertex."""
    colour, width = (MARK, 3) if on_path else (SOFT, 1)
    ends = {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}
    canvas.add("line", **ends, stroke=colour, stroke_width=width)
    if directed:
        turn = f"translate({end.real} {end.imag}) rotate({math.degrees(cmath.phase(end - start))})"
        canvas.add("path", d=f"M{-_RADIUS - 2} 0l-11 -5v10z", fill=colour, transform=turn)


def _beside(place: Point, neighbours: Sequence[Point], width: float) -> Point:
    """Where a vertex's name goes: on the first side that is clear of edges, or the clearest."""
    edges = [_unit(neighbour - place) for neighbour in neighbours]
    side = max(_SIDES, key=lambda side: min([_CLEAR, *(abs(side - edge) for edge in edges)]))
    return place + side * (_RADIUS + 6) + complex(side.real * width / 2, side.imag * _LINE / 2)


def _unit(arrow: Point) -> Point:
    """The arrow's direction, with a length of 1."""
    return cmath.rect(1, cmath.phase(arrow))


def _write_over(canvas: Canvas, place: Point, text: str, fill: str) -> None:
    """Text with a white edge, so that it can be read over lines."""
    halo = {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"}
    canvas.write(place.real, place.imag, text, fill, **halo)


def _of_states(path: Sequence[str]) -> Picture:
    """A path's states as the problem prints them, each in a box, in rows."""
    states = [
        [_cut(line, _WIDEST_STATE) for line in _first(state.splitlines(), _MOST_STATE_LINES)]
        for state in path[:_MOST_STATES]
    ]
    wide = 16 + LETTER * max((len(line) for state in states for line in state), default=0)
    high = 10 + _LINE * max(map(len, states))
    across = min(len(states), int(_WIDTH // (wide + 20)))
    canvas = Canvas(across * (wide + 20), math.ceil(len(states) / across) * (high + 8))
    for at, state in enumerate(states):
        x, y = 4 + at % across * (wide + 20), 4 + at // across * (high + 8)
        canvas.add("rect", x=x, y=y, width=wide, height=high, rx=4, fill=PAPER, stroke=SOFT)
        for row, line in enumerate(state):
            canvas.write(x + 8, y + 12 + row * _LINE, line, text_anchor="start")
        if at < len(path) - 1:
            canvas.write(x + wide + 9, y + high / 2, "→", MARK)
    which = "The" if len(states) == len(path) else f"The first {len(states)} of the {len(path):,}"
    return canvas.picture(f"{which} states from the start to a goal.")


def _first(lines: list[str], most: int) -> list[str]:
    """The lines, with dots for any that are left out."""
    return lines if len(lines) <= most else [*lines[: most - 1], "..."]


def _cut(text: str, most: int) -> str:
    """The text on one line, with dots for any end that is left out."""
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 3]}..."
