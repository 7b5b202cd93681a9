"""Solve a board by the chosen method, and replay the answer against the rules."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Literal, Self

from ..models.board.incumbent import Incumbent
from ..models.board.kernels.dynamic import TableTooLarge, solve_with_table
from ..models.board.kernels.presolve import solve_with_presolve
from ..models.deadline import Deadline
from ..models.where import MOST_SOLUTIONS, Names, board_names
from ..puzzles.arguments import as_list
from ..puzzles.board import Board, Walk, replay
from ..puzzles.errors import ContradictionError, InputError, flag, require_choice, require_type
from .constraints import ModelAnswer, Solve, answer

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
    where = as_list("where", where)
    if where and method not in ("auto", "cpsat"):
        raise InputError(f"only CP-SAT knows {flag('where')}; leave out {flag('method', method)}")
    if method == "cpsat" or where or (method == "auto" and board.cells <= ALWAYS_CPSAT_UP_TO):
        import_module("ortools.sat.python.cp_model")  # Slow, and no part of the solve's time.
    plain = _BoardSolve(board, Deadline(time_limit), 2 * board.cells, board.values, method=method)
    return answer(plain, where, all_solutions, most, explain)


@dataclass
class _BoardSolve(Solve[BoardResult]):
    """A board's variables are ``take`` for each cell, and then ``visit``."""

    method: str = "auto"

    def __post_init__(self) -> None:
        self._incumbent = Incumbent(self.puzzle, is_constrained=bool(self.rows))

    def names(self, x: Sequence[Any]) -> Names:
        return board_names(self.puzzle, x)

    def point(self, result: BoardResult) -> list[int] | None:
        chosen = {*result.taken, *(self.puzzle.cells + cell for cell in result.path)}
        return [int(at in chosen) for at in range(self.size)] if result.path else None

    def solution(self, result: BoardResult) -> Walk:
        return Walk(result.path, result.taken)

    def relaxations(self) -> dict[str, Self]:
        """The board with room for all its items."""
        roomy = replace(self.puzzle, capacity=sum(map(abs, self.puzzle.weights)))
        return {"capacity": replace(self, puzzle=roomy)}

    def result(self) -> BoardResult:
        return replayed_result(self.puzzle, self._incumbent, self.deadline).to(self.puzzle)

    def run(self) -> None:
        board, incumbent = self.puzzle, self._incumbent
        if self.rows or self.method == "cpsat":
            self._cpsat()
        elif self.method == "dp":
            incumbent.method = "dp"
            solve_with_table(board, incumbent)
            incumbent.log("dynamic programming")
        elif self.method == "presolve" or board.cells > ALWAYS_CPSAT_UP_TO:
            solve_with_presolve(board, incumbent)
        else:
            suits_cpsat = sum(map(abs, board.values)) <= _EXACT_IN_FLOATS
            if suits_cpsat:
                self._cpsat(briefly=True)
            if not (suits_cpsat and incumbent.proved):
                solve_with_presolve(board, incumbent)
            self._confirm_with_table()

    def _cpsat(self, briefly: bool = False) -> None:
        """Give CP-SAT the whole board."""
        from ..models.board.whole_model import solve_with_cpsat

        solve_with_cpsat(self.puzzle, self._incumbent, self.rows, self.any_solution, briefly)

    def _confirm_with_table(self) -> None:
        """Hold the answer against dynamic programming, where its table is small."""
        first, second = self._incumbent, Incumbent(self.puzzle)
        with suppress(TableTooLarge):
            solve_with_table(self.puzzle, second, _SMALL_TABLE)
            second.log("second opinion by dynamic programming")
            if _claim(first) != _claim(second):
                raise ContradictionError(
                    f"the {first.method} solver gives {_claim(first)}, "
                    f"and dynamic programming gives {_claim(second)}"
                )


def replayed_result(board: Board, incumbent: Incumbent, deadline: Deadline) -> BoardResult:
    """What a solver claims, once its walk has obeyed the rules and agreed with the claim."""
    walk, method = incumbent.walk, incumbent.method
    bound = None if incumbent.infeasible else incumbent.bound
    status: Status = "infeasible" if bound is None else "unknown"
    value = weight = None
    if incumbent.value is not None:
        value, weight = replay(board, walk)
        if bound is None or value != incumbent.value or value > bound:
            raise ContradictionError(f"a walk of value {value} refutes the {method} solver's claim")
        status = "optimal" if value == bound else "feasible"
    path, taken = tuple(walk.path), tuple(walk.taken)
    return BoardResult(status, value, bound, weight, path, taken, method, deadline.elapsed)


def _claim(incumbent: Incumbent) -> str:
    """What a solver has proved, in words."""
    return "infeasible" if incumbent.infeasible else f"the maximum {incumbent.bound}"
