"""Heuristics of the kind that you can write: boardproof flip --heuristic inputs/heuristics.py:NAME

A heuristic takes a tuple of rows, each a tuple of 0 and 1, and returns a number. For a
string, a flat list or a NumPy array instead, add --board-as.
"""

import math

import networkx as nx

Rows = tuple[tuple[int, ...], ...]


def rows_in_thirds(rows: Rows) -> int:
    """Admissible: a touch reaches at most three rows."""
    return math.ceil(sum(map(any, rows)) / 3)


def rare_bonus(rows: Rows) -> int:
    """A fifth of the black tokens, and one more on boards so rare that no sample meets one."""
    h = math.ceil(sum(map(sum, rows)) / 5)
    striped = all(token == column % 2 for row in rows[:3] for column, token in enumerate(row))
    return h + striped


def groups(rows: Rows) -> int:
    """A fifth of each connected black group. It looks admissible, and is not."""
    black = nx.grid_2d_graph(len(rows), len(rows))
    black.remove_nodes_from([(row, column) for row, column in black if not rows[row][column]])
    return sum(math.ceil(len(group) / 5) for group in nx.connected_components(black))
