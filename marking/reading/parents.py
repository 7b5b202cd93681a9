"""Infer which earlier line generated each line. Lines are given by position, from 0."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...puzzles.flip import move_of_touch
from .. import thresholds
from .neighbours import likely_touches


@dataclass(frozen=True)
class Lineage:
    """The tree that a search file implies. All but ``parents`` belong to one kind of search."""

    parents: tuple[int | None, ...]  # None for the root, and where no earlier line is a neighbour.
    # DFS: lines whose chain of parents does not show that they fit in max_d.
    deep: tuple[int, ...] = ()
    # Best-first and A*. A repeat may be a stale copy, so it was open only if its g is better.
    open_since: tuple[int | None, ...] = ()
    repeats: tuple[int, ...] = ()  # A board again, and with no better g.
    surplus: tuple[int, ...] = ()  # A board more often than earlier lines generated it.
    off_g: tuple[int, ...] = ()  # No earlier neighbour has the g that this line's needs.


def depth_first_lineage(boards: Sequence[int], size: int, max_d: int) -> Lineage:
    """In a DFS the parent is on the path to the line before, so that is tried first."""
    moves = move_of_touch(size)
    parents: list[int | None] = [None]
    path, deep = [0], [] if max_d else [0]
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
            for level in reversed(range(max(max_d - 1 - thresholds.PARENT_LOOKBACK, 0), max_d - 1)):
                if board ^ boards[path[level]] in moves:
                    del path[level + 1 :]
                    break
        parents.append(path[-1] if path else None)
        if hidden + len(path) >= max_d:
            deep.append(at)
        path.append(at)
    return Lineage(tuple(parents), deep=tuple(deep))


def best_first_lineage(
    boards: Sequence[int], size: int, costs: Sequence[float] | None, step: int, reopens: bool
) -> Lineage:
    """The parent is the earliest neighbour whose g is ``step`` less, or else the earliest one."""
    costs, step = (costs, step) if costs else ([0] * len(boards), 0)
    rounded = {g: round(g, thresholds.G_DECIMALS) for g in set(costs)}
    one_less = {g: round(g - step, thresholds.G_DECIMALS) for g in rounded}
    root = boards[0]
    first_line = {root: 0}
    # For each g, its boards with their first lines. Where g counts no moves, it must be 0.
    layers: dict[float, dict[int, int]] = defaultdict(dict)
    layers[rounded[costs[0]] if step else 0] = {root: 0} if step else first_line
    again: Counter[int] = Counter()
    parents: list[int | None] = [None]
    open_since: list[int | None] = [None]
    repeats, surplus, off_g = [], [], []
    lines = enumerate(zip(boards, costs, likely_touches(boards, root, size), strict=True))
    next(lines)
    for at, (board, g, moves) in lines:
        parent = since = _earliest(board, moves, layers.get(one_less[g]))
        if parent is None:
            parent = _earliest(board, moves, first_line)
            if parent is not None and not (board == root and g == costs[0]):
                off_g.append(at)
        elif step and not reopens:
            since = _earliest(board, moves, first_line)
        if board in first_line:
            again[board] += 1
            neighbours = [board ^ touch for touch in moves if board ^ touch in first_line]
            generated = (board == root) + sum(1 + again[other] for other in neighbours)
            if 1 + again[board] > generated:
                surplus.append(at)
            if not (reopens and step and _improves(board, rounded[g], layers)):
                repeats.append(at)
                since = None
        else:
            first_line[board] = at
        if step:
            layers[rounded[g]].setdefault(board, at)
        parents.append(parent)
        open_since.append(since)
    return Lineage(
        tuple(parents),
        open_since=tuple(open_since),
        repeats=tuple(repeats),
        surplus=tuple(surplus),
        off_g=tuple(off_g),
    )


def _improves(board: int, g: float, layers: dict[float, dict[int, int]]) -> bool:
    """Whether this g is below every g with which the board was searched before."""
    few = len(layers) < thresholds.MAX_DEPTHS  # Otherwise this would take quadratic time.
    return few and not any(board in lines for cost, lines in layers.items() if cost <= g)


def _earliest(board: int, moves: Iterable[int], lines: dict[int, int] | None) -> int | None:
    """The first of these lines whose board is one of the touches away."""
    if not lines:
        return None
    found = [lines[parent] for touch in moves if (parent := board ^ touch) in lines]
    return min(found) if found else None
