"""The replays of flip puzzles, with the board that the reader may play."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ...experiments.compare_flip import FlipComparison
from ...experiments.flip_recording import plain_rules
from ...experiments.flip_rows import FlipRow
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.flip import FlipPuzzle, tokens_of
from ..text.overview import setting_name
from ..text.run_result import its_moves, with_solution, without_solution
from ..text.terminal import counted
from .replay_data import PAGE_BYTES, PackedProblem, ShownProblem, ShownRun, packed_problem


def compared_puzzles(comparison: FlipComparison) -> list[PackedProblem]:
    runs = defaultdict(list)
    for row in comparison.runs:
        runs[row.index].append(_shown_run(row, comparison))
    share = PAGE_BYTES // max(1, len(runs))
    return [packed_puzzle(at, comparison.puzzles[at], own, share) for at, own in runs.items()]


def packed_puzzle(
    index: int,
    puzzle: FlipPuzzle,
    runs: Sequence[ShownRun],
    most_bytes: int,
    opening: tuple[int, int] | None = None,
) -> PackedProblem:
    """``opening`` is the two runs to show first."""
    optimum = distances(puzzle.size).distance(puzzle.board)
    label = f"{index}: {puzzle.size} x {puzzle.size}, "
    label += "unsolvable" if optimum is None else f"optimum {optimum}"
    problem = shown_puzzle(puzzle, runs)
    problem.extras["opening"] = opening
    return PackedProblem(index, label, packed_problem(problem, most_bytes))


def shown_puzzle(puzzle: FlipPuzzle, runs: Sequence[ShownRun]) -> ShownProblem:
    """A state is a board, as a number or as its tokens."""
    size, exact = puzzle.size, distances(puzzle.size)

    def show(board: int | str) -> str:
        return board if isinstance(board, str) else tokens_of(board, size)

    def distance(board: int | str) -> float:
        moves = exact.distance(int(board, 2) if isinstance(board, str) else board)
        return math.inf if moves is None else moves

    # With one solution and the null space, the game can find any reachable board's optimum.
    presses = exact.best_presses(puzzle.board)
    game = {
        "size": size,
        "tokens": puzzle.tokens,
        "presses": None if presses is None else list(set_bits(presses)),
        "null_space": [list(set_bits(vector)) for vector in exact.elimination.null_space],
    }
    tie_rule = "the board whose first white token comes earliest"
    return ShownProblem(runs, show, distance, tie_rule, {"grid": size, "game": game})


def _shown_run(row: FlipRow, comparison: FlipComparison) -> ShownRun:
    return ShownRun(
        name=setting_name(row.algorithm, row.heuristic),
        result=_result(row),
        algorithm=row.algorithm,
        searched=row.searched or 0,
        recording=row.replay,
        rules=plain_rules(comparison.puzzles[row.index], row.algorithm, comparison.options),
    )


def _result(row: FlipRow) -> str:
    if row.searched is None or row.verdict is None:
        return f"Failed: {row.error}"
    if row.moves is None:
        return without_solution(row.outcome, row.verdict, row.searched)
    found, optimum = counted(row.moves, "move"), counted(row.optimum or 0, "move")
    moves = [str(row.replay.nodes[at].move) for at in row.replay.solution[1:]] if row.replay else []
    return with_solution(row.searched, found, row.verdict, optimum) + its_moves(moves)
