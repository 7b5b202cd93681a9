"""The board puzzle by dynamic programming. It uses nothing of the other solvers.

For each cell, from the left, the table lists the (weight, value) totals of the walks from that
cell off the board. A total that another beats on both counts is dropped, so a row is never
longer than the range of weights, and is often far shorter.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import Board, Walk
from ....puzzles.errors import InputError, flag
from ...deadline import check_deadline
from ..incumbent import Incumbent

MAX_ENTRIES = 250_000_000  # One to four bytes each.
MAX_ROW = 5_000_000
_FIRST_FORECAST = 1 / 64  # Of the limit. Another follows whenever the table has doubled.
_FORECAST_ITEMS = 100
_FORECAST_ROW = 1_000_000  # A trial row that has grown so long is not tried further.
_FORECAST_MARGIN = 1.25

_Origins = NDArray[np.unsignedinteger[Any]]


class TableTooLarge(InputError):
    """The table would pass its limit on entries."""


class _Row(NamedTuple):
    """One cell's undominated totals, and where each came from."""

    weights: NDArray[np.int64]
    values: NDArray[np.int64]

    def plus(self, weight: int, value: int) -> "_Row":
        """The totals after taking one more item."""
        return _Row(self.weights + weight, self.values + value)


_OFF_BOARD = _Row(np.zeros(1, np.int64), np.zeros(1, np.int64))


def solve_with_table(board: Board, incumbent: Incumbent, max_entries: int = MAX_ENTRIES) -> None:
    """Prove the maximum, or raise TableTooLarge as soon as the table is bound for its limit."""
    rows: dict[int, _Row] = {}
    origins: list[_Origins] = []
    # Negative weights further right may still make room for a total that is too heavy now.
    room = board.capacity - (sum(board.weights) - sum(map(abs, board.weights))) // 2
    forget_after = max((stride for stride in board.strides if stride < board.cells), default=1)
    entries, next_forecast = 0, max_entries * _FIRST_FORECAST
    for cell, (weight, value) in enumerate(zip(board.weights, board.values, strict=True)):
        room += min(weight, 0)
        onward = [rows[cell - stride] if stride <= cell else _OFF_BOARD for stride in board.strides]
        choices = [*onward, *(row.plus(weight, value) for row in onward)]
        rows[cell], origin = _undominated(choices, room)
        origins.append(origin)
        rows.pop(cell - forget_after, None)
        entries += len(origin)
        is_too_large = entries > max_entries or len(origin) > MAX_ROW
        if entries > next_forecast and not is_too_large:
            next_forecast = 2 * entries
            shortest = min(list(rows.values())[-board.strides[0] :], key=lambda r: len(r.weights))
            allowed = max_entries * _FORECAST_MARGIN - entries
            is_too_large = _later_rows_exceed(allowed, board, cell, shortest, room)
        if is_too_large:
            raise TableTooLarge(
                f"this board would pass the limit of the dp method ({max_entries:,} table entries, "
                f"or {MAX_ROW:,} for one cell); use {flag('method', 'auto')}"
            )
    totals = rows[board.start].values
    if totals.size:
        incumbent.offer(int(totals[-1]), _trace_back(board, origins))
        incumbent.tighten(int(totals[-1]))
    else:
        incumbent.infeasible = True


def _later_rows_exceed(allowed: float, board: Board, cell: int, row: _Row, room: int) -> bool:
    """Forecast whether the rows after this cell hold more than ``allowed`` entries.

    Rows mostly grow. They shrink where far better items dominate the totals so far, so the best
    items still to come are tried on this row first.
    """
    cells_left = board.start - cell
    if len(row.weights) * cells_left <= allowed:
        return False
    values, weights = (np.array(x[cell + 1 :]) for x in (board.values, board.weights))
    check_deadline()
    for weight, value in _best_bundles(values, weights, room - int(row.weights[0])):
        row = _undominated([row, row.plus(weight, value)], room)[0]
        if len(row.weights) * cells_left <= allowed:
            return False
        if len(row.weights) > _FORECAST_ROW:
            break
    return True


def _best_bundles(
    values: NDArray[np.int64], weights: NDArray[np.int64], room: int
) -> Iterator[tuple[int, int]]:
    """The weights and values of the items, best first: singly, and then in bundles that double.

    So a few trials show what thousands of good items would do to a row.
    """
    # The room counts every negative weight as taken, so leaving one acts as taking its opposite.
    values, weights = values * np.sign(weights), np.abs(weights)
    useful = np.flatnonzero((values > 0) & (weights <= room))
    best_first = useful[np.argsort(-values[useful] / weights[useful])]
    start = 0
    while start < len(best_first):
        bundle = best_first[start : start + 1 if start < _FORECAST_ITEMS else 2 * start]
        yield int(weights[bundle].sum()), int(values[bundle].sum())
        start += len(bundle)


def _undominated(choices: list[_Row], room: int) -> tuple[_Row, _Origins]:
    """The best totals by rising weight and value, and where in ``choices`` each came from."""
    weights, values = map(np.concatenate, zip(*choices, strict=True))
    check_deadline()
    order = np.argsort(weights, kind="stable")
    check_deadline()
    order = order[weights[order] <= room]
    if order.size:
        ranked = values[order]
        order = order[np.append(True, ranked[1:] > np.maximum.accumulate(ranked)[:-1])]
        order = order[np.append(np.diff(weights[order]) > 0, True)]
    return _Row(weights[order], values[order]), order.astype(np.min_scalar_type(len(weights)))


def _trace_back(board: Board, origins: list[_Origins]) -> Walk:
    """The walk behind the start's best total, by following each entry to its origin."""
    path, taken = [], []
    cell, entry = board.start, len(origins[board.start]) - 1
    while cell >= 0:
        check_deadline()
        path.append(cell)
        entry = int(origins[cell][entry])
        for takes, stride in product((False, True), board.strides):
            length = len(origins[cell - stride]) if stride <= cell else 1
            if entry < length:
                if takes:
                    taken.append(cell)
                cell -= stride
                break
            entry -= length
    return Walk(path, taken)
