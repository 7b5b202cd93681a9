"""Random flip puzzles: solvable, of a given optimum, or unsolvable."""

import random
from collections.abc import Iterator
from functools import reduce
from itertools import filterfalse, islice, repeat
from operator import or_

from ...models.flip.kernels.distance import distances
from ...puzzles.arguments import require_seed
from ...puzzles.bits import set_bits
from ...puzzles.errors import InputError, require_count
from ...puzzles.flip import MAX_SIZE, FlipPuzzle, play, tokens_of
from .distinct import mostly_distinct

DEFAULT_MAX_L = 10_000
_SPARE_LEVELS = 3  # Room for the optimum and one detour, so that DFS can be seen to wander.
_UNSOLVABLE_MAX_D = 4
_TRIES = 200
_CLIMB_STEPS = 50_000


def generate_flip(
    size: int,
    *,
    optimum: int | None = None,
    unsolvable: bool = False,
    count: int = 1,
    seed: int = 0,
    max_d: int | None = None,
    max_l: int = DEFAULT_MAX_L,
) -> list[FlipPuzzle]:
    """Make random puzzles, which are distinct for as long as new ones are easy to find.

    Args:
        size: The side of the board.
        optimum: The exact number of moves in each shortest solution. By default it is any.
        unsolvable: Make boards that no presses clear.
        count: How many puzzles.
        seed: The same seed gives the same puzzles.
        max_d: The depth limit of DFS. By default it is the optimum + 3, or 4 if there is none.
        max_l: The node limit of best-first and A*.

    >>> from boardproof import solve_exact
    >>> solve_exact(generate_flip(5, optimum=15)[0]).moves
    15
    """
    require_count("size", size, 1, MAX_SIZE)
    require_count("count", count, 1)
    require_seed(seed)
    boards = _random_boards(size, optimum, unsolvable, random.Random(seed))
    puzzles = []
    for board in islice(mostly_distinct(boards), count):
        distance = distances(size).distance(board)
        depth = _UNSOLVABLE_MAX_D if distance is None else distance + _SPARE_LEVELS
        puzzles.append(
            FlipPuzzle(size, depth if max_d is None else max_d, max_l, tokens_of(board, size))
        )
    return puzzles


def _random_boards(
    size: int, optimum: int | None, unsolvable: bool, rng: random.Random
) -> Iterator[int]:
    """Draw such boards without end, or refuse if there can be none."""
    random_bits = map(rng.getrandbits, repeat(size * size))
    if unsolvable and optimum is not None:
        raise InputError("an unsolvable puzzle has no optimum; ask for one or the other")
    if unsolvable:
        if not distances(size).elimination.null_space:
            raise InputError(f"every {size} x {size} board is solvable; try the size 4 or 5")
        return filterfalse(distances(size).solutions, random_bits)
    if optimum is None:  # Press at random from the goal, and skip the goal itself.
        return filter(None, (play(0, set_bits(presses), size) for presses in random_bits))
    require_count("optimum", optimum)
    if optimum > (most := _most_moves(size)):
        raise InputError(
            f"no {size} x {size} board has optimum {optimum}: every solvable one takes at most "
            f"{most} moves"
        )
    return (_with_optimum(size, optimum, rng) for _ in repeat(None))


def _with_optimum(size: int, optimum: int, rng: random.Random) -> int:
    """Draw a board whose shortest solution has exactly so many moves."""
    moves, solver = range(size * size), distances(size)
    for _ in range(_TRIES):
        board = play(0, rng.sample(moves, optimum), size)
        if solver.distance(board) == optimum:
            return board
    # Climb. A move changes the distance by one, so the climb cannot step over its target.
    distance = solver.distance(board) or 0
    for _ in range(_CLIMB_STEPS):
        after = play(board, [rng.choice(moves)], size)
        if (solver.distance(after) or 0) > distance:
            board, distance = after, distance + 1
        elif rng.random() < 2 / len(moves):
            board, distance = after, distance - 1
        if distance == optimum:
            return board
    raise InputError(
        f"found no {size} x {size} board of optimum {optimum} in {_CLIMB_STEPS:,} steps. One may "
        "exist, so try another seed, or a smaller optimum"
    )


def _most_moves(size: int) -> int:
    """A proved limit on the optimum. It is reached up to 5 x 5, and where solutions are unique."""
    if size == 4:
        return 7  # One less than the limit below, as trying every board shows.
    # A press that some null vector holds is in exactly half of a board's solutions.
    optional = reduce(or_, distances(size).elimination.null_space, 0).bit_count()
    return size * size - optional + optional // 2
