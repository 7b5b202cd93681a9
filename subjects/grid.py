"""A trip across a grid, held against SciPy's Dijkstra."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Number
from typing import TYPE_CHECKING, Any

from ..formats.grids.formats import is_surely_a_grid, may_be_a_grid, parse_grid
from ..formats.reading import Document, Reading
from ..graph.algorithms import Found
from ..graph.costs import as_number, below, short_text
from ..graph.grid import astar
from ..graph.grid.heuristics import DISTANCES, Distance, is_admissible, tightest
from ..graph.options import SearchOptions
from ..graph.problem import Estimate
from ..graph.problems.grid import GridProblem
from ..puzzles.errors import ContradictionError, InputError, require_choice
from ..puzzles.terrain import GRID_MOVES, MOST_DIAGONAL, MOST_GOALS, ROOT_OF_2, Cell, Trip
from ..usercode.heuristic import ZERO, Heuristic, HeuristicChoice
from ..verify.paths import Path, Proof, replay
from ..verify.verdicts import within_bound
from .instance import Budget, Details, Instance, ProblemView, TunedLoop, to_nearest

if TYPE_CHECKING:
    from ..models.grid import ToGoal

_CELLS = re.compile(r"[\s(\[]*-?\d{1,9}([\s,;()\[\]]+-?\d{1,9})+[\s)\]]*")
_PUBLISHED_ROUNDING = 1e-5  # Many scenario files give six digits.


class GridInstance(Instance):
    """A state is a cell, and its text is ``X,Y``."""

    problem: GridProblem
    kind = "a grid"
    own_heuristics = tuple(DISTANCES)
    is_always_tuned = True
    key = (
        "A state is a cell: its column and its row, from 0 at the top left. On the grid, walls are "
        "dark, and the blue line is the way to the current cell."
    )

    def __init__(self, trip: Trip) -> None:
        self.trip, self.problem, self.default_heuristic = trip, GridProblem(trip), tightest(trip)
        self.place, self.places = trip.terrain.place, len(trip.terrain.regions)
        if trip.published is not None:
            self.kind, self.published = "a scenario", as_number(float(trip.published))
        size, moves = f"{trip.terrain.width} x {trip.terrain.height}", _moves_in_words(trip)
        count = len(trip.goals)
        goals = f"the nearest of {count:,} goals" if count > 1 else trip.goals[0]
        costs = "costs and " * bool(trip.terrain.costs)
        self.summary = f"A grid of {size} cells with {costs}{moves}, from {trip.start} to {goals}"
        self.rule = f"On a grid there are {moves}."

    @classmethod
    def of(cls, problem: object, details: Details) -> GridInstance | None:
        """A file's trip, or rows of numbers in Python."""
        if is_rows_of_numbers(problem):
            assert isinstance(problem, Iterable)
            text = "\n".join(",".join(str(_plain(cell)) for cell in row) + "," for row in problem)
            problem = parse_grid(
                Document("the table", text, reading=Reading(skip=0)), _wall(details)
            )
        return cls(_completed(problem, details)) if isinstance(problem, Trip) else None

    @classmethod
    def read(cls, document: Document, details: Details) -> Trip | list[Trip] | None:
        """A file is a grid if it shows so plainly, or if ``--wall`` is given for a table."""
        names_cells = details.start is None or _is_cell(details.start)
        if is_surely_a_grid(document, names_cells):
            return parse_grid(document, None)
        return None if details.wall is None else parse_grid(document, _wall(details))

    @classmethod
    def read_after_all(cls, document: Document, details: Details) -> Trip | list[Trip] | None:
        """For a file that all other kinds have refused. Mostly this gives the better refusal."""
        may_be = may_be_a_grid(document, _is_cell(details.start))
        return parse_grid(document, None) if may_be else None

    def limited(self, rules: SearchOptions) -> SearchOptions:
        """Without a depth limit, DFS loses nothing by a closed list, and a grid has many loops."""
        return replace(rules, dfs_rule="closed") if rules.max_depth is None else rules

    def prove(self, budget: Budget) -> Proof:
        """SciPy's cheapest way, replayed through the search's own rules."""
        budget.progress("Dijkstra", 0, None)
        exact, start = self._exact_model(), self.problem.start
        if exact.cost(start) == math.inf:
            return Proof("dijkstra", None)
        path = replay(self.problem, exact.way(start))
        if not within_bound(*sorted([path.cost, exact.cost(start)], reverse=True)):
            raise ContradictionError("Dijkstra's way has another cost as a path of the search")
        return Proof("dijkstra", path.cost, path)

    def doubts(self, proof: Proof | None = None) -> list[str]:
        """A published length that is not our optimum, to the digits that it has."""
        trip = self.trip
        if proof is None or trip.published is None or self.published is None:
            return list(self.notes)
        decimals = len(trip.published.partition(".")[2])
        slack = max(10**-decimals * bool(decimals), _PUBLISHED_ROUNDING * self.published)
        if proof.cost is not None and not below(slack, abs(proof.cost - self.published)):
            return list(self.notes)
        ours = "no path" if proof.cost is None else short_text(proof.cost)
        other_rules = (trip.moves, trip.diagonal) != ("8", ROOT_OF_2)
        cause = "; it is for --moves 8 with the root of 2" * other_rules
        return [
            *self.notes,
            f"the published length is {trip.published}, but we prove {ours}{cause}",
        ]

    def tuned_loop(
        self, algorithm: str, rules: SearchOptions, heuristic: Heuristic
    ) -> TunedLoop | None:
        """The loop on numbers asks for h on every cell, which a user's function is spared."""
        distance = heuristic.estimate if isinstance(heuristic.estimate, Distance) else None
        is_ours = distance is not None or heuristic.estimate is ZERO.estimate
        if algorithm in astar.TUNED and is_ours and astar.is_exact_enough(self.problem):
            return lambda _, tick: astar.search(self.problem, algorithm, rules, distance, tick)
        return None

    def replay(self, states: Sequence[Any], found: Found) -> Path:
        """Two cells have one move between them, so no cost need be claimed."""
        return replay(self.problem, states)

    def view(self, proof: Proof | None, budget: Budget) -> ProblemView:
        """Every cell has its true distance, and the grid is drawn."""
        terrain, view = self.trip.terrain, self.view_with(proof, self._exact_model().cost)
        view.extras["terrain"] = {
            "width": terrain.width,
            "height": terrain.height,
            "regions": bytes(region + ord("0") for region in terrain.regions).decode(),
            "costs": terrain.costs,
            "start": terrain.place(self.problem.start),
            "goals": [*map(terrain.place, self.trip.goals)],
        }
        return replace(view, place=terrain.place)

    def why_first(self, state: Cell, rival: Cell) -> str:
        """Cells are in reading order."""
        if state.y == rival.y:
            return "it is further left in the same row"
        return f"it is in a higher row, {state.y} against {rival.y}"

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """A textbook distance, or the true one; the rest are as for any problem."""
        if isinstance(choice, str) and choice in DISTANCES:
            return Heuristic(choice, Distance(choice, self.trip), is_admissible(choice, self.trip))
        if choice == "exact":
            return Heuristic("exact", self._exact_model().cost, proved_admissible=True)
        return super().heuristic(choice, budget)

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """A function may take a cell and the goal."""
        return to_nearest(function, self.trip.goals)

    def _exact_model(self) -> ToGoal:
        """Made anew each time, as a scenario file has thousands of trips."""
        from ..models.grid import ToGoal  # SciPy loads slowly.

        return ToGoal(self.trip)


