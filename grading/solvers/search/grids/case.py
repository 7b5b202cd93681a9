"""One case for a search: a grid of walls and free cells, and its exact answer by SciPy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from numbers import Integral
from typing import TYPE_CHECKING, Any

from .....puzzles.terrain import GRID_MOVES, ROOT_OF_2, Cell, Terrain, Trip, moves_in_words
from .....puzzles.words import tidy
from ...trials import CaseFault, Exhibit, text_of
from ..case import Edge, SearchCase, State, Steps

if TYPE_CHECKING:
    from .....models.grid import ToGoal

Place = tuple[int, int]  # A row and a column, as a search indexes its grid.
FREE, BLOCKED = ".", "#"
_STRAIGHT = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONAL = tuple(product((-1, 1), repeat=2))
_WORDS = ("up u north n", "left l west w", "right r east e", "down d south s")
_DIRECTIONS = {
    word: step for step, words in zip(_STRAIGHT, _WORDS, strict=True) for word in words.split()
}
_FREE_SIDES_NEEDED = {"4": math.inf, "8": 2, "8-round": 1, "8-cut": 0}
_WIDEST_DRAWN, _TALLEST_DRAWN = 20, 40


@dataclass(frozen=True)
class GridCase(SearchCase):
    """A trip as a search sees it: ``rows`` has a letter for each cell, and rows come first."""

    rows: tuple[str, ...]
    start: Place
    goal: Place
    moves: str = "4"
    diagonal: float = ROOT_OF_2
    counts_moves: bool = False
    columns_first: bool = False  # The search writes a cell as (x, y).

    @property
    def goals(self) -> tuple[Place]:  # type: ignore[override]
        return (self.goal,)

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows and columns it has."""
        return len(self.rows), len(self.rows[0])

    @cached_property
    def states(self) -> dict[Place, None]:
        height, width = self.shape
        return dict.fromkeys(filter(self.holds, product(range(height), range(width))))

    def is_inside(self, place: Place) -> bool:
        """Whether the grid has this row and column."""
        return 0 <= place[0] < len(self.rows) and 0 <= place[1] < len(self.rows[0])

    def holds(self, state: Place) -> bool:
        return self.is_inside(state) and self.rows[state[0]][state[1]] == FREE

    def leaving(self, state: Place) -> list[Edge]:
        targets = [(state[0] + down, state[1] + right) for down, right in _STRAIGHT + _DIAGONAL]
        return [Edge(state, to, cost) for to in targets for cost in self.move_costs(state, to)]

    def move_costs(self, source: Place, target: Place) -> list[float]:
        step = target[0] - source[0], target[1] - source[1]
        if step in _STRAIGHT:
            return [1] if self.holds(target) else []
        if step not in _DIAGONAL or not self.holds(target):
            return []
        free_sides = self.holds((source[0], target[1])) + self.holds((target[0], source[1]))
        return [self.diagonal] if free_sides >= _FREE_SIDES_NEEDED[self.moves] else []

    def why_no_move(self, source: Place, target: Place) -> str:
        if not self.holds(target):
            return "that is a wall" if self.is_inside(target) else "that is outside the grid"
        if (target[0] - source[0], target[1] - source[1]) not in _DIAGONAL:
            return "those are no neighbours"
        return "no move is diagonal" if self.moves == "4" else "that cuts the corner of a wall"

    def estimate(self, state: Place, other: Any = None) -> float:
        """Chebyshev's distance, which is consistent whatever moves the search turns out to make."""
        ends = zip(self.as_state(state) or state, self.as_state(other) or self.goal, strict=False)
        return max(abs(here - there) for here, there in ends) * min(1, self.diagonal)

    @cached_property
    def optimum(self) -> float | None:
        cost = self._exact_model().cost(cell_at(self.start))
        return None if cost == math.inf else tidy(cost)

    def optimal_path(self) -> list[Place] | None:
        if self.optimum is None:
            return None
        return [(cell.y, cell.x) for cell in self._exact_model().way(cell_at(self.start))]

    def _exact_model(self) -> "ToGoal":
        """SciPy's Dijkstra on this grid as a Trip, whose cells are (x, y)."""
        from .....models.grid import ToGoal  # SciPy loads slowly.

        goals = (cell_at(self.goal),)
        diagonal = 1 if self.counts_moves else self.diagonal
        return ToGoal(Trip(_terrain(self.rows), None, goals, self.moves, diagonal))

    def as_state(self, item: Any) -> State | None:
        is_pair = isinstance(item, tuple | list) or getattr(item, "shape", None) == (2,)
        if is_pair and len(item) == 2 and all(isinstance(part, Integral) for part in item):
            cell = tuple(map(int, item))
            return cell[::-1] if self.columns_first else cell
        return None

    def states_in(self, words: Sequence[str]) -> Steps | None:
        if len(words) % 2 or (numbers := super().states_in(words)) is None:
            return None
        return tuple(map(self.as_state, zip(numbers[::2], numbers[1::2], strict=True)))

    def walk(self, directions: Sequence[Any]) -> Steps | None:
        cells = [self.start]
        for direction in directions:
            if (step := _DIRECTIONS.get(str(direction).lower())) is None:
                return None
            cells.append((cells[-1][0] + step[0], cells[-1][1] + step[1]))
        return tuple(cells[1:])

    def table(self, wall: int) -> list[list[int]]:
        """The rows as numbers, where a free cell is the other of 0 and 1."""
        return [[wall if letter == BLOCKED else 1 - wall for letter in row] for row in self.rows]

    def program_input(self, wall: int) -> Iterator[Sequence[object]]:
        yield *self.shape, *self.start, *self.goal
        yield from self.table(wall)

    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The grid once for each path, and as a maze file."""
        data = {"grid": [*self.rows], "start": [*self.start], "goal": [*self.goal]}
        height, width = self.shape
        drawing = [f"{height} x {width} cells with {moves_in_words(self.moves, self.diagonal)}"]
        drawing += [f"from {self.start} to {self.goal}, as (row, column)", ""]
        if height <= _TALLEST_DRAWN and width <= _WIDEST_DRAWN:
            panels = [self._panel("yours", fault.steps)] if fault.steps else []
            panels.append(self._panel("optimal", self.optimal_path() or ()))
            drawing += [*map("    ".join, zip(*panels, strict=True)), ""]
        drawing += self.routes(fault)
        return Exhibit(data, self.optimum, drawing, {".txt": text_of(self.rows)}, self._replay())

    def _panel(self, title: str, path: Sequence[Place]) -> list[str]:
        """A path is stars, and an X where it is on a wall or has come round the edge."""
        height, width = self.shape
        marks = {(r % height, c % width): "*" if self.holds((r, c)) else "X" for r, c in path}
        marks |= {self.goal: "G", self.start: "S"}
        lines = [
            " ".join(marks.get((row, column), letter) for column, letter in enumerate(letters))
            for row, letters in enumerate(self.rows)
        ]
        return [line.ljust(max(len(title), len(lines[0]))) for line in (title, *lines)]

    def _replay(self) -> list[str]:
        """The arguments of ``boardproof search`` for the saved maze, if that knows the moves."""
        start, goal = str(cell_at(self.start)), str(cell_at(self.goal))
        words = ["search", "{}.txt", "--start", start, "--goal", goal, "--moves", self.moves]
        words += ["--algorithm", "breadth" if self.counts_moves else "astar"]
        if self.diagonal != ROOT_OF_2:
            words += ["--diagonal", str(self.diagonal)]
        return words if self.moves in GRID_MOVES else []


def cell_at(place: Place) -> Cell:
    """A row and a column as a terrain's cell, which is (x, y)."""
    return Cell(*place[::-1])


@lru_cache(maxsize=1)  # The exact model keeps its matrix for as long as it gets one object.
def _terrain(rows: tuple[str, ...]) -> Terrain:
    regions = bytes(letter == FREE for letter in "".join(rows))  # False is WALL, and True is LAND.
    return Terrain(len(rows[0]), len(rows), regions)


def drawn(picture: str) -> GridCase:
    """A case in shorthand: rows with spaces between them. Without a G, the start is the goal.

    >>> drawn("S#G ...").optimum
    4
    """
    rows = picture.split()
    places = {letter: (r, c) for r, row in enumerate(rows) for c, letter in enumerate(row)}
    bare = tuple(row.replace("S", FREE).replace("G", FREE) for row in rows)
    return GridCase(bare, places["S"], places.get("G", places["S"]))
