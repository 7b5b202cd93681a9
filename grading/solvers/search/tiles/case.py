"""One case for a search: a sliding puzzle, and its answer by the exact model."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Any

from .....graph.options import DEFAULT_MAX_STATES, SearchOptions
from .....graph.problem import Estimate
from .....graph.problems.tiles import HEURISTICS
from .....puzzles.lights import cut_rows
from .....puzzles.progress import silent
from .....puzzles.tiles import SlidingPuzzle, Tiles
from .....solve.instances.instance import Budget
from .....solve.instances.tiles import TilesInstance
from .....solve.run import Setup
from .....solve.usercode.heuristic import Heuristic
from ...trials import CaseFault, Exhibit
from ...worker import CannotTest
from ..case import Edge, SearchCase, State, Steps
from .forms import CELL, in_the_form_of, tiles_in

_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
_DIRECTIONS = {word: name for name in _OPPOSITE for word in (name, name[0])}
_LONGEST_SHOWN = 60  # In moves.


@dataclass(frozen=True)
class TileCase(SearchCase):
    """A state is the flat tuple, which the search gets in the ``form`` of an example, as text.

    h is the Manhattan distance, unless ``make_heuristic`` makes another.
    """

    puzzle: SlidingPuzzle
    form: str | None = None
    make_heuristic: Callable[[], Heuristic] | None = field(default=None, compare=False)
    counts_moves: bool = True

    @property
    def start(self) -> Tiles:
        return self.puzzle.start

    @property
    def goals(self) -> tuple[Tiles]:  # type: ignore[override]
        return (self.puzzle.goal,)

    @property
    def states(self) -> tuple[Tiles, Tiles]:
        """Only the two ends, as there are too many to list."""
        return self.start, self.puzzle.goal

    def holds(self, state: State) -> bool:
        return self.as_state(state) is not None

    def written(self, state: Tiles) -> Any:
        return in_the_form_of(ast.literal_eval(self.form), state) if self.form else state

    def leaving(self, state: Tiles) -> list[Edge]:
        return [Edge(state, after, 1) for _, after, _ in self.puzzle.successors(state)]

    def why_no_move(self, source: Tiles, target: Tiles) -> str:
        return "no tile slides so" if source != target else "that move cannot be made"

    @cached_property
    def _h(self) -> Estimate:
        """The heuristic, as a function of flat tuples."""
        if self.make_heuristic:
            return self.make_heuristic().estimate
        return _manhattan(self.puzzle.goal)

    def estimate(self, state: Any, other: Any = None) -> float:
        tiles = self.as_state(state)
        return self._h(self.as_state(other) or tiles if tiles == self.puzzle.goal else tiles)

    @property
    def optimum(self) -> int | None:
        path = self.optimal_path()
        return None if path is None else len(path) - 1

    def optimal_path(self) -> Sequence[Tiles] | None:
        return _shortest_path(self.puzzle)

    def as_state(self, item: Any) -> Tiles | None:
        """The tiles of a tuple, a list, rows or digits, or of a node that has them in a field."""
        goal = self.puzzle.goal
        if type(item) is tuple and len(item) == len(goal):  # The usual case, made quick.
            with suppress(TypeError):
                if {*item} == {*goal}:
                    return item
        fields = getattr(item, "__dict__", {})
        boards = map(tiles_in, (item, *(fields[name] for name in fields if "goal" not in name)))
        return next((tiles for tiles in boards if tiles and len(tiles) == len(goal)), None)

    def states_in(self, words: Sequence[str]) -> Steps | None:
        """The states after these directions. A lone number could be anything."""
        return None if any(map(str.isdecimal, words)) else self.walk(words)

    def drawn_paths(self, output: str) -> dict[str, Steps]:
        """The boards that were printed: all of them, and those from the last time of the start."""
        cells, count = [], len(self.start)
        for line in output.splitlines():
            found = CELL.findall(re.split("[A-Za-z]", line)[-1])
            # A line is a row, or whole boards after some words and perhaps a step's number.
            cells += found if len(found) == self.puzzle.side else found[len(found) % count :]
        printed = map(self.as_state, cut_rows(cells, count))
        boards = tuple(board for board, _ in groupby(printed))  # The goal may be shown twice.
        if not boards or None in boards:
            return {}
        last = max((at for at, board in enumerate(boards) if board == self.start), default=0)
        return {"boards": boards, "last boards": boards[last:]}

    def walk(self, directions: Sequence[Any]) -> Steps | None:
        """The state after each move, which is a tile, or the way that the blank or a tile goes."""
        words = [str(move).lower() for move in directions if move is not None]
        if all(word.isdecimal() and 0 < int(word) < len(self.start) for word in words):
            return self._after([*map(int, words)])
        if not all(word in _DIRECTIONS for word in words):
            return None
        of_blank = [_DIRECTIONS[word] for word in words]
        walks = self._after(of_blank), self._after([_OPPOSITE[name] for name in of_blank])
        return max(walks, key=lambda walk: (walk[-1] in self.goals, len({self.start, *walk})))

    def _after(self, moves: Sequence[str | int]) -> Steps:
        """The state after each of the blank's steps or each tile. One that cannot be made stays."""
        states = [self.start]
        for move in moves:
            here, blank = states[-1], states[-1].index(0)
            made = (
                after
                for name, after, _ in self.puzzle.successors(here)
                if move in (name, after[blank])
            )
            states.append(next(made, here))
        return tuple(states[1:])

    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The start beside the goal, with the tiles that slide on each path."""
        puzzle = self.puzzle
        start, goal = (puzzle.show(state).splitlines() for state in self.states)
        sides = zip(["start", *start], ["goal", *goal], strict=True)
        drawing = [f"{left:<{len(start[0]) + 4}}{right}" for left, right in sides]
        replay = ["search", "{}.txt", "--tiles", str(puzzle.side), "--algorithm", "astar"]
        replay += ["--goal", ",".join(map(str, puzzle.goal))]
        data = {"tiles": [*self.start], "goal": [*puzzle.goal]}
        drawing += ["", *self.routes(fault)]
        return Exhibit(data, self.optimum, drawing, {".txt": f"{puzzle}\n"}, replay)

    def _route(self, path: Sequence[State] | None, length: float | None = None) -> str:
        """A legal path as the tiles that slide, and any other as its states."""
        if not path or self.path_fault(path) or not 1 < len(path) <= _LONGEST_SHOWN:
            return super()._route(path, length)
        slid = (after[before.index(0)] for before, after in pairwise(path))
        return f"slide {' '.join(map(str, slid))}, {self.in_words(len(path) - 1)}"


_manhattan = cache(HEURISTICS["manhattan"])


@lru_cache(maxsize=2000)
def _shortest_path(puzzle: SlidingPuzzle) -> Sequence[Tiles] | None:
    """The exact model's states from the start to the goal, or None if it is unsolvable."""
    budget = Budget(DEFAULT_MAX_STATES, silent)
    proof = Setup.proved(TilesInstance(puzzle), SearchOptions(), budget).proof
    if proof is None:
        raise CannotTest(f"the optimum of {puzzle} could not be proved")
    return proof.path.states if proof.path else None
