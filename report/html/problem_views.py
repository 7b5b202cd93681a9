"""How a replay draws each kind of problem, and the true distance of its states."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rich.cells import cell_len

from ...graph.costs import short_text
from ...graph.problems.best_walks import OUT
from ...graph.problems.board import Position
from ...graph.problems.network import GraphProblem, fits_a_map
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.board import Board
from ...puzzles.errors import InputError
from ...puzzles.flip import FlipPuzzle, labels, tokens_of
from ...puzzles.terrain import Cell, Trip
from ...solve.instances.board import BoardInstance
from ...solve.instances.flip import FlipInstance
from ...solve.instances.grid import GridInstance
from ...solve.instances.network import GraphInstance
from ...solve.run import Setup
from ...solve.usercode.loading import brief
from ..maps.map import graph_map

_MOST_DRAWN_CELLS = 100_000
_MOST_PARTS = 5  # Of a sum that explains a move's cost.
_MAP_WIDTHS = (600, 330)
_CROWDED = 28  # From this many vertices on, a map's boxes have no f.
_LONGEST_NAME = 14


@dataclass
class ProblemView:
    """What a page needs to draw a problem and its states."""

    label: str  # In a list of problems.
    show: Callable[[Any], str]
    distance: Callable[[Any], float | None]  # Infinite where no goal is reached; None if unknown.
    why_first: Callable[[Any, Any], str]  # A clause on why one state wins a tie against another.
    note: str = ""
    extras: dict[str, Any] = field(default_factory=dict)  # For the page's drawing of this kind.
    listed: Sequence[Any] = ()  # States that the extras refer to, by their place here.
    place: Callable[[Any], int] | None = None  # A state's cell in that drawing.
    about_move: Callable[[Any, str, Any], str] | None = None  # A sentence on what it costs.


def view_of(setup: Setup) -> ProblemView:
    """The view of any problem. States are shown as text, unless its kind has a drawing."""
    instance, optimum = setup.instance, setup.optimum
    if isinstance(instance, FlipInstance):
        return flip_view(instance.puzzle)
    if optimum is None:
        worth = "unsolvable" if setup.is_proved else "not proved"
    elif instance.measure == "value":
        worth = f"maximum value {instance.value_of(optimum)}"
    else:
        worth = f"{'optimum' if setup.is_proved else 'stated optimum'} {short_text(optimum)}"
    distance, note = _distances(setup)
    why_first = partial(_smaller_key, instance.problem)
    view = ProblemView(f"{instance.summary}, {worth}", instance.show, distance, why_first, note)
    if isinstance(instance, BoardInstance):
        _add_board(view, instance.board)
    elif isinstance(instance, GridInstance):
        _add_grid(view, instance.trip)
    elif isinstance(instance, GraphInstance):
        _add_map(view, instance.problem)
    return view


def flip_view(puzzle: FlipPuzzle) -> ProblemView:
    """Boards, as numbers or as tokens, each with its distance; and the puzzle to play."""
    size, exact = puzzle.size, distances(puzzle.size)

    def show(board: int | str) -> str:
        return board if isinstance(board, str) else tokens_of(board, size)

    def distance(board: int | str) -> float:
        moves = exact.distance(int(show(board), 2))
        return math.inf if moves is None else moves

    def why_first(board: int | str, rival: int | str) -> str:
        first = size * size - (int(show(board), 2) ^ int(show(rival), 2)).bit_length()
        return f"it is white at {labels(size)[first]}, the first token where the two differ"

    # With one solution and the null space, the game can find any reachable board's optimum.
    presses = exact.best_presses(puzzle.board)
    game = {
        "size": size,
        "tokens": puzzle.tokens,
        "presses": None if presses is None else list(set_bits(presses)),
        "null_space": [list(set_bits(vector)) for vector in exact.elimination.null_space],
    }
    optimum = "unsolvable" if presses is None else f"optimum {presses.bit_count()}"
    label = f"{size} x {size}, {optimum}"
    return ProblemView(label, show, distance, why_first, extras={"grid": size, "game": game})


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


def _smaller_key(problem: Any, state: Any, rival: Any) -> str:
    """Show the two states' ``tie_key``."""
    own, other = brief(problem.tie_key(state)), brief(problem.tie_key(rival))
    return f"its tie_key is smaller, {own} against {other}"


def _add_board(view: ProblemView, board: Board) -> None:
    """Draw a board's cells, and put each move's cost in words."""
    view.note = (
        "A state is (cell, weight taken before it), and a move costs the value that it gives up. "
        + view.note
    )
    view.place = lambda position: position.cell
    view.about_move = partial(_about_move, board.values)
    if board.cells <= _MOST_DRAWN_CELLS:
        view.extras["board"] = {
            "values": list(map(str, board.values)),
            "weights": list(map(str, board.weights)),
            "capacity": str(board.capacity),
        }


def _about_move(values: Sequence[int], before: Position, move: str, after: Position) -> str:
    """Describe a move on a board, and the values that make up its cost."""
    here, takes = before.cell, move.startswith("take")
    lost = {cell: values[cell] for cell in range(here - takes, after.cell, -1) if values[cell] > 0}
    if takes and values[here] < 0:
        lost = {here: -values[here]} | lost
    parts = " + ".join(f"{value} at cell {cell}" for cell, value in lost.items())
    if len(lost) > _MOST_PARTS:
        parts = f"{len(lost):,} items"
    landing = "off the board" if after.cell == OUT else f"to cell {after.cell}"
    return (
        f"{move} {'takes' if takes else 'leaves'} the item of cell {here} and goes {landing}. "
        f"That costs {sum(lost.values())}, as it gives up {parts or 'nothing'}."
    )


def _add_grid(view: ProblemView, trip: Trip) -> None:
    """Draw a grid's cells."""
    terrain = trip.terrain
    corner = "bottom" if terrain.y_is_up else "top"
    view.note = (
        f"A state is a cell: its column and its row, from 0 at the {corner} left. Walls are "
        "dark, and the blue line is the way to the current cell."
    )
    view.place = terrain.place
    view.why_first = _in_reading_order
    view.extras["terrain"] = {
        "width": terrain.width,
        "height": terrain.height,
        "y_is_up": terrain.y_is_up,
        "regions": bytes(region + ord("0") for region in terrain.regions).decode(),
        "costs": terrain.costs,
        "start": trip.start and terrain.place(trip.start),
        "goals": list(map(terrain.place, trip.goals)),
    }


def _in_reading_order(cell: Cell, rival: Cell) -> str:
    """Say why one cell comes before another."""
    if cell.y == rival.y:
        return "it is further left in the same row"
    return f"its row has a smaller number, {cell.y} against {rival.y}"


def _add_map(view: ProblemView, problem: GraphProblem) -> None:
    """Draw a small graph as a map, laid out for a wide screen and for a narrow one."""
    view.why_first = lambda vertex, rival: f"{vertex} sorts before {rival}"
    view.extras["moves_are_states"] = True
    if not fits_a_map(problem):
        return
    vertices = list(problem.graph)
    is_crowded = len(vertices) >= _CROWDED
    names = [
        name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        for name in map(str, vertices)
    ]
    finite = [far for vertex in vertices if (far := view.distance(vertex) or 0) < math.inf]
    least = 0 if is_crowded else max(len(f"f {short_text(far)} ") for far in finite)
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
            "layouts": [drawn.as_data() for drawn in layouts],
            "names": names,
            "crowded": is_crowded,
            "directed": problem.graph.is_directed(),
            "start": vertices.index(problem.start),
            "goals": [at for at, vertex in enumerate(vertices) if vertex in problem.goals],
        }
