"""Each method's whole walk over a board, as page/walks.js reads it."""

from typing import Any

from ...puzzles.board import Board, Walk, replay
from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison, BoardRow
from ..text.compared_methods import BOARD_METHOD_NAMES
from .packing import pack

_JUMPED, _STOOD_ON, _TAKEN = b"012"


def packed_walks(comparison: BoardComparison) -> tuple[str | None, str]:
    """The walks to draw, if there are any, and a sentence on the methods that have none."""
    board, *others = comparison.boards
    if others:
        return None, "To see the methods' paths on a board, compare that board alone."
    if any(run.status == "infeasible" for run in comparison.runs):
        reason = f"every walk weighs more than the capacity, {board.capacity:,}"
        return None, f"There is no path to draw: {reason}."
    names = [BOARD_METHOD_NAMES[run.algorithm] for run in comparison.runs if not run.walk]
    walks = [_walk_data(board, run, run.walk) for run in comparison.runs if run.walk]
    if not walks:
        return None, "There is no path to draw, as no method found one."
    # As text, since JavaScript rounds large whole numbers.
    values, weights = (" ".join(map(str, row)) for row in (board.values, board.weights))
    missing = f"No walk was found by: {', '.join(names)}." if names else ""
    return pack({"values": values, "weights": weights, "walks": walks}), missing


def _walk_data(board: Board, run: BoardRow, walk: Walk) -> dict[str, Any]:
    """One method's walk, as a mark for each cell."""
    marks = bytearray([_JUMPED]) * board.cells
    for mark, cells in (_STOOD_ON, walk.path), (_TAKEN, walk.taken):
        for cell in cells:
            marks[cell] = mark
    value, weight = replay(board, walk)
    return {
        "name": BOARD_METHOD_NAMES[run.algorithm],
        "summary": f"value {value:,} from {counted(len(walk.taken), 'item')}, "
        f"weight {weight:,} of the capacity {board.capacity:,}",
        "marks": marks.decode(),
    }
