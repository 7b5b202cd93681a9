"""Solve a sliding puzzle exactly, and replay the solution by the rules."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..models.deadline import Deadline, OutOfTime, until_stopped
from ..models.tiles.deepening import TileSolver
from ..puzzles.errors import ContradictionError, InputError, flag
from ..puzzles.progress import Progress, silent
from ..puzzles.results import Answer
from ..puzzles.tiles import SlidingPuzzle, Tiles

Status = Literal["optimal", "unsolvable", "unchecked"]


@dataclass(frozen=True)
class TilesResult(Answer):
    """``solution`` is the tiles in the order in which they slide. None is shorter than ``bound``.

    ``published`` is the optimum that the puzzle's file states, and ``index`` its place there.
    """

    tiles: Tiles
    goal: Tiles
    status: Status
    moves: int | None
    bound: int | None
    solution: tuple[int, ...] | None
    published: int | None
    seconds: float
    index: int = 0

    @property
    def is_cut_short(self) -> bool:
        """Whether the solve was stopped before its proof."""
        return self.status == "unchecked"


def solve_tiles(
    puzzle: SlidingPuzzle,
    *,
    time_limit: float | None = None,
    max_states: int | None = None,
    progress: Progress = silent,
) -> TilesResult:
    """Find the fewest moves. Ctrl-C raises ``Interrupted`` with the bound so far.

    After ``time_limit`` seconds or ``max_states`` expanded states, the result is ``unchecked``.
    """
    deadline = Deadline(time_limit)

    def tick() -> None:
        """Report, and stop at a limit."""
        task = f"looking for {solver.bound} moves" if solver.bound else "building the tables"
        progress(task, solver.states, None)
        deadline.check()
        if max_states is not None and solver.states > max_states:
            raise OutOfTime

    def result() -> TilesResult:
        """What is known now, with any solution replayed by the rules."""
        solution, bound = solver.solution, solver.bound if is_solvable else None
        status: Status = "unchecked" if is_solvable else "unsolvable"
        moves = None
        if solution is not None:
            status, moves = "optimal", len(solution)
            if states_along(puzzle, solution)[-1] != puzzle.goal or moves != bound:
                raise ContradictionError(f"the exact model's solution of {puzzle} fails the replay")
        if status != "unchecked" and (mismatch := published_mismatch(puzzle, moves)):
            raise InputError(mismatch)
        facts = status, moves, bound, solution, puzzle.published, deadline.elapsed
        return TilesResult(puzzle.tiles, puzzle.goal, *facts).to(puzzle)

    solver = TileSolver(puzzle.side, puzzle.tiles, puzzle.goal, tick)
    is_solvable = puzzle.is_solvable(puzzle.tiles)
    return until_stopped(deadline, solver.solve, result) if is_solvable else result()


def states_along(puzzle: SlidingPuzzle, solution: tuple[int, ...]) -> list[Tiles]:
    """Slide these tiles by the rules, and give each state from the start on."""
    states = [puzzle.tiles]
    for tile in solution:
        blank = states[-1].index(0)
        moves = {moved[blank]: moved for _, moved, _ in puzzle.successors(states[-1])}
        if tile not in moves:
            raise ContradictionError(f"the exact model slides {tile}, which is not by the blank")
        states.append(moves[tile])
    return states


def published_mismatch(puzzle: SlidingPuzzle, moves: int | None) -> str | None:
    """Say so if the puzzle's file states another optimum, as it may be meant for another goal."""
    if puzzle.published in (None, moves):
        return None
    return (
        f"the published optimum of {puzzle} is {puzzle.published}, but we prove "
        f"{'it unsolvable' if moves is None else moves} for the goal "
        f"{','.join(map(str, puzzle.goal))}. If the file is for another goal, give {flag('goal')}"
    )


@lru_cache(maxsize=2)
def all_distances(goal: Tiles) -> dict[Tiles, int]:
    """The fewest moves from each solvable state of an 8-puzzle, by breadth-first search."""
    solved, distances, queue = SlidingPuzzle(goal, goal), {goal: 0}, [goal]
    for tiles in queue:
        for _, moved, _ in solved.successors(tiles):
            if moved not in distances:
                distances[moved] = distances[tiles] + 1
                queue.append(moved)
    return distances
