"""Read a file of any kind. One that is given to the wrong reader is called by its own kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ..puzzles.board import DEFAULT_STRIDES, Board
from ..puzzles.errors import InputError, require_type, warn, warnings_to
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network, require_flag, require_vertices
from .board.lists import parse_board
from .board.pieces import looks_like_a_board
from .flip.lights import parse_lights
from .flip.lines import parse_flip_puzzles
from .grids.formats import is_surely_a_grid
from .numbers import is_real
from .reading import Document, Reading, read_document
from .text import FilePath

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")
Columns = str | Sequence[str] | None

_TRIED_UP_TO = 1 << 20  # Characters. A longer file is refused at once, without naming its kind.
_BOARD, _FLIP, _GRAPH = "a board file", "a flip puzzle", "a graph"
_LIGHTS = "a picture or a large puzzle"
_GRID = "a grid"
_READ_BY = {
    _GRID: "'boardproof search'",
    _BOARD: "'boardproof board'",
    _FLIP: "'boardproof flip'",
    _LIGHTS: "'boardproof exact'",
    _GRAPH: "'boardproof search' with --start and --goal, or 'boardproof exact --graph'",
}


def read_board(
    path: FilePath,
    *,
    strides: Sequence[int] = DEFAULT_STRIDES,
    skip: int | None = None,
    columns: Columns = None,
    capacity: int | None = None,
) -> Board:
    """Read a board file; ``-`` is standard input."""
    document = read_document(path, Reading(skip, columns, capacity=capacity))
    return _read(document, partial(parse_board, strides=strides), _BOARD)


def read_flip_puzzles(
    path: FilePath, *, skip: int | None = None, columns: Columns = None
) -> list[FlipPuzzle]:
    """Read a file of flip puzzles; ``-`` is standard input."""
    return _read(read_document(path, Reading(skip, columns)), parse_flip_puzzles, _FLIP)


def read_either(
    path: FilePath | Document, strides: Sequence[int] = DEFAULT_STRIDES, **stated: Any
) -> Board | list[FlipPuzzle]:
    """Read a board file or a flip file, whichever this is."""

    def parse(document: Document) -> Board | list[FlipPuzzle]:
        if looks_like_a_board(document):
            return parse_board(document, strides)
        return parse_flip_puzzles(document)

    return _read(read_document(path, Reading(**stated)), parse, _BOARD, _FLIP)


def read_lights(
    path: FilePath,
    *,
    torus: bool = False,
    graph: bool = False,
    lit: Iterable[str] | None = None,
    skip: int | None = None,
    columns: Columns = None,
) -> list[Grid | Network]:
    """Read the puzzles of an ``exact`` file; ``-`` is standard input."""
    require_flag("torus", torus)
    require_flag("graph", graph)
    if lit is not None:
        require_vertices(lit)
    if graph and torus:
        raise InputError("--torus is for rectangles, and cannot go with --graph")
    if lit is not None and not graph:
        raise InputError("--lit names the vertices of a graph, and needs --graph")
    document = read_document(path, Reading(skip, columns))
    if graph:
        return [_read(document, partial(_parse_network, lit=lit), _GRAPH)]
    return _read(document, partial(parse_lights, torus=torus), _LIGHTS, _FLIP)


def read_graph(
    path: FilePath | Document, *, directed: bool = False, wanted: Sequence[str] = (), **stated: Any
) -> nx.Graph[Any]:
    """Read a graph with its costs. ``wanted`` are the vertices that the user has named."""
    from .graphs.formats import parse_graph
    from .graphs.labels import named_as

    require_type("directed", directed, bool)
    parse = partial(parse_graph, directed=directed, with_costs=True)
    return named_as(_read(read_document(path, Reading(**stated)), parse, _GRAPH), wanted)


def _parse_network(document: Document, lit: Iterable[str] | None) -> Network:
    """A graph as a puzzle, with the lit vertices that the user or the file names."""
    from .graphs.formats import parse_graph
    from .graphs.labels import lit_vertices, named_as

    graph = parse_graph(document, directed=False, with_costs=False)
    try:
        if lit is None:
            return Network.from_graph(graph, lit_vertices(graph))
        names = [name if name in graph else name.strip() for name in map(str, lit) if name]
        return Network.from_graph(named_as(graph, names), names)
    except InputError as error:
        raise InputError(f"{document.source}: {error}") from None


def _read(document: Document, parse: Callable[[Document], T], *kinds: str) -> T:
    """Parse a document as one of these kinds. Only a file that is read has warnings."""
    warnings: list[str] = []
    try:
        with warnings_to(warnings.append):
            result = parse(document)
    except InputError as error:
        kind = _kind_of(document, but=kinds)
        if kind is None:
            raise
        advice = f"this is {kind}, so use {_READ_BY[kind]} for it"
        if kind == _GRAPH and "--columns" in str(error):  # A table of items reads as edges too.
            advice = f"if it is a graph, use {_READ_BY[kind]}"
        raise InputError(f"{error}; {advice}") from None
    for warning in warnings:
        warn(warning)
    return result


def _kind_of(document: Document, but: Sequence[str]) -> str | None:
    """Which other reader takes the file as it stands."""
    readers: dict[str, Callable[[Document], object]] = {
        _GRID: partial(is_surely_a_grid, names_cells=True),
        _BOARD: partial(parse_board, strides=DEFAULT_STRIDES),
        _LIGHTS: _has_pictures_or_large_puzzles,
        _FLIP: parse_flip_puzzles,
        _GRAPH: _is_plainly_a_graph,
    }
    for kind, reader in readers.items():
        try:
            with warnings_to(lambda _: None):
                is_small = len(document.text) <= _TRIED_UP_TO
                if kind not in but and is_small and reader(replace(document, reading=Reading())):
                    return kind
        except InputError:
            continue
    return None


def _has_pictures_or_large_puzzles(document: Document) -> bool:
    """Whether ``exact`` reads the file, and ``flip`` does not."""
    parse_lights(document)
    try:
        return not parse_flip_puzzles(document)
    except InputError:
        return True


def _is_plainly_a_graph(document: Document) -> bool:
    """Nearly any lines can be edges, so a mistyped puzzle must not pass for a graph."""
    from .graphs.formats import format_of, parse_graph

    graph = parse_graph(document, directed=False, with_costs=False)
    joined = [vertex for vertex in graph if graph.degree[vertex] > 1]
    has_names = any(not is_real(vertex) for vertex in joined)
    has_numbers = len(joined) > 3 and ":" not in document.text
    return has_names or has_numbers or format_of(document) != "edge list"
