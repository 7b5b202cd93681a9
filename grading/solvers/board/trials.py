"""Ask a program or a function for a board's maximum, and judge what it gives."""

import math
import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Integral
from random import Random
from typing import Any

from ....formats.board.lists import board_file_lines
from ....formats.files import read_board
from ....puzzles.board import DEFAULT_STRIDES, Board
from ....puzzles.errors import flag
from ....puzzles.words import first_match
from ....solve.board import solve_board
from ....solve.usercode.parameters import accepts, parameter_names, required_parameters
from ...board_output.answers import mark_answer, mark_output
from ..expressions import evaluate
from ..flags import Flags
from ..loading import Loaded, as_total, shown
from ..programs import Program
from ..trials import CaseFault, CaseResult, Diagnosis, Exhibit, Trials, relative_gap, text_of
from ..worker import CannotTest, NoAnswer, Worker
from .cases import board_size, boards, numbers_of, simpler_boards
from .mistakes import maximum, misreading

_NAMED = {
    "values": r"(?i)(\w+_)?(values|vals?|profits)|v",
    "weights": r"w|(?i:(\w+_)?(weights|wts?))",
    "capacity": r"W|(?i:(\w+_)?(cap|capacity|limit)|max_?w(eight)?)",
}
_MOST_DRAWN, _MOST_TOTALS = 40, 50_000
_PROOF_SECONDS = 60
_ONE_ITEM_FITS = Board(7, [8, 8, 9], [8, 8, 7])
_NO_CELLS = ((1, 0, 0), (9,), (7,))  # Other ways to name that item, in falling order.
_VALUE_ALONE = "It gave values without the cells taken, so no walk of its own was seen."


class BoardTrials(Trials[Board]):
    """Tests a program or a function that solves boards."""

    size = staticmethod(board_size)

    def __init__(self, solver: Worker, typed: str, flags: Flags) -> None:
        self.solver, self._flags = solver, flags
        self.own = {read_board(file, strides=flags.strides): file for file in flags.on}
        self._strides = DEFAULT_STRIDES if flags.strides is None else flags.strides
        self._negative = flags.negative or any(min(numbers_of(board)) <= 0 for board in self.own)
        self.notes = []
        if not isinstance(solver, Program):
            self._call, self.notes = solver.call(_call_of, typed, flags, is_setup=True)
            self._refuse_other_lists()

    def _refuse_other_lists(self) -> None:
        """Refuse a function that marks each cell with 0 or 1, or lists values or weights."""
        fault = self.run(_ONE_ITEM_FITS).fault("illegal")
        if fault and fault.steps in _NO_CELLS:
            raise CannotTest(
                "expected the cells taken, counting from 0, found a list of another kind; give "
                f"{flag('call')} an expression for the value alone, or for those cells"
            )

    def cases(self, rng: Random) -> Iterator[Board]:
        """The known traps, and then random boards."""
        return self._fair_ones(boards(rng, self._negative))

    def simpler(self, case: Board) -> Iterator[Board]:
        """Boards with fewer cells or smaller numbers."""
        return self._fair_ones(simpler_boards(case))

    def _fair_ones(self, made: Iterable[Board]) -> Iterator[Board]:
        """Those boards that the solver must take, with the strides that it is for."""
        return filter(self._is_fair, (replace(board, strides=self._strides) for board in made))

    def _is_fair(self, board: Board) -> bool:
        """Whether the solver must take this board. There is no agreed answer if nothing fits."""
        if self._negative:
            return board.capacity >= 0 or maximum(board) is not None
        return min(numbers_of(board)) > 0

    def attempt(self, case: Board) -> CaseResult:
        """Hold the solver's answer against the rules, and the maximum if it claims that."""
        optimum = _proved_maximum(case) if self.own else maximum(case)
        if isinstance(self.solver, Program):
            with self.solver.run(text_of(board_file_lines(case))) as finished:
                finding, value, taken = mark_output(finished.output, case, optimum)
        else:
            answer = self.solver.call(_answer, self._call, case)
            finding, value, taken = mark_answer(case, optimum, *answer)
        faults = (CaseFault(finding.code, finding.message, value, taken),) if finding else ()
        if (finding and finding.code != "not-optimal") or optimum is None or value is None:
            return CaseResult(faults, value)
        if taken is None:
            self.notes.append(_VALUE_ALONE)
        if finding and self._flags.claims == "complete":
            if taken is None and not _some_walk_has(value, case):
                message = f"expected the value of a legal walk, found {value}, which none has"
                return CaseResult((CaseFault("illegal", message, value),), value)
            faults = ()
        return CaseResult(faults, value, relative_gap(optimum - value, optimum))

    def diagnose(
        self, case: Board, fault: CaseFault, seen: Mapping[Board, CaseResult]
    ) -> Diagnosis:
        """Name a misreading of the rules that gives every value seen, if one does."""
        answers = {board: one.value for board, one in seen.items() if one.value is not None}
        # The user's own boards may be too large to solve under each misreading.
        if not self.own and fault.found is not None and (advice := misreading(answers)):
            return Diagnosis(None, advice)
        if fault.code == "not-optimal":
            return Diagnosis(None, "If it does not claim the maximum, use --claims complete.")
        return Diagnosis()

    def exhibit(self, case: Board, fault: CaseFault) -> Exhibit:
        """The board as a table, with the optimal walk and the solver's items."""
        best = solve_board(case)  # CP-SAT, which is held against the table that judged the case.
        cells = range(case.cells)
        marks = dict.fromkeys(best.path, "pass") | dict.fromkeys(best.taken, "take")
        rows: dict[str, Iterable[object]] = {
            "cell": cells,
            "value": case.values,
            "weight": case.weights,
            "optimal": [marks.get(cell, "") for cell in cells],
        }
        if fault.steps is not None:
            rows["yours"] = ["take" if cell in fault.steps else "" for cell in cells]
        drawing = [f"capacity {case.capacity}; the piece starts on cell {case.start}"]
        for name, row in rows.items() if case.cells <= _MOST_DRAWN else ():
            drawing.append(f"{name:<8}" + "".join(f"{entry!s:>6}" for entry in row))
        files = {".txt": text_of(board_file_lines(case))}
        replay = ["board", "{}.txt", *Flags(strides=self._flags.strides).as_words()]
        return Exhibit(_parts_of(case), best.value, drawing, files, replay)


