"""Infer which earlier line of a search file generated each line. Lines are given by position."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ...puzzles.flip import move_of_touch
from .neighbours import likely_touches

_LOOKBACK = 16  # Levels of a DFS path that are tried for a parent within max_d.


@dataclass
class Tree:
    """The tree that a search file implies, and the positions that do not fit it well."""

    # None for the root, and where no earlier line is one touch away.
    parents: list[int | None] = field(default_factory=lambda: [None])
    deep: list[int] = field(default_factory=list)  # Its parents do not show that it fits max_d.
    repeats: list[int] = field(
        default_factory=list
    )  # A board again, and with no better g than at first.
    surplus: list[int] = field(default_factory=list)  # More often than it was generated.
    wrong_g: list[int] = field(default_factory=list)  # No earlier neighbour has the g it needs.


def depth_first_tree(boards: Sequence[int], size: int, max_d: int) -> Tree:
    """In a DFS the parent is on the path to the line before, so that is tried first."""
    moves = move_of_touch(size)
    tree, path = Tree(deep=[] if max_d else [0]), [0]
    hidden = 0  # The levels above the path's first line.
    first_line: dict[int, int] = {}
    for at in range(1, len(boards)):
        board = boards[at]
        while path and board ^ boards[path[-1]] not in moves:
            path.pop()
        if not path:
            first_line = first_line or {boards[i]: i for i in reversed(range(len(boards)))}
            parent = _earliest(board, moves, first_line)
            path = [parent] if parent is not None and parent < at else []
            hidden = 0 if path == [0] or board == boards[0] else max_d
        elif len(path) >= max_d:
            for level in reversed(range(max_d - 1)[-_LOOKBACK:]):
                if board ^ boards[path[level]] in moves:
                    del path[level + 1 :]
                    break
        tree.parents.append(path[-1] if path else None)
        if hidden + len(path) >= max_d:
            tree.deep.append(at)
        path.append(at)
    return tree


def best_first_tree(boards: Sequence[int], size: int, costs: Sequence[float], step: int) -> Tree:
    """The parent is the earliest neighbour whose g is ``step`` less, or else the earliest one."""
    root, tree = boards[0], Tree()
    first_line = {root: 0}
    # For each g, its boards with their first lines.
    layers: dict[float, dict[int, int]] = defaultdict(dict)
    layers[0] = {root: 0} if step else first_line
    again: Counter[int] = Counter()
    lines = enumerate(zip(boards, costs, likely_touches(boards, root, size), strict=True))
    next(lines)
    for at, (board, g, moves) in lines:
        parent = _earliest(board, moves, layers[g - step])
        if parent is None:
            parent = _earliest(board, moves, first_line)
            if parent is not None and (board, g) != (root, 0):
                tree.wrong_g.append(at)
        tree.parents.append(parent)
        first = first_line.setdefault(board, at)
        if step:
            layers[g].setdefault(board, at)
        if first != at:
            again[board] += 1
            neighbours = [board ^ touch for touch in moves if board ^ touch in first_line]
            generated = (board == root) + sum(1 + again[other] for other in neighbours)
            if 1 + again[board] > generated:
                tree.surplus.append(at)
            if g >= costs[first]:
                tree.repeats.append(at)
    return tree


def _earliest(board: int, moves: Iterable[int], lines: dict[int, int]) -> int | None:
    """The first of these lines whose board is one of the touches away."""
    found = [lines[parent] for touch in moves if (parent := board ^ touch) in lines]
    return min(found) if found else None
