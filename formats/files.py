"""Read a file into plain data. The reader is chosen once: by a flag, the suffix or a first line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network, require_flag, require_vertices
from ..puzzles.terrain import Trip
from .board.lists import parse_board
from .board.tables import header_in
from .flip.lights import parse_lights
from .flip.lines import parse_flip_puzzles
from .grids.letters import MAZE, legend_of, parse_drawing
from .grids.moving_ai import parse_map, parse_scenarios
from .grids.tables import parse_table
from .kinds import Kind, grid_kind_of, kind_of
from .reading import Document, Reading, read_document
from .text import FilePath
from .words import split_titles

if TYPE_CHECKING:
    import networkx as nx

    Problems = Board | list[FlipPuzzle] | nx.Graph[Any] | Trip | list[Trip]

Columns = str | Sequence[str] | None
_CELL = re.compile(r"[\s(\[]*\d+\s*,\s*\d+[\s)\]]*")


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
    document = read_document(path, Reading(skip, columns, capacity=capacity))
    with _expecting(document, Kind.BOARD):
        return parse_board(document, strides)


def read_flip_puzzles(
    path: FilePath, *, skip: int | None = None, columns: Columns = None
) -> list[FlipPuzzle]:
    """Read a file of flip puzzles.

    path: the file, or ``-`` for standard input.
    skip: how many lines at the top hold no data.
    columns: the order of the fields, if it is not ``"n,max_d,max_l,tokens"``.
    """
    document = read_document(path, Reading(skip, columns))
    with _expecting(document, Kind.FLIP):
        return parse_flip_puzzles(document)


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
    require_flag("torus", torus)
    require_flag("graph", graph)
    if lit is not None:
        require_vertices(lit)
    if graph and torus:
        raise InputError(f"{flag('torus')} is for rectangles, and cannot go with {flag('graph')}")
    if lit is not None and not graph:
        raise InputError(f"{flag('lit')} names the vertices of a graph, and needs {flag('graph')}")
    reading = Reading(skip, columns, None, None, directed, undirected, match_case)
    document = read_document(path, reading)
    if graph:
        with _expecting(document, Kind.GRAPH, Kind.PICTURE, Kind.BOARD):
            return [_parse_network(document, lit)]
    with _expecting(document, Kind.FLIP, Kind.PICTURE):
        return parse_lights(document, torus)


def read_problem(
    path: FilePath,
    reading: Reading = Reading(),  # noqa: B008 (it is frozen)
    *,
    strides: Sequence[int] | None = None,
    wall: int | None = None,
    ends: Sequence[str] = (),
) -> Problems:
    """Read a file of any kind that can be searched.

    ``strides`` are for a board, and ``wall`` for a grid of numbers. ``ends`` are the start and the
    goals as the user typed them: with those, a file that is no grid is a graph.
    """
    document = read_document(path, reading)
    kind = grid_kind_of(document)
    if kind or wall is not None:
        reading.allow_only("a grid")
    if kind is Kind.SCENARIOS:
        return parse_scenarios(document)
    if kind is Kind.MAP:
        return Trip(parse_map(document), moves="8")
    if kind is Kind.DRAWING:
        return parse_drawing(document, legend_of(document) or MAZE)
    if wall is not None:
        return Trip(parse_table(document, wall))
    kind = kind_of(document)
    is_table = _CELL.fullmatch(ends[0]) if ends else kind is Kind.PICTURE
    if is_table and kind in (None, Kind.PICTURE) and reading.skip is None:
        raise InputError(
            f"{document.source}: if this table is a grid, say which number is a wall, with "
            f"{flag('wall', 1)} or {flag('wall', 0)}"
        )
    # In a comparison of several files, the ends may be meant for another.
    if kind is Kind.GRAPH or (ends and kind not in (Kind.FLIP, Kind.BOARD)):
        from .graphs.formats import parse_graph  # networkx loads slowly.
        from .graphs.labels import named_as

        return named_as(parse_graph(document, with_costs=True), ends)
    rows = split_titles(document.top.rows)[1]
    has_items = header_in(document.top.rows) or reading.capacity is not None
    try:
        if kind is Kind.BOARD or has_items or (rows and len(rows[0].words()) < 3):
            return parse_board(document, strides)
        return parse_flip_puzzles(document)
    except InputError as error:
        if kind or has_items:
            raise
        advice = f"A graph needs {flag('start')} and {flag('goal')}, and a maze needs # for walls"
        raise InputError(f"{error}. {advice}") from None


def _parse_network(document: Document, lit: Iterable[str] | None) -> Network:
    """A graph as a puzzle, with the lit vertices that the user or the file names."""
    from .graphs.formats import parse_graph
    from .graphs.labels import lit_vertices, named_as

    graph = parse_graph(document, with_costs=False)
    try:
        if lit is None:
            return Network.from_graph(graph, lit_vertices(graph))
        names = [name if name in graph else name.strip() for name in map(str, lit) if name]
        return Network.from_graph(named_as(graph, names), names)
    except InputError as error:
        raise InputError(f"{document.source}: {error}") from None


@contextmanager
def _expecting(document: Document, *kinds: Kind) -> Iterator[None]:
    """If a file is refused and its beginning shows another kind, say which command reads that."""
    try:
        yield
    except InputError as error:
        kind = kind_of(document)
        if kind is None or kind in kinds:
            raise
        raise InputError(f"{error}; this looks like {kind.value}") from None
