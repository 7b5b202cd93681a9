"""Solve a board by the chosen method, and replay the answer against the rules."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from typing import Any, Literal

from ..models.board.incumbent import Incumbent
from ..models.board.kernels.dynamic import MAX_ENTRIES, MAX_ROW, TableTooLarge, solve_with_table
from ..models.board.kernels.presolve import solve_with_presolve
from ..models.deadline import Deadline, OutOfTime
from ..models.linear import Row, weighted_sum
from ..models.where import Names, board_names
from ..puzzles.arguments import listed
from ..puzzles.board import Board, Walk, replay
from ..puzzles.errors import (
    ContradictionError,
    InputError,
    Interrupted,
    flag,
    require_choice,
    require_type,
)
from .constraints import MOST_SOLUTIONS, Formulation, ModelAnswer, Questions, answer

Status = Literal["optimal", "feasible", "infeasible", "unknown"]
METHODS = ("auto", "presolve", "cpsat", "dp")
ALWAYS_CPSAT_UP_TO = 50
_SMALL_TABLE = 1_000_000
_EXACT_IN_FLOATS = 2**53  # Beyond it CP-SAT's linear relaxation cannot tell close values apart.


@dataclass(frozen=True)
class BoardResult(ModelAnswer):
    """The best walk found, and a ``bound`` that no walk can beat. Cells are in walking order."""

    status: Status
    value: int | None
    bound: int | None
    weight: int | None
    path: tuple[int, ...] = field(repr=False)
    taken: tuple[int, ...] = field(repr=False)
    method: str
    seconds: float

    @property
    def is_cut_short(self) -> bool:
        """Whether the solve was stopped before its proof, or a further question was."""
        return self.status in ("feasible", "unknown") or self.unfinished is not None

    def to_json(self) -> dict[str, object]:
        """All the fields, with the long ones that ``repr`` leaves out."""
        return {**super().to_json(), "path": self.path, "taken": self.taken}


class ModelResult(BoardResult):
    """What a ``BoardModel`` gives. Its claims are about that model, with all that was added."""


def solve_board(
    board: Board,
    *,
    method: str = "auto",
    time_limit: float | None = None,
    where: Iterable[str] = (),
    all_solutions: bool = False,
    most: int = MOST_SOLUTIONS,
    explain: bool = False,
) -> BoardResult:
    """Find the most valuable walk. Ctrl-C raises ``Interrupted`` with the result so far.

    - ``board``: the puzzle.
    - ``method``: ``cpsat`` solves the whole constraint model, ``dp`` is dynamic programming, and
      ``presolve`` settles most items by a bound first. ``auto`` chooses by the board's size.
    - ``time_limit``: the seconds after which the best walk so far is given, with a bound.
    - ``where``: linear constraints in Python, such as ``"sum(take) <= 2"``. They see ``take``,
      ``visit``, ``value``, ``weight``, ``values``, ``weights`` and ``cells``.
    - ``all_solutions``: list each optimal set of items in ``solutions``, up to ``most`` of them.
    - ``explain``: give in ``constraints`` the optimum without each one, and without the capacity.

    >>> result = solve_board(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]))
    >>> result.status, result.value, result.taken
    ('optimal', 19, (5, 3, 1))
    >>> solve_board(result.puzzle, where=["sum(take) <= 2"]).value
    16
    """
    require_type("board", board, Board)
    require_choice("method", method, METHODS)
    where = listed("where", where)
    if where and method not in ("auto", "cpsat"):
        raise InputError(f"only CP-SAT knows {flag('where')}; leave out {flag('method', method)}")
    if method == "cpsat" or where or (method == "auto" and board.cells <= ALWAYS_CPSAT_UP_TO):
        import_module("ortools.sat.python.cp_model")  # Slow, and no part of the solve's time.
    model = _BoardFormulation(board, method, Deadline(time_limit))
    if where or all_solutions or explain:
        return answer(model, Questions(where, all_solutions, most, explain))
    return model.solve([])


class _BoardFormulation(Formulation[BoardResult]):
    """A board's variables are ``take`` for each cell, and then ``visit``."""

    puzzle: Board

    def __init__(self, board: Board, method: str, deadline: Deadline) -> None:
        self.puzzle, self._method, self.deadline = board, method, deadline
        self.size, self.choices = 2 * board.cells, board.cells

    def names(self, x: Sequence[Any]) -> Names:
        return board_names(self.puzzle, x)

    def objective(self, x: Sequence[Any]) -> Any:
        return weighted_sum(self.puzzle.values, x)

    def solve(self, rows: Sequence[Row], any_solution: bool = False) -> BoardResult:
        solve = _Solve(self.puzzle, self._method, self.deadline)
        try:
            with suppress(OutOfTime):
                solve.run(rows, any_solution)
        except KeyboardInterrupt:
            raise Interrupted(solve.result()) from None
        return solve.result()

    def point(self, result: BoardResult) -> list[int] | None:
        chosen = {*result.taken, *(self.choices + cell for cell in result.path)}
        return [int(at in chosen) for at in range(self.size)] if result.path else None

    def solution(self, result: BoardResult) -> Walk:
        return Walk(result.path, result.taken)

    def relaxations(self) -> dict[str, Formulation[BoardResult]]:
        """The board with room for all its items."""
        roomy = replace(self.puzzle, capacity=sum(map(abs, self.puzzle.weights)))
        return {"capacity": _BoardFormulation(roomy, self._method, self.deadline)}


