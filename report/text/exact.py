"""The fewest presses as text: the board, the verdict, and the presses or the witness."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from ...puzzles.lights import Grid
from ...puzzles.words import counted
from .constraints import show_constraints
from .drawing import Drawing
from .terminal import Parts, duration, heading

if TYPE_CHECKING:
    from ...solve.exact import ExactResult
    from ...solve.tiles import TilesResult

_DRAWN_COLUMNS, _DRAWN_ROWS = 25, 50
_LISTED_LABELS = 700


def show_exact(result: ExactResult, out: str | None = None) -> Parts:
    """One puzzle with its answer. ``out`` is the file that its presses are written to."""
    puzzle = result.puzzle
    if isinstance(puzzle, Grid):
        shape = f"{result.rows:,} x {result.columns:,}"
        if puzzle.torus:
            shape += " torus"
    elif puzzle.shape:
        shape = f"{result.rows} x {result.columns} game ID"
    else:
        shape = "graph of " + counted(len(puzzle.names), "vertex", "vertices")
        shape += " and " + counted(puzzle.edges, "edge")
    nullity = "" if result.nullity is None else f", nullity {result.nullity:,}"
    yield puzzle_heading(result, shape + nullity)
    marked = result.witness or result.presses or ()
    if result.columns and result.columns <= _DRAWN_COLUMNS and (result.rows or 0) <= _DRAWN_ROWS:
        rows = puzzle.picture(puzzle.rows if isinstance(puzzle, Grid) else puzzle.lit)
        yield Drawing("".join(rows), result.columns, marked)
    yield _verdict(result)
    name = "Witness" if result.status == "unsolvable" else "Presses"
    if marked and len(marked) <= _LISTED_LABELS:
        yield f"{name}: {' '.join(marked)}"
    elif result.moves or (result.status == "unsolvable" and not result.conflict):
        yield f"{name}: " + (f"see {out}" if out else "too many to list; use --out FILE")
    yield from show_constraints(result, result.moves, lambda one: " ".join(one.presses) or "none")
    yield ""


def puzzle_heading(result: ExactResult | TilesResult, kind: str) -> Text:
    """Which puzzle of the file this is, its kind, and how long it took."""
    return heading(f"Puzzle {result.index}", f": {kind} ({duration(result.seconds)})")


def _verdict(result: ExactResult) -> str:
    """What was found, and whether it is proved."""
    presses = counted(result.moves or 0, "press", "presses")
    match result.status:
        case "optimal":
            return f"Optimum: {presses}, proved."
        case "feasible":
            return f"Best found: {presses}. Not proved: the lower bound is {result.bound:,}."
        case "unsolvable" if result.conflict:
            return "No solution meets the constraints."
        case "unsolvable":
            return (
                "Unsolvable: every touch flips an even number of the witness's tokens, "
                "and an odd number of them are black."
            )
        case "unknown":
            return "Stopped before any solution was found."
