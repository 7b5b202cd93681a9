"""A sliding puzzle's exact answer as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...puzzles.words import counted
from .exact import puzzle_heading
from .terminal import Parts

if TYPE_CHECKING:
    from ...solve.tiles import TilesResult


def show_tiles(result: TilesResult) -> Parts:
    """One puzzle, its verdict, and the tiles to slide."""
    yield puzzle_heading(result, result.puzzle.title)
    yield iter(result.puzzle.show(result.tiles).split("\n"))
    if result.status == "unsolvable":
        yield "Unsolvable: it differs from the goal in parity, which no move changes."
    elif result.solution is None:
        yield f"Unchecked: it takes at least {counted(result.bound or 0, 'move')}."
    else:
        as_published = "" if result.published is None else ", as published"
        yield f"Optimum: {counted(len(result.solution), 'move')}, proved{as_published}."
        yield f"Slide: {' '.join(map(str, result.solution)) or 'nothing'}"
    yield ""
