"""The figure of a search: the problem as its kind is drawn, with each run's path."""

import math
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

from ...formats.safe_write import FilePath, require_path, write_whole
from ...graph.algorithms import PlainSearch
from ...graph.costs import short_text
from ...graph.problems.network import MOST_EDGES, MOST_VERTICES, fits_a_map
from ...puzzles.errors import HeuristicError, InputError, require_type
from ...puzzles.words import counted
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from ...solve.instances.instance import Instance
from ...solve.instances.network import GraphInstance
from ...solve.run import Run
from ...solve.search import SearchResult
from ..text.overview import setting_name, short_names
from ..text.search import cost_texts
from .canvas import LETTER, LINE, SOFT, Canvas, cut, text_width
from .graphs import laid_out, of_graph
from .grids import of_grid
from .puzzles import of_lights, of_states, of_walk
from .svg import as_svg
from .tikz import as_tikz

_WIDEST, _NARROWEST = 1700, 330
_ROWS_OF_A_BOARD = 5
_GAP = 12


def write_figure(result: SearchResult, path: FilePath) -> None:
    """Draw the problem with each run, as ``.svg``, ``.pdf``, ``.png`` or a graph as ``.tex``."""
    require_type("result", result, SearchResult)
    kind, instance = figure_kind(path), result.setup.instance
    if isinstance(instance, GraphInstance) and not fits_a_map(instance.problem):
        limit = f"{MOST_VERTICES} vertices and {MOST_EDGES} edges"
        raise InputError(f"a figure draws a graph of up to {limit}, and this one has more")
    if kind == "tex" and not isinstance(instance, GraphInstance):
        raise InputError("only a graph is drawn as .tex; name a .svg, .pdf or .png")
    canvas = _side_by_side(result, drawings(instance, result.runs or [None], _ROWS_OF_A_BOARD))
    if kind in ("pdf", "png"):
        from .paint import painted  # matplotlib loads slowly.

        write_whole(path, painted(canvas, kind))
    else:
        write_whole(path, as_svg(canvas) if kind == "svg" else as_tikz(canvas))


def figure_kind(path: FilePath) -> str:
    """The format that a file's name asks for."""
    require_path("path", path)
    kind = PurePath(path).suffix.lower()[1:]
    if kind not in ("svg", "pdf", "png", "tex"):
        raise InputError(f"{path}: expected a figure's name to end in .svg, .pdf, .png or .tex")
    return kind


def drawings(instance: Instance, runs: Sequence[Run | None], rows: int = 1) -> list[Canvas]:
    """The problem with each run's path, or with none. A long board takes up to ``rows``."""
    if isinstance(instance, GraphInstance) and fits_a_map(instance.problem):
        notes = [_h_of_vertices(instance, run) for run in runs]
        if drawn := laid_out(instance.problem, notes):
            draw: Callable[..., Canvas] = partial(of_graph, instance.problem, drawn)
            return [
                draw(own, (run and run.states) or ()) for own, run in zip(notes, runs, strict=True)
            ]
    return [_drawing(instance, run, rows) for run in runs]


def _drawing(instance: Instance, run: Run | None, rows: int) -> Canvas:
    """One run on a problem that is no small graph."""
    states, moves = (run.states or (), run.solution or ()) if run else ((), ())
    if isinstance(instance, GridInstance):
        found = run.found if run else None
        searched = found.tree.graph if isinstance(found, PlainSearch) else ()
        return of_grid(instance.trip, searched, states)
    if isinstance(instance, FlipInstance):
        pressed = [move for move in dict.fromkeys(moves) if moves.count(move) % 2]
        return of_lights(instance.puzzle.tokens, instance.puzzle.size, pressed)
    if isinstance(instance, BoardInstance):
        cells = [position.cell for position in states[:-1]]
        taken = [cell for cell, move in zip(cells, moves, strict=True) if move.startswith("take")]
        return of_walk(instance.board, cells, taken, rows)
    return of_states((run and run.path) or [instance.show(instance.problem.start)])


def _h_of_vertices(instance: GraphInstance, run: Run | None) -> list[str]:
    """The h under each vertex's name. A user's function may fail on one that no search met."""
    if run is None or run.heuristic in (None, "zero") or not isinstance(run.found, PlainSearch):
        return []
    notes = []
    for vertex in instance.problem.graph:
        try:
            notes.append(f"h={short_text(run.found.h(vertex))}")
        except HeuristicError:
            notes.append("h=?")
    return notes


def _side_by_side(result: SearchResult, panels: list[Canvas]) -> Canvas:
    """The drawings in rows, each under its run's name and result, and their keys below."""
    titles = [_title(run, result) for run in result.runs] or [[]]
    widths = [text_width(line) + 2 * _GAP for title in titles for line in title]
    wide = max(*widths, *(panel.size.real for panel in panels), _NARROWEST) + _GAP
    high = max(panel.size.imag for panel in panels) + 2 * LINE + 2 * _GAP
    down = math.ceil(len(panels) / max(1, _WIDEST // wide))
    across = math.ceil(len(panels) / down)
    keys = dict.fromkeys(
        re.sub("Framed: .*", "The framed tokens are pressed.", panel.key) for panel in panels
    )
    lines = textwrap.wrap(" ".join(keys), int((across * wide - 2 * _GAP) / (LETTER * 10 / 12)))
    canvas = Canvas(complex(across * wide, down * high + len(lines) * LINE + _GAP))
    for at, (title, panel) in enumerate(zip(titles, panels, strict=True)):
        corner = complex(at % across * wide, at // across * high)
        for row, line in enumerate(title):
            canvas.write(corner + complex(_GAP, _GAP + 4 + row * LINE), line, centred=False)
        canvas.paste(panel, corner + complex(2, _GAP + 2 * LINE))
    for row, line in enumerate(lines):
        canvas.write(complex(_GAP, down * high + row * LINE + 4), line, SOFT, 10, centred=False)
    return canvas


def _title(run: Run, result: SearchResult) -> list[str]:
    """A run's name, and on a second line how it ended."""
    measure, texts = result.setup.instance.measure, cost_texts(result)
    worth = "no path" if run.cost is None else f"{measure} {texts[getattr(run, measure)]}"
    name = setting_name(run.algorithm, short_names(result.runs)[run.heuristic])
    return [cut(name, 60), f"{worth}, {run.verdict}, {counted(run.searched, 'node')}"]
