"""The optimum of a flip puzzle: proved by CP-SAT, and confirmed by elimination and replay."""

from ...models.flip.kernels.distance import distances
from ...puzzles.errors import ContradictionError
from ...puzzles.flip import GOAL, FlipPuzzle, play


def optimal_moves(puzzle: FlipPuzzle) -> list[int] | None:
    """The moves of a shortest solution, or None for an unsolvable board."""
    from ...models.flip.xor_model import prove_fewest_presses  # OR-Tools loads slowly.

    moves = prove_fewest_presses(puzzle.board, puzzle.size)
    by_cpsat = None if moves is None else len(moves)
    by_elimination = distances(puzzle.size).distance(puzzle.board)
    if by_cpsat != by_elimination:
        raise ContradictionError(
            f"on {puzzle.tokens}, CP-SAT gives the optimum {by_cpsat} "
            f"and GF(2) elimination gives {by_elimination}"
        )
    if moves is not None and play(puzzle.board, moves, puzzle.size) != GOAL:
        raise ContradictionError(f"CP-SAT's presses do not clear {puzzle.tokens}")
    return moves


def proved_optimum(puzzle: FlipPuzzle) -> int | None:
    """The number of moves of a shortest solution, or None for an unsolvable board."""
    moves = optimal_moves(puzzle)
    return None if moves is None else len(moves)
