"""The figure of a search: the problem as its kind is drawn, with each run's path."""

import textwrap
from collections.abc import Sequence

from ...formats.safe_write import FilePath, write_whole
from ...graph.algorithms import PlainSearch
from ...graph.problems.network import MOST_EDGES, MOST_VERTICES, fits_a_map
from ...puzzles.errors import InputError, require_type
from ...puzzles.words import counted
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from ...solve.instances.instance import Instance
from ...solve.instances.network import GraphInstance
from ...solve.run import Run
from ...solve.search import SearchResult
from ..exports.names import suffix_of
from ..text.run_names import short_names
from ..text.search import cost_texts
from ..text.terminal import shortened
from .canvas import LETTER, SOFT, Canvas, arranged, of_text
from .graphs import of_graph
from .grids import of_grid
from .puzzles import of_lights, of_states, of_walk
from .svg import as_svg
from .tikz import as_tikz

_WIDEST = 1700
_KEY_SIZE, _SHORTEST_KEY_LINE = 10, 50


def write_figure(result: SearchResult, path: FilePath) -> None:
    """Draw the problem with each run, as ``.svg``, ``.pdf``, ``.png`` or a graph as ``.tex``."""
    require_type("result", result, SearchResult)
    kind, instance = figure_kind(path), result.setup.instance
    if isinstance(instance, GraphInstance):
        if not fits_a_map(instance.problem):
            raise InputError(
                f"a figure draws a graph of up to {MOST_VERTICES} vertices and {MOST_EDGES} edges, "
                "and this one has more"
            )
    elif kind == "tex":
        raise InputError("only a graph is drawn as .tex; name a .svg, .pdf or .png")
    canvas = _side_by_side(result)
    if kind in ("pdf", "png"):
        from .paint import painted  # matplotlib loads slowly.

        write_whole(path, painted(canvas, kind))
    else:
        write_whole(path, as_svg(canvas) if kind == "svg" else as_tikz(canvas))


def figure_kind(path: FilePath) -> str:
    """The format that a file's name asks for."""
    return suffix_of(path, (".svg", ".pdf", ".png", ".tex"))[1:]


def drawings(instance: Instance, runs: Sequence[Run]) -> list[Canvas]:
    """Draw the problem once for each run, with that run's path."""
    maps = []
    if isinstance(instance, GraphInstance) and fits_a_map(instance.problem):
        maps = of_graph(instance.problem, runs)
    return maps or [_drawing(instance, run) for run in runs]


def _drawing(instance: Instance, run: Run) -> Canvas:
    """Draw one run on a problem that has no map."""
    states, moves = run.states or (), run.solution or ()
    if isinstance(instance, GridInstance):
        searched = run.found.tree.last_nodes() if isinstance(run.found, PlainSearch) else ()
        return of_grid(instance.trip, searched, states)
    if isinstance(instance, FlipInstance):
        pressed = [move for move in set(moves) if moves.count(move) % 2]
        canvas = of_lights(instance.puzzle.tokens, instance.size, pressed)
        canvas.key += " The framed tokens are pressed."
        return canvas
    if isinstance(instance, BoardInstance):
        cells = [position.cell for position in states[:-1]]
        taken = [cell for cell, move in zip(cells, moves, strict=True) if move.startswith("take")]
        return of_walk(instance.board, cells, taken)
    return of_states(run.path or [instance.show(instance.problem.start)])


def _side_by_side(result: SearchResult) -> Canvas:
    """The drawings in rows, each under its run's name and result, and their keys below."""
    instance, runs = result.setup.instance, result.runs
    texts, titled, panels = cost_texts(result), [], drawings(instance, runs)
    for run, name, panel in zip(runs, short_names(runs), panels, strict=True):
        worth = "no path"
        if run.cost is not None:
            worth = f"{instance.measure} {texts[getattr(run, instance.measure)]}"
        title = of_text(
            [shortened(name, 60), f"{worth}, {run.verdict}, {counted(run.searched, 'node')}"]
        )
        titled.append(arranged([title, panel]))
    keys = dict.fromkeys(panel.key for panel in panels)
    rows = arranged(titled, _WIDEST)
    letters = max(_SHORTEST_KEY_LINE, int(rows.size.real / (LETTER * _KEY_SIZE)))
    return arranged([rows, of_text(textwrap.wrap(" ".join(keys), letters), SOFT, _KEY_SIZE)])
