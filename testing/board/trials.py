"""Ask a program or a function for a board's maximum, and judge what it gives."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Integral
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ...formats.board.lists import board_file_lines
from ...formats.files import read_board
from ...marking.board_answers import Ruling, judge_cells, judge_output, judge_value
from ...puzzles.board import Board
from ...puzzles.errors import InputError
from ...verify.board_optimum import solve_board
from ..functions import (
    Function,
    accepts,
    as_total,
    load_function,
    parameters,
    shown,
    split_total,
)
from ..programs import Program
from ..trials import SMALL, CaseFault, CaseResult, Diagnosis, Exhibit, Trials, relative_gap, text_of
from ..worker import LOADING_SECONDS, Handler, NoAnswer, Worker
from .cases import board_size, boards, random_board, simpler_boards
from .mistakes import maximum, misreading

_NAMED = {
    "values": r"(?i)(\w+_)?(values|vals?|profits)",
    "weights": r"(?i)(\w+_)?(weights|wts?)",
    "capacity": r"W|(?i:(\w+_)?(cap|capacity|limit)|max_?w(eight)?)",
}
_OFF_THE_BOARD = -1
_MOST_DRAWN, _MOST_TOTALS = 40, 20_000
_PROOF_SECONDS = 60
_JUDGED_BY_VALUE = ("not-optimal", "illegal")
_VALUE_ALONE = "It gave values without the cells taken, so no walk of its own was checked."
_NO_STEPS = "No steps in the words of `boardproof board` were found, so only maxima were checked."


class _BoardAnswer(NamedTuple):
    value: float | None
    cells: list[int] | None


class BoardTrials(Trials[Board]):
    """Tests a program or a function that solves boards."""

    size = staticmethod(board_size)

    def __init__(
        self, solver: Program | Function | str, negative: bool, claims: str, files: Sequence[str]
    ) -> None:
        self.own = {read_board(file): file for file in files}
        is_negative = any(min(b.capacity, *b.values, *b.weights) <= 0 for b in self.own)
        self._negative, self._claims = negative or is_negative, claims
        self._notes: list[str] = []
        self._program = solver if isinstance(solver, Program) else None
        if isinstance(solver, Program):
            self.worker = solver.worker
            self.default_cases, self.default_timeout, self.least_timeout = 150, 10, 1
        else:
            self.worker = Worker(partial(_load, solver))
            self.default_cases, self.default_timeout, self.least_timeout = 1000, 5, 0.05

    def prepare(self, seconds: float) -> None:
        """Load a function, and ask what of its file was left out."""
        if not self._program:
            self.worker.start(seconds)
            self._notes = self.worker.call(None, LOADING_SECONDS)

    def notes(self) -> list[str]:
        return self._notes

    def cases(self, rng: Random) -> Iterator[Board]:
        """The known traps, and then random boards."""
        return boards(rng, self._negative)

    def small_cases(self, rng: Random) -> Iterator[Board]:
        """Random boards of four or five cells."""
        while True:
            yield random_board(rng, rng.choice((SMALL - 1, SMALL, SMALL)), self._negative)

    def simpler(self, case: Board) -> Iterator[Board]:
        """Boards with fewer cells or smaller numbers."""
        return simpler_boards(case, self._negative)

    def attempt(self, case: Board, seconds: float) -> CaseResult:
        """Hold the solver's answer against the rules, and the maximum if it claims that."""
        optimum = _proved_maximum(case, self.own.get(case)) if self.own else maximum(case)
        if self._program:
            with self._program.run(text_of(board_file_lines(case)), seconds) as finished:
                ruling = judge_output(finished.output, case, optimum)
        else:
            ruling = _judge(self.worker.call(case, seconds), case, optimum)
        faults, gap, value = [], None, ruling.value
        is_bare = ruling.code == "not-optimal" and ruling.taken is None
        if is_bare and self._claims == "complete" and _no_walk_has(value, case):
            message = f"expected the value of a legal walk, found {value}, which none has"
            ruling = Ruling("illegal", message)
        if ruling.code in (None, "not-optimal") and optimum is not None and value is not None:
            gap = relative_gap(optimum - value, optimum)
        if ruling.code and (gap is None or self._claims == "optimal"):
            faults.append(CaseFault(ruling.code, ruling.message, value, ruling.taken))
        unchecked = gap is not None and ruling.taken is None
        remark = _NO_STEPS if self._program else _VALUE_ALONE
        return CaseResult(tuple(faults), value, gap, (remark,) if unchecked else ())

    def diagnose(
        self, case: Board, fault: CaseFault, seen: Mapping[Board, CaseResult], seconds: float
    ) -> Diagnosis:
        """Name a misreading of the rules that gives every value seen, if one does."""
        if fault.code not in _JUDGED_BY_VALUE or fault.found is None or case.cells > _MOST_DRAWN:
            return Diagnosis()
        answers = {case: fault.found} | {
            board: result.value
            for board, result in seen.items()
            if result.value is not None and board.cells <= _MOST_DRAWN
        }
        if fault.found != maximum(case) and (advice := misreading(answers)):
            return Diagnosis(None, advice)
        if fault.code == "not-optimal":
            return Diagnosis(None, "If it does not claim the maximum, use --claims complete.")
        return Diagnosis()

    def exhibit(self, case: Board, fault: CaseFault) -> Exhibit:
        """The board as a table, with the optimal walk and the solver's items."""
        best = solve_board(case)  # CP-SAT, which is held against the table that judged the case.
        cells = range(case.cells)
        rows: dict[str, Iterable[object]] = {
            "cell": cells,
            "value": case.values,
            "weight": case.weights,
            "optimal": ["take" if c in best.taken else "pass" * (c in best.path) for c in cells],
        }
        if fault.steps is not None:
            rows["yours"] = ["take" * (cell in fault.steps) for cell in cells]
        drawing = [f"capacity {case.capacity}; the piece starts on cell {case.start}"]
        for name, row in rows.items() if case.cells <= _MOST_DRAWN else ():
            drawing.append(f"{name:<8}" + "".join(f"{entry!s:>6}" for entry in row))
        data = {"capacity": case.capacity, "values": [*case.values], "weights": [*case.weights]}
        return Exhibit(data, best.value, drawing, {".txt": text_of(board_file_lines(case))})

    def replay(self, case: Board, files: Sequence[Path]) -> list[str]:
        """The saved board is for ``boardproof board``."""
        return ["board", str(files[0])]


