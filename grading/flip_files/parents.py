"""Infer which earlier line of a search file generated each line. Lines are given by position."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ...puzzles.flip import move_of_touch, touches
from .lines import BoardFile

_LOOKBACK = 16  # Levels of a DFS path that are tried for a parent within max_d.


class Tree:
    """The tree that a search file implies, and the positions that do not fit it well."""

    def __init__(self) -> None:
        self.parents: list[int | None] = []  # None where no earlier line is one touch away.
        self.misfits: dict[int, str] = {}  # With their code: unreachable-node or bad-g.
        self.deep: list[int] = []  # Its parents do not show that it fits max_d.
        self.repeats: list[int] = []  # A board again, and with no better g than at first.


def depth_first_tree(file: BoardFile) -> Tree:
    """In a DFS the parent is on the path to the line before, so that is tried first."""
    boards, moves, max_d = file.boards, move_of_touch(file.size), file.puzzle.max_d
    tree = Tree()
    path: list[int] = []
    for at, board in enumerate(boards):
        while path and board ^ boards[path[-1]] not in moves:
            path.pop()
        if not path:
            earliest = min(_neighbours(board, moves, file.first_at), default=at)
            if earliest < at:
                path.append(earliest)
            elif board != boards[0]:
                tree.misfits[at] = "unreachable-node"
        elif len(path) >= max_d:
            for level in reversed(range(max_d - 1)[-_LOOKBACK:]):
                if board ^ boards[path[level]] in moves:
                    del path[level + 1 :]
                    break
        tree.parents.append(path[-1] if path else None)
        path.append(at)
        if len(path) > max_d or path[0] != 0:
            tree.deep.append(at)
    return tree


def best_first_tree(file: BoardFile, costs: Sequence[float], step: int) -> Tree:
    """The parent is the earliest neighbour whose g is ``step`` less, or else the cheapest one."""
    boards, first_at, tree = file.boards, file.first_at, Tree()
    layers: dict[float, dict[int, int]] = defaultdict(dict)  # As first_at, for each g.
    again: Counter[int] = Counter()  # By a board's first position, how often it was repeated.
    moves = touches(file.size)
    for at, (board, g) in enumerate(zip(boards, costs, strict=True)):
        fitting = _neighbours(board, moves, layers[g - step])
        parent = min(fitting) if fitting else None
        first = first_at[board]
        layers[g].setdefault(board, at)
        if first < at:
            again[first] += 1
            if g >= costs[first]:
                tree.repeats.append(at)
        if first < at or not fitting:
            earlier = [other for other in _neighbours(board, moves, first_at) if other < at]
            times_generated = (first == 0) + sum(1 + again[other] for other in earlier)
            if earlier and not fitting:
                parent = min(earlier, key=costs.__getitem__)
                if (first, g) != (0, 0):  # A search may start again.
                    tree.misfits[at] = "bad-g"
            if again[first] >= times_generated:
                tree.misfits.setdefault(at, "unreachable-node")
        tree.parents.append(parent)
    return tree


def _neighbours(board: int, moves: Iterable[int], positions: dict[int, int]) -> list[int]:
    """The positions of those of the boards that are one of these touches away."""
    return [positions[other] for touch in moves if (other := board ^ touch) in positions]
