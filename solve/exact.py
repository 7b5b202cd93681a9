"""Solve Lights Out on any shape exactly, and replay the presses or the witness."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, overload

from ..models.deadline import Deadline
from ..models.flip.kernels.shapes import GridSolver, NetworkSolver
from ..models.where import MOST_SOLUTIONS, Names, flip_names
from ..puzzles.arguments import as_list, require_progress
from ..puzzles.errors import ContradictionError, InputError, require_type
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network
from ..puzzles.progress import Progress, silent
from ..puzzles.tiles import SlidingPuzzle
from .constraints import ModelAnswer, Solve, answer
from .tiles import TilesResult, solve_tiles

DEFAULT_TIME_LIMIT = 60.0
MOST_LABELLED_TOKENS = 1_000_000
Status = Literal["optimal", "feasible", "unsolvable", "unknown"]


@dataclass(frozen=True)
class ExactResult(ModelAnswer):
    """``presses`` or, for an unsolvable board, ``witness``; as labels, and as a ``picture``.

    Every touch flips an even number of a witness's tokens, and an odd number of them are black.
    Above a million tokens there are no labels. Where only the constraints leave no solution, there
    is a ``conflict`` and no witness.
    """

    rows: int | None
    columns: int | None
    status: Status
    moves: int | None
    bound: int | None
    presses: tuple[str, ...] | None = field(repr=False)
    witness: tuple[str, ...] | None = field(repr=False)
    nullity: int | None
    seconds: float
    picture: tuple[str, ...] | None = field(repr=False)
    index: int = 0  # The puzzle's place in its file.

    def to_json(self) -> dict[str, object]:
        """The fields but for the picture, and the size of a graph."""
        edges = getattr(self.puzzle, "edges", None)
        vertices = None if edges is None else len(self.puzzle.names)
        marked = {"presses": self.presses, "witness": self.witness}
        return {**super().to_json(), **marked, "vertices": vertices, "edges": edges}


@dataclass(frozen=True)
class Presses:
    """One of a puzzle's optimal solutions."""

    presses: tuple[str, ...] | None


@overload
def solve_exact(puzzle: SlidingPuzzle, **settings: Any) -> TilesResult: ...
@overload
def solve_exact(puzzle: FlipPuzzle | Grid | Network, **settings: Any) -> ExactResult: ...
def solve_exact(  # type: ignore[misc]
    puzzle: FlipPuzzle | Grid | Network | SlidingPuzzle,
    *,
    time_limit: float | Literal["default"] | None = "default",
    where: Iterable[str] = (),
    all_solutions: bool = False,
    most: int = MOST_SOLUTIONS,
    explain: bool = False,
    progress: Progress = silent,
) -> ExactResult | TilesResult:
    """Find the fewest moves. Ctrl-C raises ``Interrupted`` with the result so far.

    - ``puzzle``: a flip puzzle, a rectangle or torus, a graph, or a sliding puzzle.
    - ``time_limit``: the seconds after which the best presses so far are given, with a bound.
      The default is 60, but an 8- or 15-puzzle is always finished.
    - ``where``: linear constraints in Python, such as ``'press["A1"] == 0'`` or
      ``"sum(presses) >= 6"``.
    - ``all_solutions``: list each optimal set of presses in ``solutions``, up to ``most`` of them.
    - ``explain``: give in ``constraints`` the optimum without each one.
    - ``progress``: told how far the proof of a sliding puzzle has come.

    >>> solve_exact(Grid.from_picture(["111", "111", "111"])).presses
    ('A1', 'A3', 'B2', 'C1', 'C3')
    """
    require_type("puzzle", puzzle, FlipPuzzle, Grid, Network, SlidingPuzzle)
    require_progress(progress)
    where = as_list("where", where)
    has_questions = where or all_solutions or explain
    if time_limit == "default":
        always_ends = isinstance(puzzle, SlidingPuzzle) and puzzle.side < 5
        time_limit = None if always_ends else DEFAULT_TIME_LIMIT
    if isinstance(puzzle, SlidingPuzzle):
        if has_questions:
            raise InputError("where=, all_solutions= and explain= are not for a sliding puzzle")
        return solve_tiles(puzzle, time_limit=time_limit, progress=progress)
    deadline = Deadline(time_limit)
    if isinstance(puzzle, FlipPuzzle):
        puzzle = Grid.from_puzzle(puzzle)
    # A grid may be far too large for a table of touches, which only the questions need.
    network = as_network(puzzle) if has_questions else None
    tokens = len(network.names) if network else 0
    plain = _FlipSolve(puzzle, deadline, tokens, [1] * tokens, network=network)
    return answer(plain, where, all_solutions, most, explain)


