"""A sliding puzzle's exact answer as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...puzzles.words import counted
from .exact import show_heading
from .terminal import Terminal

if TYPE_CHECKING:
    from ...solve.tiles import TilesResult


def show_tiles(terminal: Terminal, result: TilesResult) -> None:
    """Print one puzzle, its verdict, and the tiles to slide."""
    show_heading(terminal, result, result.puzzle.title)
    terminal.lines(result.puzzle.show(result.tiles).split("\n"))
    if result.status == "unsolvable":
        terminal.show("Unsolvable: it differs from the goal in parity, which no move changes.")
    elif result.solution is None:
        terminal.show(f"Unchecked: it takes at least {counted(result.bound or 0, 'move')}.")
    else:
        as_published = "" if result.published is None else ", as published"
        terminal.show(f"Optimum: {counted(len(result.solution), 'move')}, proved{as_published}.")
        terminal.show(f"Slide: {' '.join(map(str, result.solution)) or 'nothing'}")
    terminal.show("")
