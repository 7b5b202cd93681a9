"""Whole walks over a board, each method's or an author's, as page/walks.js reads it."""

from collections.abc import Mapping
from typing import Any

from ...grading.board_output.marker import Walked
from ...puzzles.board import Board, Walk
from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison
from ..text.compared_methods import BOARD_METHOD_NAMES
from .packing import board_data, pack

_JUMPED, _STOOD_ON, _TAKEN = "012"


def packed_walks(comparison: BoardComparison) -> tuple[str | None, str]:
    """The walks to draw, if there are any, and a sentence on the methods that have none."""
    board, *others = comparison.boards
    if others:
        return None, "To see the methods' paths on a board, compare that board alone."
    if any(run.status == "infeasible" for run in comparison.runs):
        return None, (
            "There is no path to draw: every walk weighs more than the capacity, "
            f"{board.capacity:,}."
        )
    walks = {BOARD_METHOD_NAMES[run.algorithm]: run.walk for run in comparison.runs}
    if not any(walks.values()):
        return None, "There is no path to draw, as no method found one."
    names = ", ".join(name for name, walk in walks.items() if not walk)
    return _packed(board, walks), names and f"No walk was found by: {names}."


def marked_walks(walked: Walked) -> tuple[str, str]:
    """An author's walk beside a best one, and a sentence if they printed none."""
    best, own = walked
    walks = {"Your walk": own, "A best walk": Walk(best.path, best.taken)}
    missing = "" if own else "No steps were read from your output, so your walk is not drawn."
    return _packed(best.puzzle, walks), missing


def _packed(board: Board, walks: Mapping[str, Walk | None]) -> str:
    """The board with those of the named walks that exist."""
    drawn = [_walk_data(board, name, walk) for name, walk in walks.items() if walk and walk.path]
    return pack(board_data(board) | {"walks": drawn})


def _walk_data(board: Board, name: str, walk: Walk) -> dict[str, Any]:
    """One walk, as a mark for each cell. An author's walk may break any rule."""
    cells = range(board.cells)
    taken = set(walk.taken).intersection(cells)
    marks = dict.fromkeys(walk.path, _STOOD_ON) | dict.fromkeys(taken, _TAKEN)
    value, weight = (sum(map(row.__getitem__, taken)) for row in (board.values, board.weights))
    return {
        "name": name,
        "summary": f"value {value:,} from {counted(len(taken), 'item')}, "
        f"weight {weight:,} of the capacity {board.capacity:,}",
        "marks": "".join(marks.get(cell, _JUMPED) for cell in cells),
    }
