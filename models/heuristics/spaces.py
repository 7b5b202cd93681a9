"""The states of each puzzle as variables, and its moves as changes to them."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, compress
from typing import NamedTuple

from ...puzzles import tiles
from ...puzzles.flip import GOAL, play, touches
from ..flip.kernels.distance import distances
from .logic import is_zero, negated, not_negative
from .rewriting import State
from .terms import TRUE, Atom, Sum, fixed, value_of


class Move(NamedTuple):
    """A move, as the values of some variables before and after it. The others stay as they are.

    ``both_ways`` is set where the reverse move is not listed, and must be checked with this one.
    """

    before: Mapping[Atom, Sum]
    after: Mapping[Atom, Sum]
    both_ways: bool = False

    @property
    def given(self) -> list[Sum]:
        """The conditions under which the move can be made."""
        return [is_zero(value_of(variable) - value) for variable, value in self.before.items()]


Parity = list[Sum]
"""Conditions of which an odd number hold on a solvable state."""


class FlipBoards:
    """A Boolean for each token. A press turns up to five of them from x into 1 - x."""

    flat_kind = list

    def __init__(self, side: int) -> None:
        self.side, self.goal = side, (0,) * side**2
        self.cells = [Atom("cell", 2, 1 << at, index=at) for at in range(side**2)]

    def moves(self) -> Iterator[Move]:
        """A move for each press."""
        for touch in touches(self.side):
            turned = compress(self.cells, self._tokens(touch))
            yield Move({}, {cell: negated(value_of(cell)) for cell in turned})

    def parities(self) -> list[Parity]:
        """A set of presses that does nothing covers an even number of a solvable board's blacks."""
        return [
            [TRUE, *(value_of(cell) for cell in self.cells if presses >> cell.index & 1)]
            for presses in distances(self.side).elimination.null_space
        ]

    def is_solvable(self, state: State) -> bool:
        """Whether some presses clear the board."""
        return bool(distances(self.side).solutions(int("".join(map(str, state)), 2)))

    def completed(self, known: Mapping[int, int], like: State) -> State:
        """The board ``like``, with these tokens set."""
        return tuple(known.get(at, token) for at, token in enumerate(like))

    def solvable_near(self, state: State) -> Iterable[State]:
        """None are suggested: no small change is sure to make a board solvable."""
        return ()

    def random_state(self, rng: random.Random) -> State:
        """A board that is a random number of presses from the goal."""
        count = len(self.cells)
        return self._tokens(play(GOAL, rng.sample(range(count), rng.randint(1, count)), self.side))

    def _tokens(self, board: int) -> State:
        """The tokens of a board, whose top bit is the first cell."""
        return tuple(map(int, f"{board:0{len(self.cells)}b}"))


class TileStates:
    """The tile in each cell, and as a second viewpoint the place of each tile."""

    flat_kind = tuple

    def __init__(self, puzzle: tiles.SlidingPuzzle) -> None:
        self._puzzle, self.side, self.goal = puzzle, puzzle.side, puzzle.goal
        count, self._parity = len(self.goal), puzzle.parity(self.goal)
        self.cells = [Atom("cell", count, 1 << at, index=at) for at in range(count)]
        self._places = [Atom("place", count, 1 << count + at, index=at) for at in range(count)]
        for cell, place in zip(self.cells, self._places, strict=True):
            cell.duals, place.duals = self._places, self.cells

    def moves(self) -> Iterator[Move]:
        """A move for each tile and pair of neighbours. With the tile fixed, most terms cancel."""
        for blank in range(len(self.cells)):
            for other in self._puzzle.neighbours(blank).values():
                for tile in range(1, len(self.cells)) if blank < other else ():
                    before, after = self._put(blank, other, tile), self._put(other, blank, tile)
                    yield Move(before, after, both_ways=True)

    def parities(self) -> list[Parity]:
        """A slide swaps two tiles and moves the blank one step, so it changes two parities."""
        pairs = combinations(map(value_of, self.cells), 2)
        inversions = [not_negative(first - second) for first, second in pairs]
        on_odd_cell = [
            is_zero(value_of(cell)) for cell in self.cells if sum(divmod(cell.index, self.side)) % 2
        ]
        return [[*inversions, *on_odd_cell, fixed(1 - self._parity)]]

    def is_solvable(self, state: State) -> bool:
        """Whether the state has the goal's parity."""
        return self._puzzle.parity(state) == self._parity

    def completed(self, known: Mapping[int, int], like: State) -> State:
        """A state with the known cells that is close to ``like``, and solvable if that is easy."""
        state = like
        for at, tile in known.items():
            state = _swapped(state, tile, state[at])
        if self.is_solvable(state):
            return state
        return next(self.solvable_near(state, known.values()), state)

    def solvable_near(self, state: State, kept: Collection[int] = ()) -> Iterator[State]:
        """Solvable states made from an unsolvable one by swapping two tiles, but not ``kept``."""
        free = [tile for tile in reversed(state) if tile and tile not in kept]
        return (_swapped(state, *pair) for pair in combinations(free, 2))

    def random_state(self, rng: random.Random) -> State:
        """A solvable state, drawn uniformly."""
        return self._puzzle.random_state(rng)

    def _put(self, blank: int, other: int, tile: int) -> dict[Atom, Sum]:
        """The blank in one cell and the tile in the other, from both viewpoints."""
        cells, places = self.cells, self._places
        values = {cells[blank]: 0, cells[other]: tile, places[0]: blank, places[tile]: other}
        return {variable: fixed(value) for variable, value in values.items()}


Space = FlipBoards | TileStates
"""What the proof needs to know of a puzzle. Its ``moves`` must cover every move from every state,
and its ``parities`` must hold on just the solvable states."""


def _swapped(state: State, first: int, second: int) -> State:
    """The state with two tiles in each other's cells."""
    return tuple(map({first: second, second: first}.get, state, state))
