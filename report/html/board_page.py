"""Each method's whole walk over a board, as page/walks.js reads it."""

from typing import Any

from ...experiments.board_methods import BoardComparison, BoardRow
from ...puzzles.board import Board, Walk, replay
from ..text.compared_methods import BOARD_METHOD_NAMES
from ..text.terminal import counted
from .packing import pack

_JUMPED, _STOOD_ON, _TAKEN = b"012"


def packed_walks(comparison: BoardComparison) -> str | None:
    """None if no method has a walk, or there are several boards."""
    if not comparison.is_one_file:
        return None
    board = comparison.board
    walks = [_walk_data(board, run, run.walk) for run in comparison.runs if run.walk]
    if not walks:
        return None
    # As text, since JavaScript rounds large whole numbers.
    values, weights = (" ".join(map(str, row)) for row in (board.values, board.weights))
    return pack({"values": values, "weights": weights, "walks": walks})


def missing_walks(comparison: BoardComparison) -> str:
    """A sentence on the methods that have no walk to draw."""
    if not comparison.is_one_file:
        return "To see the methods' paths on a board, compare that board alone."
    names = [BOARD_METHOD_NAMES[run.algorithm] for run in comparison.runs if not run.walk]
    if any(run.status == "infeasible" for run in comparison.runs):
        capacity = comparison.board.capacity
        return f"There is no path to draw: every walk weighs more than the capacity, {capacity:,}."
    if not comparison.runs:
        return "There is no path to draw, as no method finished."
    return f"No walk was found by: {', '.join(names)}." if names else ""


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