def _parts_of(board: Board) -> dict[str, Any]:
    """The board as plain data, under the names that a call sees."""
    return {"capacity": board.capacity, "values": [*board.values], "weights": [*board.weights]}


def _proved_maximum(board: Board) -> int | None:
    """The maximum of a user's own board, which may be too large for a table."""
    result = solve_board(board, time_limit=_PROOF_SECONDS)
    if result.status not in ("optimal", "infeasible"):
        raise CannotTest(f"the maximum of {board.cells:,} cells was not proved in time")
    return result.value


def _some_walk_has(total: float, board: Board) -> bool:
    """Whether a legal walk has this value. That is all there is to check of a number alone."""
    most = total - sum(min(value, 0) for value in board.values)
    # For each cell so far, the least weight of each value that a walk from there can have.
    lightest: list[dict[float, int]] = [{0: 0}] * max(board.strides)
    for value, weight in zip(board.values, board.weights, strict=True):
        passing = [pair for stride in board.strides for pair in lightest[-stride].items()]
        taking = [(v + value, w + weight) for v, w in passing if v + value <= most]
        # Of two equal values the lighter comes last, and so stays.
        lightest = [*lightest[1:], dict(sorted(passing + taking, reverse=True))]
        if len(lightest[-1]) > _MOST_TOTALS:
            raise CannotTest("the board is too large to check a value alone; give the cells taken")
    return lightest[-1].get(total, math.inf) <= board.capacity


def _call_of(solver: Loaded, typed: str, flags: Flags) -> tuple[str, list[str]]:
    """In the worker: the stated call, or the one that the parameters' names give, and notes."""
    if flags.call:
        return flags.call, solver.notes
    names = parameter_names(solver.function)
    named = [first_match(_NAMED, name) for name in names[: len(_NAMED)]]
    order = named if set(named) == set(_NAMED) else [*_NAMED]
    is_contradicted = any(part not in ("", ours) for part, ours in zip(named, order, strict=False))
    if is_contradicted or not accepts(solver.function, len(order)):
        raise CannotTest(
            f"expected a function of (values, weights, capacity), found one of "
            f"({', '.join(names)}); state the call, starting from: "
            f"boardproof test board {shlex.join(_suggestion(solver, typed, flags))}"
        )
    notes = [] if order == [*_NAMED] else [f"It was called with ({', '.join(order)})."]
    return f"{solver.name}({', '.join(order)})", solver.notes + notes


def _suggestion(solver: Loaded, typed: str, flags: Flags) -> list[str]:
    """Arguments with a --call. An unknown parameter is most often the items, or their number."""
    arguments = (
        first_match(_NAMED, one.name)
        or ("[*zip(values, weights)]" if "item" in one.name else "len(values)")
        for one in required_parameters(solver.function)
    )
    return [typed, *replace(flags, call=f"{solver.name}({', '.join(arguments)})").as_words()]


def _answer(solver: Loaded, call: str, board: Board) -> tuple[float | None, list[int] | None]:
    """In the worker: call the function. It may give a value, the cells taken, or both."""
    with solver.excusing():
        returned = evaluate(call, solver.names() | _parts_of(board))
    if (value := as_total(returned)) is not None:
        return None if value == -math.inf else value, None
    readings = [(returned, None)]
    if isinstance(returned, tuple | list) and len(returned) == 2:
        readings += [(returned[0], returned[1]), (returned[1], returned[0])]
    for listed, total in readings:
        if isinstance(listed, Iterable) and not isinstance(listed, str | bytes | Mapping):
            cells = list(islice(listed, board.cells + 2))
            if all(isinstance(cell, Integral) and not isinstance(cell, bool) for cell in cells):
                return as_total(total), [int(cell) for cell in cells]
    expected = "expected the value, or the list of the cells taken"
    raise NoAnswer("unreadable", f"{expected}, found {shown(returned)}")
