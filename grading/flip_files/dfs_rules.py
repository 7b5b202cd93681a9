"""Recognise the rule that a DFS trace follows. An unknown rule is no fault."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice, product, starmap
from typing import NamedTuple

from ...puzzles.flip import FlipPuzzle, move_of_touch, touches
from .trace import Trace

_COMPARED_LINES = 5000  # So many lines are held against each rule.

REVISIT = "revisits a board met at a smaller level"
CLOSED = "closed list"
CLOSED_PAST_LIMIT = "closed list that also holds boards past the depth limit"
GENERATED = "closed list of generated boards"
GENERATED_PAST_LIMIT = "closed list of generated boards, also past the depth limit"
_MEMORIES = (REVISIT, CLOSED, GENERATED, CLOSED_PAST_LIMIT, GENERATED_PAST_LIMIT)

SMALLEST_FIRST = "smallest child first"
_ORDERS: dict[str, Callable[[list[int]], list[int]]] = {
    SMALLEST_FIRST: sorted,
    "largest child first": lambda children: sorted(children, reverse=True),
    "children in touch order": list,
    "children in reverse touch order": lambda children: children[::-1],
}
_EXTRA_LEVELS = {"": 0, "goes to level max_d+1": 1, "goes to level max_d-1": -1}
_CHOICES: tuple[Collection[str], ...] = (_EXTRA_LEVELS, _ORDERS, _MEMORIES)


class DfsRule(NamedTuple):
    """One way to write DFS: how deep it goes, its order of children and what it keeps, in words."""

    depth: str
    order: str
    memory: str

    def fits(self, boards: Iterable[int], puzzle: FlipPuzzle) -> bool:
        """Whether the rule's search begins with these boards."""
        ours = self.trace(puzzle)
        return all(board == next(ours, None) for board in boards)

    def trace(self, puzzle: FlipPuzzle) -> Iterator[int]:
        """The boards that a DFS by this rule searches, in order. It goes on past the goal."""
        depth, order, memory = self
        limit = puzzle.max_d + _EXTRA_LEVELS[depth]
        closed_from: dict[int, int] = {}  # The level from which a board is passed over.
        generated = {puzzle.board}
        stack = [(puzzle.board, 1)]
        while stack:
            board, level = stack.pop()
            if level >= closed_from.get(board, math.inf):
                continue
            closed_from[board] = level if memory == REVISIT else 0
            if level > limit:
                continue
            yield board
            if level < limit or memory in (CLOSED_PAST_LIMIT, GENERATED_PAST_LIMIT):
                children = _ORDERS[order]([board ^ touch for touch in touches(puzzle.size)])
                if memory in (GENERATED, GENERATED_PAST_LIMIT):
                    children = [child for child in children if child not in generated]
                    generated.update(children)
                stack += [(child, level + 1) for child in reversed(children)]


def fitting_rules(trace: Trace) -> list[DfsRule]:
    """The known rules whose searches begin as the file does, the most usual first."""
    boards = trace.boards[: min(trace.goal_at or _COMPARED_LINES, _COMPARED_LINES) + 1]
    rules = list(starmap(DfsRule, product(*_CHOICES)))
    for lines in boards, dict.fromkeys(boards):  # Some also write the closed boards that they skip.
        if fitting := [rule for rule in rules if rule.fits(lines, trace.puzzle)]:
            break
    return fitting


def rule_name(fitting: list[DfsRule]) -> str | None:
    """Name the first rule, but no part of it for which every choice fits the file."""
    # Each part, with the choices that the fitting rules make for it, and with all its choices.
    parts = zip(zip(*fitting, strict=True), _CHOICES, strict=False)
    shown = [made[0] for made, choices in parts if len(set(made)) < len(choices)]
    return "; ".join(filter(None, reversed(shown))) or None


def levels_searched(trace: Trace, fitting: list[DfsRule]) -> int | None:
    """To how many levels the file is a whole DFS. None if it stops with boards still to try."""
    puzzle = trace.puzzle
    distinct = list(dict.fromkeys(trace.boards))
    for rule in fitting:
        if list(islice(rule.trace(puzzle), len(trace.boards) + 1)) in (trace.boards, distinct):
            return puzzle.max_d + _EXTRA_LEVELS[rule.depth]
    limits = (puzzle.max_d + extra for extra in _EXTRA_LEVELS.values())
    return next((limit for limit in limits if _is_complete(trace, limit)), None)


def _is_complete(trace: Trace, limit: int) -> bool:
    """Whether each board had all its children searched, or was first met at level ``limit``.

    A search with any closed list, in any order, leaves such a trace. Its parent is the deepest
    neighbour on the path if it closes boards when searched, and the shallowest if when generated.
    """
    moves = move_of_touch(trace.size)
    boards = dict.fromkeys(trace.boards)
    for in_order in (reversed, iter):
        path: list[int] = []
        for board in boards:
            candidates = in_order(range(min(len(path), limit - 1)))
            parent = next((at for at in candidates if path[at] ^ board in moves), -1)
            path[parent + 1 :] = [board]
            if len(path) < limit and not trace.is_expanded(board):
                break
        else:
            return True
    return False