def replayed_result(
    board: Board, incumbent: Incumbent, method: str, deadline: Deadline
) -> BoardResult:
    """What a solver claims, once its walk has obeyed the rules and agreed with the claim."""
    best, bound = incumbent.best, incumbent.bound
    if best is None:
        if incumbent.infeasible:
            return BoardResult("infeasible", None, None, None, (), (), method, deadline.elapsed)
        return BoardResult("unknown", None, bound, None, (), (), method, deadline.elapsed)
    value, weight = replay(board, best.walk)
    if incumbent.infeasible or value != best.value or value > bound:
        raise ContradictionError(f"a walk of value {value} refutes the {method} solver's claim")
    status: Status = "optimal" if value == bound else "feasible"
    path, taken = tuple(best.walk.path), tuple(best.walk.taken)
    return BoardResult(status, value, bound, weight, path, taken, method, deadline.elapsed)


class _Solve:
    """One solve, which has a result at whatever point it is stopped."""

    def __init__(self, board: Board, method: str, deadline: Deadline) -> None:
        self._board = board
        self._confirms = method == "auto" and board.cells <= ALWAYS_CPSAT_UP_TO
        if method == "auto":
            suits_cpsat = self._confirms and sum(map(abs, board.values)) <= _EXACT_IN_FLOATS
            method = "cpsat" if suits_cpsat else "presolve"
        self._method = method
        self._deadline = deadline
        self._incumbent = Incumbent(board)

    def run(self, rows: Sequence[Row], any_walk: bool) -> None:
        """Run the method, and under ``auto`` on a small plain board get a second opinion."""
        if rows:
            self._method, self._incumbent.best = "cpsat", None  # Taking nothing may break a row.
            from ..models.board.constrained import solve_constrained

            solve_constrained(self._board, rows, self._incumbent, self._deadline, any_walk)
            return
        if self._method == "dp":
            self._fill_table()
        elif self._method == "presolve":
            self._presolve()
        else:
            self._cpsat()
        if self._confirms:
            self._confirm_with_table()

    def result(self) -> BoardResult:
        """The best that is known so far, replayed against the rules."""
        found = replayed_result(self._board, self._incumbent, self._method, self._deadline)
        return found.to(self._board)

    def _presolve(self) -> None:
        """Run the presolved solver, whose stages may name themselves as the method."""
        self._method = "presolve"
        announce = partial(setattr, self, "_method")
        solve_with_presolve(self._board, self._incumbent, self._deadline, announce)

    def _cpsat(self) -> None:
        """Solve the whole model. Under ``auto``, presolve takes over after a short try."""
        from ..models.board.flow_model import solve_with_cpsat
        from ..models.cpsat import Work

        work = Work(deterministic_time=0.1, conflicts=2000) if self._confirms else None
        solve_with_cpsat(self._board, self._incumbent, self._deadline, work)
        self._incumbent.log("CP-SAT")
        if work and not self._incumbent.proved:
            self._presolve()

    def _fill_table(self) -> None:
        """Dynamic programming, refused where its table would be too large."""
        try:
            solve_with_table(self._board, self._incumbent, self._deadline)
        except TableTooLarge:
            raise InputError(
                f"this board would pass the limit of the dp method ({MAX_ENTRIES:,} table entries, "
                f"or {MAX_ROW:,} for one cell); use {flag('method', 'auto')}"
            ) from None
        self._incumbent.log("dynamic programming")

    def _confirm_with_table(self) -> None:
        """Hold the answer against dynamic programming, where its table is small."""
        second = Incumbent(self._board)
        with suppress(TableTooLarge):
            solve_with_table(self._board, second, self._deadline, _SMALL_TABLE)
            second.log("second opinion by dynamic programming")
            claimed, by_table = (_claim(one) for one in (self._incumbent, second))
            if claimed != by_table:
                solver = "CP-SAT" if self._method == "cpsat" else "the presolved solver"
                raise ContradictionError(
                    f"{solver} gives {claimed} and dynamic programming gives {by_table}"
                )


def _claim(incumbent: Incumbent) -> str:
    """What a solver has proved, in words."""
    return "infeasible" if incumbent.infeasible else f"the maximum {incumbent.bound}"
