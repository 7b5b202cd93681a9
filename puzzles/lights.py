"""Lights Out on other shapes: rectangles and tori of any size, and any table of toggles."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import xor
from typing import TYPE_CHECKING, Any, TypeVar

from .bits import is_bits, set_bits
from .dict_graphs import graph_of_dict
from .errors import InputError, require_count, require_type
from .flip import FlipPuzzle, label, rectangle_touches, row_name

if TYPE_CHECKING:
    import networkx as nx

MAX_SIDE = 10_000
MAX_NETWORK = 40_000
Cells = TypeVar("Cells", bound=Sequence[Any])


@dataclass(frozen=True)
class Grid:
    """A rectangle of tokens. Each row is an int whose top bit is the first column.

    >>> Grid.from_picture(["010", "111"]).rows
    (2, 7)
    """

    rows: tuple[int, ...] = field(repr=False)
    width: int
    torus: bool = False

    def __post_init__(self) -> None:
        """Refuse sides past the limit."""
        require_count("rows", len(self.rows), 1, MAX_SIDE)
        require_count("columns", self.width, 1, MAX_SIDE)

    @classmethod
    def from_picture(cls, picture: Sequence[str], *, torus: bool = False) -> Grid:
        """Make a grid from a picture.

        - ``picture``: the rows, as strings of 0 and 1, where 1 is black.
        - ``torus``: whether the edges wrap around.
        """
        if isinstance(picture, str):
            raise InputError("picture: expected a list of rows, found one string")
        picture = list(picture)
        widths = {len(row) if isinstance(row, str) and is_bits(row) else 0 for row in picture}
        if len(widths) != 1 or 0 in widths:
            raise InputError("picture: expected strings of 0 and 1, all of one length")
        return cls(tuple(int(row, 2) for row in picture), widths.pop(), torus)

    @classmethod
    def from_puzzle(cls, puzzle: FlipPuzzle) -> Grid:
        """The board of a flip puzzle, without its limits."""
        return cls.from_picture(cut_rows(puzzle.tokens, puzzle.size))

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def wraps_across(self) -> bool:
        """Whether wrapping gives the end columns a new neighbour. With 1 or 2 it gives none."""
        return self.torus and self.width > 2

    @property
    def wraps_down(self) -> bool:
        """The same for the rows. No touch flips a token twice, however small the torus."""
        return self.torus and self.height > 2

    def flipped_by(self, presses: Sequence[int]) -> tuple[int, ...]:
        """The tokens that these rows of presses flip."""
        last, full = self.width - 1, (1 << self.width) - 1
        above = [presses[-1] if self.wraps_down else 0, *presses[:-1]]
        below = [*presses[1:], presses[0] if self.wraps_down else 0]
        around = [row >> last ^ (row & 1) << last if self.wraps_across else 0 for row in presses]
        return tuple(
            (row ^ row << 1 ^ row >> 1 ^ up ^ down ^ ends) & full
            for row, up, down, ends in zip(presses, above, below, around, strict=True)
        )

    def picture(self, rows: Sequence[int]) -> tuple[str, ...]:
        """Rows of tokens or of presses, as strings of 0 and 1."""
        return tuple(format(row, f"0{self.width}b") for row in rows)

    def labels(self, rows: Sequence[int]) -> tuple[str, ...]:
        """The label of each token that is set in these rows."""
        labels: list[str] = []
        for at, line in enumerate(self.picture(rows)):
            name = row_name(at)
            labels += [f"{name}{column}" for column, bit in enumerate(line, 1) if bit == "1"]
        return tuple(labels)

    def as_network(self) -> Network:
        """The same puzzle as a table of touches."""
        height, width = self.height, self.width
        require_count("tokens", height * width, 1, MAX_NETWORK)
        lit = int("".join(self.picture(self.rows))[::-1], 2)
        touches = rectangle_touches(height, width, self.torus)
        return Network.on_rectangle(touches, lit, height, width)


@dataclass(frozen=True)
class Network:
    """Any tokens, with a table of what each touch flips. Bit k is the k-th token."""

    names: tuple[str, ...] = field(repr=False)
    touches: tuple[int, ...] = field(repr=False)
    lit: int = field(repr=False)
    shape: tuple[int, int] | None = None  # Rows and columns, where the tokens form a rectangle.
    edges: int | None = field(default=None, repr=False, compare=False)  # Where it is a graph.

    @classmethod
    def on_rectangle(cls, touches: tuple[int, ...], lit: int, rows: int, columns: int) -> Network:
        """A network whose tokens form a rectangle, and are named as a grid's are."""
        names = tuple(label(token, columns) for token in range(rows * columns))
        return cls(names, touches, lit, (rows, columns))

    @classmethod
    def from_graph(
        cls, graph: nx.Graph[Any] | Mapping[Any, Any], lit: Iterable[Hashable] | None = None
    ) -> Network:
        """Make a puzzle in which a touch flips a vertex and its neighbours or successors.

        - ``graph``: a networkx graph, or a dict of each vertex's neighbours.
        - ``lit``: the vertices that are black at first. By default all are.
        """
        import networkx as nx

        graph = graph_of_dict(graph) if isinstance(graph, Mapping) else graph
        require_type("graph", graph, nx.Graph)
        require_count("vertices", len(graph), 1, MAX_NETWORK)
        position = {vertex: at for at, vertex in enumerate(graph)}
        black = list(graph if lit is None else lit)
        for vertex in black:
            if vertex not in graph:
                raise InputError(f"lit vertices: expected a vertex of the graph, found {vertex!r}")
        touches = tuple(sum(1 << position[v] for v in {own, *graph.adj[own]}) for own in graph)
        lit_bits = sum(1 << position[vertex] for vertex in set(black))
        return cls(tuple(map(str, graph)), touches, lit_bits, edges=graph.number_of_edges())

    def flipped_by(self, presses: int) -> int:
        """The tokens that this set of presses flips."""
        return reduce(xor, map(self.touches.__getitem__, set_bits(presses)), 0)

    def labels(self, tokens: int) -> tuple[str, ...]:
        """The names of this set of tokens."""
        return tuple(self.names[token] for token in set_bits(tokens))

    def picture(self, tokens: int) -> tuple[str, ...] | None:
        """This set of tokens as rows of 0 and 1, or None if they form no rectangle."""
        if self.shape is None:
            return None
        return tuple(cut_rows(format(tokens, f"0{len(self.names)}b")[::-1], self.shape[1]))


def cut_rows(cells: Cells, width: int) -> list[Cells]:
    """Tokens or tiles, cut into rows."""
    return [cells[at : at + width] for at in range(0, len(cells), width)]  # type: ignore[misc]
