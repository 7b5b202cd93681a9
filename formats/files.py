"""Read a file into plain data. The reader is chosen once: by a flag, the suffix or a first line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network
from ..puzzles.terrain import Trip
from ..puzzles.tiles import SlidingPuzzle
from .board.lists import parse_board
from .flip.lights import parse_lights
from .flip.lines import parse_flip_puzzles
from .grids.letters import legend_of, parse_drawing
from .grids.moving_ai import MAP_START, SCENARIO_START, parse_map, parse_scenarios
from .grids.tables import parse_table
from .kinds import kind_of
from .reading import Document, Reading, read_document
from .safe_write import FilePath
from .tiles import parse_tiles

if TYPE_CHECKING:
    import networkx as nx

Columns = str | Sequence[str] | None


def read_board(
    path: FilePath,
    *,
    strides: Sequence[int] | None = None,
    skip: int | None = None,
    columns: Columns = None,
    capacity: int | None = None,
) -> Board:
    """Read a board file.

    path: the file, or ``-`` for standard input.
    strides: the lengths of the piece's moves. The default is 2 and 3, but a file in the form of the
        knapsack benchmarks must be given them; ``[1]`` is the plain knapsack.
    skip: how many lines at the top hold no data.
    columns: the columns of a table without a header, such as ``"value,weight"``.
    capacity: the capacity, where the file has none.
    """
    return parse_board(read_document(path, Reading(skip, columns, capacity=capacity)), strides)


def read_flip_puzzles(
    path: FilePath, *, skip: int | None = None, columns: Columns = None
) -> list[FlipPuzzle]:
    """Read a file of flip puzzles.

    path: the file, or ``-`` for standard input.
    skip: how many lines at the top hold no data.
    columns: the order of the fields, if it is not ``"n,max_d,max_l,tokens"``.
    """
    return parse_flip_puzzles(read_document(path, Reading(skip, columns)))


def read_lights(
    path: FilePath,
    *,
    torus: bool = False,
    graph: bool = False,
    lit: Iterable[str] | None = None,
    skip: int | None = None,
    columns: Columns = None,
    directed: bool = False,
    undirected: bool = False,
    match_case: bool = False,
) -> list[Grid | Network]:
    """Read the puzzles of an ``exact`` file.

    path: the file, or ``-`` for standard input.
    torus: whether touches wrap around the edges of each rectangle.
    graph: whether the file is a graph, in which a touch flips a vertex and its neighbours.
    lit: the graph's lit vertices. The default is those that the file marks, or else all.
    skip: how many lines at the top hold no data.
    columns: the columns of a table without a header, such as ``"from,to"``.
    directed, undirected: which way a graph's edges go, where its format does not say.
    match_case: whether names that differ only in case are different vertices.
    """
    if graph and torus:
        raise InputError(f"{flag('torus')} is for rectangles, and cannot go with {flag('graph')}")
    if lit is not None and not graph:
        raise InputError(f"{flag('lit')} names the vertices of a graph, and needs {flag('graph')}")
    reading = Reading(skip, columns, None, None, directed, undirected, match_case)
    document = read_document(path, reading)
    return [_parse_network(document, lit)] if graph else parse_lights(document, torus)


def read_tiles(
    path: FilePath,
    side: int,
    *,
    goal: Iterable[Any] | None = None,
    skip: int | None = None,
    columns: Columns = None,
) -> list[SlidingPuzzle]:
    """Read a file of sliding puzzles.

    path: the file, or ``-`` for standard input.
    side: 3, 4 or 5.
    goal: the tiles of the goal, with 0 for the blank, which by default is last.
    skip: how many lines at the top hold no data.
    columns: the columns of a table without a header, such as ``"-,tiles,optimal"``.
    """
    return parse_tiles(read_document(path, Reading(skip, columns)), SlidingPuzzle.of(side, goal))


def read_problem(
    path: FilePath,
    reading: Reading = Reading(),  # noqa: B008 (it is frozen)
    *,
    strides: Sequence[int] | None = None,
    wall: int | None = None,
    ends: Sequence[str] = (),
) -> Board | list[FlipPuzzle] | nx.Graph[Any] | Trip | list[Trip]:
    """Read a file of any kind that can be searched.

    ``strides`` are for a board, and ``wall`` for a grid of numbers. ``ends`` are the start and the
    goals as the user typed them: with those, a file that is no grid is a graph.
    """
    document = read_document(path, reading)
    if grid := _parse_grid(document, wall):
        reading.allow_only("a grid")
        return grid
    kind = kind_of(document, ends)
    if kind == "table":
        raise document.error(
            f"if this table is a grid, say which number is a wall, with "
            f"{flag('wall', 1)} or {flag('wall', 0)}"
        )
    if kind == "graph":
        from .graphs.formats import parse_graph  # networkx loads slowly.
        from .graphs.labels import named_as

        return named_as(parse_graph(document, with_costs=True), ends)
    try:
        return parse_board(document, strides) if kind == "board" else parse_flip_puzzles(document)
    except InputError as error:
        raise InputError(
            f"{error}. If it is no {kind} file: a graph needs {flag('start')} and {flag('goal')}, "
            f"a sliding puzzle {flag('tiles')}, and a maze # for walls"
        ) from None


def _parse_grid(document: Document, wall: int | None) -> Trip | list[Trip] | None:
    """The trips in a file of scenarios, a map, a drawing or a table; None for any other file."""
    if document.suffix == ".scen" or SCENARIO_START.search(document.text, 0, 500):
        return parse_scenarios(document)
    if MAP_START.search(document.text, 0, 500):
        return Trip(parse_map(document), moves="8")
    if legend := legend_of(document):
        return parse_drawing(document, legend)
    return None if wall is None else Trip(parse_table(document, wall))


def _parse_network(document: Document, lit: Iterable[str] | None) -> Network:
    """A graph as a puzzle, with the lit vertices that the user or the file names."""
    from .graphs.formats import parse_graph
    from .graphs.labels import lit_vertices, named_as

    graph = parse_graph(document, with_costs=False)
    if lit is None:
        return Network.from_graph(graph, lit_vertices(graph))
    names = [name if name in graph else name.strip() for name in map(str, lit) if name]
    return Network.from_graph(named_as(graph, names), names)
