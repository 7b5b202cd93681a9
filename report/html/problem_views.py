"""How a replay draws each kind of problem, and the true distance of its states."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from rich.cells import cell_len

from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem, fits_a_map
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.errors import InputError
from ...puzzles.flip import FlipPuzzle
from ...puzzles.terrain import Trip
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from ...solve.instances.instance import Instance
from ...solve.instances.network import GraphInstance
from ...solve.instances.tiles import TilesInstance
from ...solve.run import Setup
from ..maps.map import graph_map
from ..text.terminal import shortened
from .packing import board_data

_MOST_DRAWN_CELLS = 100_000
_MAP_WIDTHS = (600, 330)
_CROWDED = 28  # From this many vertices on, a map's boxes have no f.
_LONGEST_NAME = 14


@dataclass
class ProblemView:
    """What a page needs to draw a problem and its states."""

    drawing: dict[str, Any]  # For the page's script that draws this kind of problem.
    tie: str = "its tie_key is smaller"  # Why a state wins a tie.
    note: str = ""
    cell: Callable[[Any], int | None] = lambda state: None  # A state's place in the drawing.
    listed: Sequence[Any] = ()  # States that the drawing refers to, by their place here.
    label: str = ""  # In a list of problems.
    show: Callable[[Any], str] = str
    # Infinite where no goal can be reached, and None where that is unknown.
    distance: Callable[[Any], float | None] = lambda state: None


def view_of(setup: Setup, problems: int = 1) -> ProblemView:
    """The view of any problem, with the true distance of as many states as are proved.

    The ``problems`` of a page share ``max_states`` for that.
    """
    instance, optimum = setup.instance, setup.optimum
    if isinstance(instance, FlipInstance):
        return flip_view(instance.puzzle)
    view = drawing_of(instance, may_crowd=True)
    view.label, view.show = instance.summary, instance.show
    if setup.is_proved:
        view.label += ", unsolvable" if optimum is None else f", least cost {short_text(optimum)}"
    try:
        share = replace(setup.budget, max_states=setup.budget.max_states // problems)
        view.distance = instance.true_distance(share)
    except InputError as error:  # There are too many states, or a user's code fails on one.
        if setup.is_proved and optimum is None:  # Nothing that the start reaches has a way.
            view.distance = lambda state: math.inf
            return view
        best = setup.proof and setup.proof.path  # The rest of an optimal path is optimal.
        known = dict(zip(best.states, best.costs_left, strict=True)) if best else {}
        view.distance = lambda state: 0 if instance.problem.is_goal(state) else known.get(state)
        view.note += (
            f" An unknown distance is shown as ?, and no h is marked too high there: {error}."
        )
    return view


def flip_view(puzzle: FlipPuzzle) -> ProblemView:
    """The view of boards that are given as tokens, with the puzzle to play."""
    size, exact = puzzle.size, distances(puzzle.size)

    def distance(tokens: str) -> float:
        """The fewest presses that clear a board."""
        moves = exact.distance(int(tokens, 2))
        return math.inf if moves is None else moves

    # With one solution and the null space, the game can find any reachable board's optimum.
    presses = exact.best_presses(puzzle.board)
    game = {
        "size": size,
        "tokens": puzzle.tokens,
        "presses": None if presses is None else list(set_bits(presses)),
        "null_space": [list(set_bits(vector)) for vector in exact.elimination.null_space],
    }
    optimum = "unsolvable" if presses is None else f"optimum {presses.bit_count()}"
    return ProblemView(
        {"game": game},
        "it is white at the first token where they differ",
        label=f"{size} x {size}, {optimum}",
        distance=distance,
    )


def drawing_of(instance: Instance, may_crowd: bool) -> ProblemView:
    """A view with just the drawing, if this kind has one. A crowded map has no numbers."""
    if isinstance(instance, BoardInstance):
        is_drawn = instance.board.cells <= _MOST_DRAWN_CELLS
        return ProblemView(
            {"board": is_drawn and board_data(instance.board)},
            note="A state is (cell, weight taken before it), and a move costs the value that it "
            "gives up.",
            cell=attrgetter("cell"),
        )
    if isinstance(instance, GridInstance):
        return _grid_view(instance.trip)
    if isinstance(instance, GraphInstance):
        return _graph_view(instance.problem, may_crowd)
    if isinstance(instance, TilesInstance):
        return ProblemView(
            {"goal_tiles": instance.problem.goal},
            "it has the smaller tile at the first place where they differ",
            "A move is named for the blank's step, and a dark tile is at home.",
        )
    return ProblemView({})


def _grid_view(trip: Trip) -> ProblemView:
    """Draw a grid's cells."""
    terrain = trip.terrain
    corner = "bottom" if terrain.y_is_up else "top"
    cells = vars(terrain) | {
        "regions": list(terrain.regions),
        "start": trip.start and terrain.place(trip.start),
        "goals": list(map(terrain.place, trip.goals)),
    }
    return ProblemView(
        {"terrain": cells},
        "its row, or in the same row its column, has the smaller number",
        f"A state is a cell: its column and its row, from 0 at the {corner} left. Walls are "
        "dark, and the blue line is the way to the current cell.",
        terrain.place,
    )


def _graph_view(problem: GraphProblem, may_crowd: bool) -> ProblemView:
    """Draw a small graph as a map, laid out for a wide screen and for a narrow one."""
    view = ProblemView({"moves_are_states": True}, "its name sorts first")
    if not fits_a_map(problem):
        return view
    vertices = list(problem.graph)
    names = [shortened(str(vertex), _LONGEST_NAME) for vertex in vertices]
    # Under a name stands its f or h, which may have a digit more than any edge's cost.
    letters = 4 + max(map(len, map(short_text, problem.costs)), default=1)
    is_crowded = may_crowd and len(vertices) >= _CROWDED
    least, half_height = (0, 9) if is_crowded else (letters, 14)
    halves = [complex(6 + 3.2 * max(cell_len(name), least), half_height) for name in names]
    if layouts := [drawn for width in _MAP_WIDTHS if (drawn := graph_map(problem, halves, width))]:
        view.note = (
            "On the map, the start has a black corner, a goal a double frame, and the blue line is "
            "the way to the current node. An edge without a number costs 1, and its length says "
            "nothing."
        )
        view.listed = vertices
        view.drawing["map"] = {
            "layouts": layouts,
            "names": names,
            "crowded": is_crowded,
            "directed": problem.graph.is_directed(),
            "start": vertices.index(problem.start),
            "goals": sorted(map(vertices.index, problem.goals)),
        }
    return view
