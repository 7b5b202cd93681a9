"""An audit of the flip boards of one size. It is an audit like any other, where a state is also
called a board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from operator import xor
from typing import ClassVar

from ...graph.flip.heuristics import TunedHeuristic
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.flip import GOAL, labels, tokens_of
from ...puzzles.progress import Progress
from .repeat import require_steady_h
from .result import Overestimate, ProblemAudit, StatesAtDistance, SteepMove, answer, exceeds


@dataclass(frozen=True, kw_only=True)
class Counterexample(Overestimate):
    """``board`` is its state."""

    board: str


@dataclass(frozen=True, kw_only=True)
class InconsistentMove(SteepMove):
    """``board`` is its state."""

    board: str


@dataclass(frozen=True, kw_only=True)
class DistanceProfile(StatesAtDistance):
    """``boards`` counts its states."""

    boards: int


@dataclass(frozen=True, kw_only=True)
class Audit(ProblemAudit):
    """``admissible`` and ``consistent`` are None where only a sample was tried and none failed."""

    has_start: ClassVar[bool] = False

    size: int
    counterexample: Counterexample | None
    inconsistent_move: InconsistentMove | None
    by_distance: tuple[DistanceProfile, ...]
    boards: int


def require_steady_on_boards(
    name: str,
    heuristic: TunedHeuristic,
    boards: Sequence[int],
    h: Sequence[float],
    progress: Progress,
) -> None:
    """Refuse a heuristic that no longer gives the boards their values in ``h``."""
    show = partial(tokens_of, size=heuristic.size)
    require_steady_h(name, heuristic.estimate, boards, h, show, progress)


def audit_of_boards(
    name: str,
    heuristic: TunedHeuristic,
    *,
    exhaustive: bool,
    overestimates: int,
    overestimated: int | None,
    steep_move: tuple[int, int] | None,
    rows: tuple[StatesAtDistance, ...],
) -> Audit:
    """The result, from a source that knows boards and moves only as numbers."""
    boards = sum(row.states for row in rows)
    return Audit(
        heuristic=name,
        size=heuristic.size,
        states=boards,
        reached=boards,
        boards=boards,
        exhaustive=exhaustive,
        proof="states" if exhaustive else None,
        admissible=answer(overestimates, exhaustive),
        consistent=answer(steep_move, exhaustive),
        zero_at_goal=not exceeds(abs(heuristic.estimate(GOAL)), 0),
        overestimates=overestimates,
        counterexample=None if overestimated is None else _overestimate(heuristic, overestimated),
        inconsistent_move=_steep_move(heuristic, *steep_move) if steep_move else None,
        by_distance=tuple(DistanceProfile(**vars(row), boards=row.states) for row in rows),
    )


def _overestimate(heuristic: TunedHeuristic, board: int) -> Counterexample:
    """The board, with the presses that clear it in fewer moves than h."""
    size = heuristic.size
    moves = list(set_bits(distances(size).best_presses(board) or 0))
    boards = accumulate((heuristic.touches[move] for move in moves), xor, initial=board)
    path = tuple(tokens_of(on_the_way, size) for on_the_way in boards)
    presses = tuple(labels(size)[move] for move in moves)
    h = heuristic.estimate(board)
    return Counterexample(path[0], h, len(moves), presses, path, board=path[0])


def _steep_move(heuristic: TunedHeuristic, board: int, move: int) -> InconsistentMove:
    """The move, with h on both sides of it."""
    size, ends = heuristic.size, (board, board ^ heuristic.touches[move])
    before, after = (tokens_of(end, size) for end in ends)
    h_before, h_after = map(heuristic.estimate, ends)
    return InconsistentMove(before, labels(size)[move], h_before, h_after, 1, after, board=before)
