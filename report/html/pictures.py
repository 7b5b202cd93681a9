"""A notebook's pictures of results, as SVG on white, which shows on any theme."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..figures.canvas import Canvas
from ..figures.puzzles import of_walk
from ..figures.searches import drawings
from ..figures.svg import as_svg, data_address
from ..text.terminal import printable

if TYPE_CHECKING:
    from ...solve.board import BoardResult
    from ...solve.compare.compare import AnyComparison
    from ...solve.search import SearchResult


class Picture(NamedTuple):
    """The source of an image, and what it shows."""

    address: str
    description: str


def of_canvas(canvas: Canvas, more: str = "") -> Picture:
    """A finished drawing, with any more words after its key."""
    return Picture(data_address(as_svg(canvas)), printable(canvas.key + more))


def of_board_result(result: BoardResult) -> Iterator[Picture]:
    """The board, with the result's walk on it."""
    yield of_canvas(of_walk(result.puzzle, result.path, result.taken))


def of_search(result: SearchResult) -> Iterator[Picture]:
    """The problem as its kind is drawn, with the cheapest path that any run found."""
    by_cost = sorted(result.runs, key=lambda run: math.inf if run.cost is None else run.cost)
    for canvas in drawings(result.setup.instance, by_cost[:1]):
        yield of_canvas(canvas, f" The run is that of {by_cost[0].title}.")


def of_comparison(comparison: AnyComparison) -> Iterator[Picture]:
    """The first plot of the report, which is about the work that each method took."""
    from ..figures.plots import make_plots  # matplotlib loads slowly.

    plot = next(make_plots(comparison))
    yield Picture(plot.address, f"{plot.title}. {plot.caption}")