def _proved_maximum(board: Board, file: str | None) -> int | None:
    """For the user's own boards, which may be too large for a table, or too hard altogether."""
    result = solve_board(board, time_limit=_PROOF_SECONDS)
    if result.status not in ("optimal", "infeasible"):
        what = file or "a part of a board"
        raise InputError(f"the maximum of {what} was not proved in {_PROOF_SECONDS} s")
    return result.value


def _no_walk_has(total: float | None, board: Board) -> bool:
    """To check a bare number that claims no maximum. On a large board, we may not find out."""
    arriving: dict[int, set[tuple[int, int]]] = defaultdict(set, {board.start: {(0, 0)}})
    for cell in reversed(range(board.cells)):
        value, weight = board.values[cell], board.weights[cell]
        leaving = arriving[cell] | {(v + value, w + weight) for v, w in arriving[cell]}
        if len(leaving) > _MOST_TOTALS:
            return False
        del arriving[cell]
        for stride in board.strides:
            arriving[max(cell - stride, _OFF_THE_BOARD)] |= leaving
    return not any(v == total and w <= board.capacity for v, w in arriving[_OFF_THE_BOARD])


def _load(subject: Function | str) -> Handler:
    """In the worker: load the function, and wrap it to take a board and give an answer."""
    solver = load_function(subject)
    if not accepts(solver.function, "values", "weights", "capacity"):
        found = ", ".join(parameters(solver.function))
        raise InputError(
            f"expected a function of (values, weights, capacity), found one of ({found})"
        )
    order = _order_by_names(solver.function)
    notes = [f"It was called with ({', '.join(order)})."] * (order != [*_NAMED])

    def handler(board: Board | None) -> _BoardAnswer | list[str]:
        """Without a board, the notes from loading the file."""
        if board is None:
            return solver.source.notes + notes
        given = {"values": [*board.values], "weights": [*board.weights], "capacity": board.capacity}
        with solver.source.taking_the_blame():
            return _read(solver.function(*map(given.get, order)), board)

    return handler


def _order_by_names(function: Function) -> list[str]:
    """The three arguments in the function's order if its names tell that, and else in ours."""
    order = [
        part
        for name in [*parameters(function)][: len(_NAMED)]
        for part, pattern in _NAMED.items()
        if re.fullmatch(pattern, name)
    ]
    return order if sorted(order) == sorted(_NAMED) else [*_NAMED]


def _read(returned: Any, board: Board) -> _BoardAnswer:
    """Make sense of what the function returned: a value, the cells taken, or both."""
    if (value := as_total(returned)) is not None and not isinstance(returned, bool):
        return _BoardAnswer(value, None)
    listed, total = split_total(returned)
    if isinstance(listed, Iterable) and not isinstance(listed, str | bytes | Mapping):
        cells = list(islice(listed, board.cells + 1))
        if all(isinstance(cell, Integral) and not isinstance(cell, bool) for cell in cells):
            return _BoardAnswer(total, [int(cell) for cell in cells])
    expected = "expected the value, or the list of the cells taken"
    raise NoAnswer("unreadable", f"{expected}, found {shown(returned)}")


def _judge(answer: _BoardAnswer, board: Board, optimum: int | None) -> Ruling:
    """Rule on the cells if there are any, and on the value that the function gave."""
    if answer.cells is None:
        return judge_value(None if answer.value == -math.inf else answer.value, optimum)
    ruling = judge_cells(answer.cells, board, optimum)
    if ruling.code != "illegal" and answer.value not in (None, ruling.value):
        message = f"it says {answer.value}, but the cells that it takes add up to {ruling.value}"
        return Ruling("wrong-value", message, None, answer.value, ruling.taken)
    return ruling
