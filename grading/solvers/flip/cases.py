"""Flip inputs whose limits sit at the edge of what is needed, and simpler ones near them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, cycle
from random import Random
from typing import NamedTuple

from ....models.flip.kernels.distance import distances
from ....puzzles.bits import set_bits
from ....puzzles.flip import GOAL, FlipPuzzle, play, tokens_of
from ..trials import nearer_to_zero

_DEEPEST = {3: 5, 4: 4, 5: 3}  # The max_d at which a DFS with no closed list is still quick.
_EVERY_3_BY_3 = 1000  # A max_l with room for all 512 boards.

_KNOWN_TRAPS = (
    FlipPuzzle(3, 2, 20, "110100000"),  # One move, which just fits in max_d.
    FlipPuzzle(3, 1, 1, "110100000"),  # And just does not.
    FlipPuzzle(3, 2, 20, "000001011"),  # The last token.
    FlipPuzzle(3, 1, 1, "000000000"),  # Solved already.
    FlipPuzzle(3, 2, 20, "001011001"),  # An edge, where a touch must not wrap around.
    FlipPuzzle(4, 3, 30, "1110100111000111"),  # Unsolvable.
    FlipPuzzle(3, 3, _EVERY_3_BY_3, "010101101"),  # Many black tokens, and two moves.
    FlipPuzzle(4, 2, 30, "0000000000010011"),
    FlipPuzzle(3, 4, 5, "111001011"),  # Both limits run out.
    FlipPuzzle(4, 4, 40, "1011111111110010"),  # Counting black tokens leads A* to 5 moves, not 3.
)


class FlipInput(NamedTuple):
    """An input file. Many editors save one with no newline after its last line."""

    puzzles: tuple[FlipPuzzle, ...]
    ends_in_newline: bool = True

    @property
    def text(self) -> str:
        """What the file holds."""
        lines = "\n".join(map(str, self.puzzles))
        return f"{lines}\n" if self.ends_in_newline else lines


def inputs(rng: Random) -> Iterator[FlipInput]:
    """The known traps alone and together, and then random inputs without end."""
    yield from (FlipInput((trap,)) for trap in _KNOWN_TRAPS)
    # The same board again meets whatever the first search left behind.
    one_move, _, last_token, _, _, unsolvable, two_moves, larger, *_ = _KNOWN_TRAPS
    yield FlipInput((two_moves, two_moves))
    yield FlipInput((one_move, unsolvable, larger, last_token))
    yield FlipInput((last_token,), ends_in_newline=False)
    for count in cycle((1, 1, 2, 1, 1, 3)):
        yield FlipInput(tuple(_random_puzzle(rng) for _ in range(count)))


def _random_puzzle(rng: Random) -> FlipPuzzle:
    """A solvable puzzle of a few moves, whose limits may just suffice or just fail to."""
    size = rng.choice((3, 3, 3, 3, 4, 5))
    moves = rng.randint(2, 7) if size == 3 else rng.randint(1, 3)
    board = play(GOAL, rng.sample(range(size * size), moves), size)
    max_d = min(moves + rng.choice((0, 1, 1, 2)), _DEEPEST[size])
    ample = _EVERY_3_BY_3 if size == 3 else 100
    max_l = rng.choice((ample, ample, ample, moves + 1, rng.randint(2, 40)))
    return FlipPuzzle(size, max_d, max_l, tokens_of(board, size))


def input_size(case: FlipInput) -> tuple[int, ...]:
    """How hard an input is to follow: its puzzles, a missing newline, and then the first puzzle."""
    first = case.puzzles[0]
    moves = presses(first) or []
    return len(case.puzzles), not case.ends_in_newline, first.size, len(moves), first.max_l


def simpler_inputs(case: FlipInput) -> Iterator[FlipInput]:
    """The input with a final newline, with a puzzle less, or with a simpler first puzzle."""
    puzzles = case.puzzles
    yield FlipInput(puzzles)
    yield from map(FlipInput, filter(None, combinations(puzzles, len(puzzles) - 1)))
    for simpler in _simpler_puzzles(puzzles[0]):
        yield case._replace(puzzles=(simpler, *puzzles[1:]))


def presses(puzzle: FlipPuzzle) -> list[int] | None:
    """The moves of a shortest solution, or None if there is none."""
    chosen = distances(puzzle.size).best_presses(puzzle.board)
    return None if chosen is None else list(set_bits(chosen))


def _simpler_puzzles(puzzle: FlipPuzzle) -> Iterator[FlipPuzzle]:
    """The puzzle a move nearer to the goal, or with a lower max_l."""
    for move in presses(puzzle) or ():
        tokens = tokens_of(play(puzzle.board, [move], puzzle.size), puzzle.size)
        yield replace(puzzle, tokens=tokens, max_d=max(1, puzzle.max_d - 1))
    for max_l in filter(None, nearer_to_zero(puzzle.max_l)):
        yield replace(puzzle, max_l=max_l)