def is_rows_of_numbers(source: Any) -> bool:
    """Whether this is a table, and not a list of problems."""
    if type(source) not in (list, tuple):
        return getattr(source, "ndim", None) == 2 and type(source).__name__ == "ndarray"
    is_nested = bool(source) and all(type(row) in (list, tuple) for row in source)
    return is_nested and bool(source[0]) and isinstance(source[0][0], Number)


def _plain(cell: object) -> object:
    """True and NumPy's numbers as plain ones."""
    number = as_number(cell)
    return repr(cell) if number is None else number


def _wall(details: Details) -> int | None:
    """The number that stands for a wall."""
    if details.take("wall") not in (None, 0, 1):
        raise InputError(f"--wall: expected 0 or 1, found {details.wall!r}")
    return details.wall


def _completed(trip: Trip, details: Details) -> Trip:
    """The file's trip with the user's flags. A scenario keeps its own ends."""
    moves = str(details.take("moves") or trip.moves)
    require_choice("--moves", moves, GRID_MOVES)
    trip = replace(trip, moves=moves)
    if details.take("diagonal") is not None:
        cost = as_number(details.diagonal)
        if moves == "4":
            raise InputError("--diagonal needs --moves 8 or --moves 8-cut")
        if cost is None or not 0 < cost <= MOST_DIAGONAL:
            span = f"above 0 and up to {MOST_DIAGONAL:,}"
            raise InputError(f"--diagonal: expected a cost {span}, found {details.diagonal!r}")
        trip = replace(trip, diagonal=cost if isinstance(cost, int) else float(cost))
    if trip.published is not None:
        return trip
    (start, *more) = _ends("start", details, trip, [trip.start] if trip.start else [])
    goals = _ends("goal", details, trip, trip.goals)
    if more or len(goals) > MOST_GOALS:
        found = f"{1 + len(more)} and {len(goals):,}"
        raise InputError(f"expected one start and up to {MOST_GOALS:,} goals, found {found}")
    return replace(trip, start=start, goals=tuple(goals))


def _ends(flag: str, details: Details, trip: Trip, marked: Sequence[Cell]) -> Sequence[Cell]:
    """The cells that a flag names, or else those that the file marks."""
    given = details.take(flag)
    if given is None and not marked:
        raise InputError(f"the grid marks no {flag}, so give --{flag} X,Y")
    if given is None:
        return marked
    numbers = _numbers_in(given)
    if not numbers or len(numbers) % 2:
        advice = ", or leave it out for the one that the file marks" * bool(marked)
        raise InputError(f"--{flag}: expected a cell X,Y, found {given!r}{advice}")
    cells = list(dict.fromkeys(map(Cell, numbers[::2], numbers[1::2])))
    for cell in cells:
        trip.terrain.require_free(f"--{flag}", cell)
    return cells


def _numbers_in(given: object) -> list[int]:
    """The numbers of ``3,4``, of a pair or of a list of pairs; none, for anything else."""
    if isinstance(given, str):
        return [*map(int, re.findall(r"-?\d+", given))] if _CELLS.fullmatch(given) else []
    if not isinstance(given, Iterable):
        return []
    parts = [[int(one)] if isinstance(one, Integral) else _numbers_in(one) for one in given]
    return [number for part in parts for number in part] if all(parts) else []


def _is_cell(given: object) -> bool:
    """Whether a start is written as a cell."""
    return len(_numbers_in(given)) == 2


def _moves_in_words(trip: Trip) -> str:
    """The rule of the moves, so that a wrong default shows."""
    if trip.moves == "4":
        return "4 moves"
    cost = f" and diagonals of cost {short_text(trip.diagonal)}" * (trip.diagonal != ROOT_OF_2)
    return f"8 moves that {'may' if trip.moves == '8-cut' else 'never'} cut corners{cost}"


GridSubject = GridInstance  # TEMPORARY
