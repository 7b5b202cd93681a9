"""Recognise the rule that a DFS trace follows. An unknown rule is no fault."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product, starmap
from typing import NamedTuple

from ...puzzles.flip import GOAL, FlipPuzzle, move_of_touch, touches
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
_EXTRA_LEVELS = (0, 1, -1)  # Its max_d may be off by one.


class DfsRule(NamedTuple):
    """One way to write DFS: how deep it goes, its order of children, and what it remembers."""

    extra_levels: int
    order: str
    memory: str

    def fits(self, boards: Sequence[int], puzzle: FlipPuzzle) -> bool:
        """Whether the rule's search begins with these boards."""
        ours = self.trace(puzzle)
        return all(board == next(ours, None) for board in boards)

    def trace(self, puzzle: FlipPuzzle) -> Iterator[int]:
        """The boards that a DFS by this rule searches, in order."""
        memory, limit = self.memory, puzzle.max_d + self.extra_levels
        levels: dict[int, int] = {}
        stack = [(puzzle.board, 1)]
        while stack:
            board, level = stack.pop()
            if (memory == REVISIT and levels.get(board, level + 1) <= level) or (
                memory in (CLOSED, CLOSED_PAST_LIMIT) and board in levels
            ):
                continue
            levels[board] = level
            if level > limit:
                continue
            yield board
            if board == GOAL:
                return
            if level < limit or memory in (CLOSED_PAST_LIMIT, GENERATED_PAST_LIMIT):
                children = _ORDERS[self.order]([board ^ t for t in touches(puzzle.size)])
                if memory in (GENERATED, GENERATED_PAST_LIMIT):
                    children = [child for child in children if child not in levels]
                    levels.update(dict.fromkeys(children, level + 1))
                stack += [(child, level + 1) for child in reversed(children)]


def fitting_rules(trace: Trace) -> list[DfsRule]:
    """The known rules whose searches begin as the file does, the most usual first."""
    boards = trace.boards[: min(trace.goal_at or _COMPARED_LINES, _COMPARED_LINES) + 1]
    rules = list(starmap(DfsRule, product(_EXTRA_LEVELS, _ORDERS, _MEMORIES)))
    for lines in (boards, _without_repeats(boards)):
        if fitting := [rule for rule in rules if rule.fits(lines, trace.puzzle)]:
            break
    return fitting


def rule_name(fitting: list[DfsRule]) -> str | None:
    """Name the first rule, but no part of it for which every choice fits the file."""
    if not fitting:
        return None
    parts, first = [], fitting[0]
    if len({rule.memory for rule in fitting}) < len(_MEMORIES):
        parts.append(first.memory)
    if len({rule.order for rule in fitting}) < len(_ORDERS):
        parts.append(first.order)
    if first.extra_levels:
        parts.append(f"goes to level max_d{first.extra_levels:+}")
    return "; ".join(parts) or None


def levels_searched(trace: Trace, fitting: list[DfsRule]) -> int | None:
    """To how many levels the file is a whole DFS. None if it stops with boards still to try."""
    puzzle, distinct = trace.puzzle, _without_repeats(trace.boards)
    for rule in fitting:
        if list(islice(rule.trace(puzzle), len(trace.boards) + 1)) in (trace.boards, distinct):
            return puzzle.max_d + rule.extra_levels
    limits = (puzzle.max_d + extra for extra in _EXTRA_LEVELS)
    return next((limit for limit in limits if _is_complete(distinct, puzzle, limit)), None)


def _without_repeats(boards: list[int]) -> list[int]:
    """Each board once, as some programs also write the closed boards that they skip."""
    return list(dict.fromkeys(boards))


def _is_complete(boards: Sequence[int], puzzle: FlipPuzzle, limit: int) -> bool:
    """Whether each board had all its children searched, or was first met at level ``limit``.

    A search with any closed list, in any order, leaves such a trace. Its parent is the deepest
    neighbour on the path if it closes boards when searched, and the shallowest if when generated.
    """
    moves, searched = move_of_touch(puzzle.size), set(boards)
    if limit > len(boards):
        return False
    for in_order in (reversed, iter):
        path: list[int] = []
        for board in boards:
            candidates = in_order(range(min(len(path), limit - 1)))
            parent = next((at for at in candidates if path[at] ^ board in moves), -1)
            path[parent + 1 :] = [board]
            if len(path) < limit and any(board ^ touch not in searched for touch in moves):
                break
        else:
            return True
    return False
