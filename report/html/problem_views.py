"""How a replay draws each kind of problem, and the true distance of its states."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from rich.cells import cell_len

from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem, fits_a_map
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.board import Board
from ...puzzles.errors import InputError
from ...puzzles.flip import FlipPuzzle, tokens_of
from ...puzzles.terrain import Trip
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from ...solve.instances.instance import Instance
from ...solve.instances.network import GraphInstance
from ...solve.instances.tiles import TilesInstance
from ...solve.run import Setup
from ..maps.map import graph_map

_MOST_DRAWN_CELLS = 100_000
_MAP_WIDTHS = (600, 330)
_CROWDED = 28  # From this many vertices on, a map's boxes have no f.
_LONGEST_NAME = 14


@dataclass
class ProblemView:
    """What a page needs to draw a problem and its states."""

    label: str  # In a list of problems.
    show: Callable[[Any], str]
    distance: Callable[[Any], float | None]  # Infinite where no goal is reached; None if unknown.
    tie: str = "its tie_key is smaller"  # Why a state wins a tie.
    note: str = ""
    extras: dict[str, Any] = field(default_factory=dict)  # For the page's drawing of this kind.
    listed: Sequence[Any] = ()  # States that the extras refer to, by their place here.
    cell: Callable[[Any], int] | None = None  # A state's place in that drawing.


def shortened(text: str, longest: int) -> str:
    """A user's text, cut to what the page has room for."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def view_of(setup: Setup) -> ProblemView:
    """The view of any problem. States are shown as text, unless its kind has a drawing."""
    instance, optimum = setup.instance, setup.optimum
    if isinstance(instance, FlipInstance):
        return flip_view(instance.puzzle)
    label = instance.summary
    if setup.is_proved:
        label += ", unsolvable" if optimum is None else f", least cost {short_text(optimum)}"
    distance, note = _distances(setup)
    view = ProblemView(label, instance.show, distance, note=note)
    return with_drawing(view, instance)


def with_drawing(view: ProblemView, instance: Instance, least: int = 0) -> ProblemView:
    """Add the drawing of a problem's kind. A map has ``least`` letters of room under each name."""
    if isinstance(instance, BoardInstance):
        _add_board(view, instance.board)
    elif isinstance(instance, GridInstance):
        _add_grid(view, instance.trip)
    elif isinstance(instance, GraphInstance):
        _add_map(view, instance.problem, least)
    elif isinstance(instance, TilesInstance):
        view.note += " A move is named for the blank's step, and a dark tile is at home."
        view.tie = "it has the smaller tile at the first place where they differ"
        view.extras["goal_tiles"] = instance.problem.goal
    return view


def flip_view(puzzle: FlipPuzzle) -> ProblemView:
    """Boards, as numbers or as tokens, each with its distance; and the puzzle to play."""
    size, exact = puzzle.size, distances(puzzle.size)

    def show(board: int | str) -> str:
        return board if isinstance(board, str) else tokens_of(board, size)

    def distance(board: int | str) -> float:
        moves = exact.distance(int(show(board), 2))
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
    label, tie = f"{size} x {size}, {optimum}", "it is white at the first token where they differ"
    return ProblemView(label, show, distance, tie, extras={"grid": size, "game": game})


def _distances(setup: Setup) -> tuple[Callable[[Any], float | None], str]:
    """The true distance of as many states as are proved, and a note if that is not all."""
    instance, proof = setup.instance, setup.proof
    try:
        return instance.true_distance(setup.budget), ""
    except InputError as error:  # There are too many states, or a user's code fails on one.
        if setup.is_proved and setup.optimum is None:  # Nothing that the start reaches has a way.
            return lambda state: math.inf, ""
        known = {}
        if proof and proof.path:  # The rest of an optimal path is optimal.
            known = dict(zip(proof.path.states, proof.path.costs_left, strict=True))
        return (
            lambda state: 0 if instance.problem.is_goal(state) else known.get(state),
            f"An unknown distance is shown as ?, and no h is marked too high there: {error}.",
        )


def _add_board(view: ProblemView, board: Board) -> None:
    """Draw a board's cells."""
    view.note += (
        " A state is (cell, weight taken before it), and a move costs the value that it gives up."
    )
    view.cell = attrgetter("cell")
    if board.cells <= _MOST_DRAWN_CELLS:
        view.extras["board"] = {
            "values": list(map(str, board.values)),
            "weights": list(map(str, board.weights)),
            "capacity": str(board.capacity),
        }


def _add_grid(view: ProblemView, trip: Trip) -> None:
    """Draw a grid's cells."""
    terrain = trip.terrain
    corner = "bottom" if terrain.y_is_up else "top"
    view.note = (
        f"A state is a cell: its column and its row, from 0 at the {corner} left. Walls are "
        "dark, and the blue line is the way to the current cell."
    )
    view.cell = terrain.place
    view.tie = "its row, or in the same row its column, has the smaller number"
    view.extras["terrain"] = {
        "width": terrain.width,
        "height": terrain.height,
        "y_is_up": terrain.y_is_up,
        "regions": bytes(region + ord("0") for region in terrain.regions).decode(),
        "costs": terrain.costs,
        "start": trip.start and terrain.place(trip.start),
        "goals": list(map(terrain.place, trip.goals)),
    }


def _add_map(view: ProblemView, problem: GraphProblem, least: int) -> None:
    """Draw a small graph as a map, laid out for a wide screen and for a narrow one."""
    view.tie = "its name sorts first"
    view.extras["moves_are_states"] = True
    if not fits_a_map(problem):
        return
    vertices = list(problem.graph)
    is_crowded = len(vertices) >= _CROWDED and not least
    names = [shortened(str(vertex), _LONGEST_NAME) for vertex in vertices]
    finite = [far for vertex in vertices if (far := view.distance(vertex) or 0) < math.inf]
    if not is_crowded:
        least = max(least, *(len(f"f {short_text(far)} ") for far in finite))
    halves = [
        complex(6 + 3.2 * max(cell_len(name), least), 9 if is_crowded else 14) for name in names
    ]
    layouts = [drawn for width in _MAP_WIDTHS if (drawn := graph_map(problem, halves, width))]
    if layouts:
        view.note = (
            "On the map, the start has a black corner, a goal a double frame, and the blue line is "
            "the way to the current node. An edge without a number costs 1, and its length says "
            "nothing."
        )
        view.listed = vertices
        view.extras["map"] = {
            "layouts": layouts,
            "names": names,
            "crowded": is_crowded,
            "directed": problem.graph.is_directed(),
            "start": vertices.index(problem.start),
            "goals": [at for at, vertex in enumerate(vertices) if vertex in problem.goals],
        }