def as_network(puzzle: Grid | Network) -> Network:
    """A puzzle of any shape as a table of touches."""
    return puzzle.as_network() if isinstance(puzzle, Grid) else puzzle


@dataclass
class _FlipSolve(Solve[ExactResult]):
    """A flip puzzle has a variable for each token, which says whether it is pressed."""

    network: Any = None

    def __post_init__(self) -> None:
        self._shape = shape = self.network if self.rows else self.puzzle
        self._solver = (
            GridSolver(shape)
            if isinstance(shape, Grid)
            else NetworkSolver(shape, self.rows, self.any_solution)
        )

    def names(self, x: Sequence[Any]) -> Names:
        return flip_names(self.network.names, x)

    def point(self, result: ExactResult) -> list[int] | None:
        if result.presses is None:
            return None
        pressed = set(result.presses)
        return [int(name in pressed) for name in self.network.names]

    def solution(self, result: ExactResult) -> Presses:
        return Presses(result.presses)

    def run(self) -> None:
        self._solver.solve()

    def result(self) -> ExactResult:
        return _result(self._shape, self._solver, self.deadline).to(self.puzzle)


def _replay_on_grid(grid: Grid, marked: list[int], is_witness: bool) -> tuple[bool, int]:
    """Whether these rows are presses that clear the grid, or a witness; and their count."""
    flipped, count = grid.flipped_by(marked), sum(map(int.bit_count, marked))
    if not is_witness:
        return flipped == grid.rows, count
    # Touches are symmetric, so the witness's tokens that a touch flips are its own neighbours.
    black = sum((own & row).bit_count() for own, row in zip(marked, grid.rows, strict=True))
    return not any(flipped) and black % 2 == 1, count


def _replay_on_network(network: Network, marked: int, is_witness: bool) -> tuple[bool, int]:
    """Whether these tokens are presses that clear the network, or a witness; and their count."""
    if not is_witness:
        return network.flipped_by(marked) == network.lit, marked.bit_count()
    even = not any((marked & touch).bit_count() % 2 for touch in network.touches)
    return even and (marked & network.lit).bit_count() % 2 == 1, marked.bit_count()


def _result(puzzle: Any, solver: GridSolver | NetworkSolver, deadline: Deadline) -> ExactResult:
    """What the solver has so far, once its presses or its witness pass the replay."""
    is_grid, is_witness = isinstance(puzzle, Grid), solver.witness is not None
    rows, columns = (puzzle.height, puzzle.width) if is_grid else puzzle.shape or (None, None)
    marked: Any = solver.witness or solver.presses  # A grid's rows, or a network's tokens.
    bound = None if is_witness else solver.bound
    status: Status = "unsolvable" if bound is None else "unknown"
    moves = labels = picture = None
    if marked is not None:
        replay = _replay_on_grid if is_grid else _replay_on_network
        holds, count = replay(puzzle, marked, is_witness)
        if not holds:
            raise ContradictionError("the exact solver's presses or witness fail the replay")
        if not is_witness:
            if count < solver.bound:
                raise ContradictionError(f"{count} presses refute the proved bound {bound}")
            status, moves = "optimal" if count == bound else "feasible", count
        picture = puzzle.picture(marked)
        if not is_grid or puzzle.height * puzzle.width <= MOST_LABELLED_TOKENS:
            labels = puzzle.labels(marked)
    presses, witness = (None, labels) if is_witness else (labels, None)
    nullity, seconds = solver.nullity, deadline.elapsed
    return ExactResult(
        rows, columns, status, moves, bound, presses, witness, nullity, seconds, picture
    )
