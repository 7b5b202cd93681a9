"""Solve Lights Out on any shape exactly, and replay the presses or the witness."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self

from ..models.deadline import Deadline, OutOfTime
from ..models.flip.kernels.shapes import GridSolver, NetworkSolver
from ..puzzles.errors import ContradictionError, Interrupted, require_type
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network
from ..puzzles.results import Answer

DEFAULT_TIME_LIMIT = 60.0
MOST_LABELLED_TOKENS = 1_000_000
Status = Literal["optimal", "feasible", "unsolvable", "unknown"]


@dataclass(frozen=True)
class ExactResult(Answer):
    """``presses`` or, for an unsolvable board, ``witness``; as labels, and as a ``picture``.

    Every touch flips an even number of a witness's tokens, and an odd number of them are black.
    Above a million tokens there are no labels.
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

    def numbered(self, index: int) -> Self:
        """Say which puzzle of a file this answers."""
        object.__setattr__(self, "index", index)  # Results are frozen.
        return self

    @property
    def is_cut_short(self) -> bool:
        """Whether the solve was stopped before its proof."""
        return self.status in ("feasible", "unknown")

    def to_json(self) -> dict[str, object]:
        """The fields but for the picture, and the size of a graph."""
        edges = getattr(self.puzzle, "edges", None)
        vertices = None if edges is None else len(self.puzzle.names)
        marked = {"presses": self.presses, "witness": self.witness}
        return {**super().to_json(), **marked, "vertices": vertices, "edges": edges}


def solve_exact(
    puzzle: FlipPuzzle | Grid | Network, *, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> ExactResult:
    """Find the fewest presses. Ctrl-C raises ``Interrupted`` with the result so far.

    - ``puzzle``: a flip puzzle, a rectangle or torus, or a graph.
    - ``time_limit``: the seconds after which the best presses so far are given, with a bound.

    >>> solve_exact(Grid.from_picture(["111", "111", "111"])).presses
    ('A1', 'A3', 'B2', 'C1', 'C3')
    """
    require_type("puzzle", puzzle, FlipPuzzle, Grid, Network)
    deadline = Deadline(time_limit)
    if isinstance(puzzle, FlipPuzzle):
        puzzle = Grid.from_puzzle(puzzle)
    solve = _GridSolve(puzzle) if isinstance(puzzle, Grid) else _NetworkSolve(puzzle)
    try:
        with suppress(OutOfTime):
            solve.solver.solve(deadline)
    except KeyboardInterrupt:
        raise Interrupted(_result(solve, deadline).to(puzzle)) from None
    return _result(solve, deadline).to(puzzle)


class _GridSolve:
    """A grid's solver, with the replay and the wording of its answer."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self.solver = grid, GridSolver(grid)
        self.shape: tuple[int, int] | None = grid.height, grid.width

    @cached_property
    def marked(self) -> list[int] | None:
        """The rows of the witness or else of the presses, if the solver has either."""
        return self.solver.witness or self.solver.presses

    def replay(self) -> tuple[bool, int]:
        """Whether the marked tokens are what they are claimed to be, and how many they are."""
        marked, grid = self.marked or [], self._grid
        flipped, count = grid.flipped_by(marked), sum(map(int.bit_count, marked))
        if self.solver.witness is None:
            return flipped == grid.rows, count
        # Touches are symmetric, so the witness's tokens that a touch flips are its own neighbours.
        black = sum((own & row).bit_count() for own, row in zip(marked, grid.rows, strict=True))
        return not any(flipped) and black % 2 == 1, count

    def spelled(self) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]:
        """The marked tokens as labels, unless the grid is huge, and as a picture."""
        marked, grid = self.marked or [], self._grid
        small = grid.height * grid.width <= MOST_LABELLED_TOKENS
        return grid.labels(marked) if small else None, grid.picture(marked)


class _NetworkSolve:
    """A network's solver, with the replay and the wording of its answer."""

    def __init__(self, network: Network) -> None:
        self._network, self.solver, self.shape = network, NetworkSolver(network), network.shape

    @cached_property
    def marked(self) -> int | None:
        """The witness or else the presses, if the solver has either."""
        return self.solver.witness or self.solver.presses

    def replay(self) -> tuple[bool, int]:
        """Whether the marked tokens are what they are claimed to be, and how many they are."""
        marked, network = self.marked or 0, self._network
        if self.solver.witness is None:
            return network.flipped_by(marked) == network.lit, marked.bit_count()
        even = not any((marked & touch).bit_count() % 2 for touch in network.touches)
        return even and (marked & network.lit).bit_count() % 2 == 1, marked.bit_count()

    def spelled(self) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]:
        """The marked tokens as labels, and as a picture if they form a rectangle."""
        return self._network.labels(self.marked or 0), self._network.picture(self.marked or 0)


def _result(solve: _GridSolve | _NetworkSolve, deadline: Deadline) -> ExactResult:
    """What the solver has so far, once its presses or its witness pass the replay."""
    solver, (rows, columns) = solve.solver, solve.shape or (None, None)
    status: Status = "unknown"
    moves = labels = picture = None
    if solve.marked is not None:
        holds, count = solve.replay()
        if not holds:
            raise ContradictionError("the exact solver's presses or witness fail the replay")
        if solver.witness is not None:
            status = "unsolvable"
        elif count < solver.bound:
            raise ContradictionError(f"{count} presses refute the proved bound {solver.bound}")
        else:
            status, moves = "optimal" if count == solver.bound else "feasible", count
        labels, picture = solve.spelled()
    unsolvable = status == "unsolvable"
    return ExactResult(
        rows=rows,
        columns=columns,
        status=status,
        moves=moves,
        bound=None if unsolvable else solver.bound,
        presses=None if unsolvable else labels,
        witness=labels if unsolvable else None,
        nullity=solver.nullity,
        seconds=deadline.elapsed,
        picture=picture,
    )
