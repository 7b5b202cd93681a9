"""A sliding puzzle's exact answer as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from ...puzzles.words import counted
from .terminal import Terminal, duration

if TYPE_CHECKING:
    from ...solve.tiles import TilesResult


def show_tiles(terminal: Terminal, result: TilesResult) -> None:
    """Print one puzzle, its verdict, and the tiles to slide."""
    facts = f": {result.puzzle.title} ({duration(result.seconds)})"
    terminal.show(Text.assemble((f"Puzzle {result.index}", "bold"), facts))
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
