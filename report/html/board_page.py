"""Whole walks over a board, each method's or an author's, as page/walks.js reads it."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

from ...grading.board_output.marker import Walked
from ...puzzles.board import Board, Walk
from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison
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
    walks = {BOARD_METHOD_NAMES[run.algorithm]: run.walk for run in comparison.runs if run.walk}
    if not walks:
        return None, "There is no path to draw, as no method found one."
    missing = f"No walk was found by: {', '.join(names)}." if names else ""
    return _packed(board, walks), missing


def marked_walks(walked: Walked) -> tuple[str, str]:
    """An author's walk beside a best one, and a sentence if they printed none."""
    best, own = walked
    assert best.puzzle is not None
    walks = {"Your walk": own, "A best walk": Walk(best.path, best.taken)}
    missing = "" if own else "No steps were read from your output, so your walk is not drawn."
    return _packed(best.puzzle, walks), missing


def _packed(board: Board, walks: Mapping[str, Walk | None]) -> str:
    """The board and the named walks. Its numbers are text, as JavaScript rounds large ones."""
    values, weights = (" ".join(map(str, row)) for row in (board.values, board.weights))
    drawn = [_walk_data(board, name, walk) for name, walk in walks.items() if walk and walk.path]
    return pack({"values": values, "weights": weights, "strides": board.strides, "walks": drawn})


def _walk_data(board: Board, name: str, walk: Walk) -> dict[str, Any]:
    """One walk, as a mark for each cell. An author's walk may break any rule."""
    marks = bytearray([_JUMPED]) * board.cells
    for mark, cells in (_STOOD_ON, walk.path), (_TAKEN, walk.taken):
        for cell in cells:
            if 0 <= cell < board.cells:
                marks[cell] = mark
    taken = [mark == _TAKEN for mark in marks]
    value, weight = (sum(compress(row, taken)) for row in (board.values, board.weights))
    return {
        "name": name,
        "summary": f"value {value:,} from {counted(sum(taken), 'item')}, "
        f"weight {weight:,} of the capacity {board.capacity:,}",
        "marks": marks.decode(),
    }
