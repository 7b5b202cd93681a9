"""Recognise the rule that a DFS trace follows. An unknown rule is no fault."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from ...puzzles.flip import GOAL, FlipPuzzle, move_of_touch, tokens_of, touches
from ..findings import Finding
from .trace import Trace

_COMPARED_LINES = 5000  # So many lines are held against each rule.

REVISIT = "revisits a board met at a smaller level"
CLOSED = "closed list"
CLOSED_PAST_LIMIT = "closed list that also holds boards past the depth limit"
GENERATED = "closed list of generated boards"
GENERATED_PAST_LIMIT = "closed list of generated boards, also past the depth limit"
PATH = "avoids only the boards on its path"
PARENT = "avoids only the parent"
FORGETFUL = "no memory of boards"
CLOSED_LISTS = (CLOSED, GENERATED, CLOSED_PAST_LIMIT, GENERATED_PAST_LIMIT)
_MEMORIES = (REVISIT, *CLOSED_LISTS, PATH, PARENT, FORGETFUL)

SMALLEST_FIRST = "smallest child first"
_ORDERS: dict[str, Callable[[list[int]], list[int]]] = {
    SMALLEST_FIRST: sorted,
    "largest child first": lambda children: sorted(children, reverse=True),
    "children in touch order": list,
    "children in reverse touch order": lambda children: children[::-1],
}
_DEPTHS = {0: "", 1: "; one level deeper than max_d", -1: "; one level short of max_d"}


@dataclass(frozen=True)
class DfsRule:
    """One way to write DFS: what it remembers, its order of children, and how deep it goes."""

    memory: str
    order: str
    extra_levels: int
    writes_skipped: bool = False

    def fits(self, boards: Sequence[int], puzzle: FlipPuzzle) -> bool:
        """Whether the rule's search begins with these boards."""
        ours = self.trace(puzzle)
        return all(board == next(ours, None) for board in boards)

    def trace(self, puzzle: FlipPuzzle) -> Iterator[int]:
        """The boards that a DFS by this rule searches, in order."""
        memory, limit = self.memory, puzzle.max_d + self.extra_levels
        marks_past_limit = memory in (CLOSED_PAST_LIMIT, GENERATED_PAST_LIMIT)
        on_generation = memory in (GENERATED, GENERATED_PAST_LIMIT)
        levels = {puzzle.board: 1} if on_generation else {}
        path: list[int] = []
        stack = [(puzzle.board, 1)] if limit > 0 else []
        while stack:
            board, level = stack.pop()
            del path[level - 1 :]
            if (
                (memory == REVISIT and levels.get(board, level + 1) <= level)
                or (memory in (CLOSED, CLOSED_PAST_LIMIT) and board in levels)
                or (memory == PATH and board in path)
                or (memory == PARENT and board in path[-2:])
            ):
                continue
            levels[board] = level
            if level > limit:
                continue
            yield board
            if board == GOAL:
                return
            path.append(board)
            if level < limit or marks_past_limit:
                children = _ORDERS[self.order]([board ^ t for t in touches(puzzle.size)])
                if on_generation:
                    children = [child for child in children if child not in levels]
                    levels.update(dict.fromkeys(children, level + 1))
                stack += [(child, level + 1) for child in reversed(children)]


class Recognition(NamedTuple):
    """The first known rule that gives a file's lines."""

    rule: DfsRule
    finished: bool  # Whether the rule also ends where the file does.
    name: str | None  # As much of the rule as the lines tell from the others.


def recognise(trace: Trace) -> Recognition | None:
    """The known rule that gives the trace up to its goal, with or without repeated lines."""
    if not trace.boards:
        return None
    boards = trace.boards if trace.goal_at is None else trace.boards[: trace.goal_at + 1]
    found = _first_fit(boards, trace.puzzle, _MEMORIES, writes_skipped=False)
    if not found and len(distinct := list(dict.fromkeys(boards))) < len(boards):
        found = _first_fit(distinct, trace.puzzle, CLOSED_LISTS, writes_skipped=True)
    return found


def child_order(trace: Trace, rule: DfsRule) -> Iterator[Finding]:
    """Warn where a known rule, in another order, first leaves the smallest child."""
    if rule.order != SMALLEST_FIRST and not rule.writes_skipped:
        ours = replace(rule, order=SMALLEST_FIRST).trace(trace.puzzle)
        for at, (board, expected) in enumerate(zip(trace.boards, ours, strict=False)):
            if board != expected:
                message = (
                    f"expected the smallest child first, {tokens_of(expected, trace.size)}, "
                    f"found {trace.tokens(at)}; the trace takes the {rule.order}"
                )
                yield trace.finding("tie-break", at, message)
                return


def _first_fit(
    boards: Sequence[int], puzzle: FlipPuzzle, memories: tuple[str, ...], writes_skipped: bool
) -> Recognition | None:
    """The first rule that gives these boards and ends there, or else that begins with them."""
    lines, partial = boards[:_COMPARED_LINES], None
    for extra_levels, order, memory in product(_DEPTHS, _ORDERS, memories):
        rule = DfsRule(memory, order, extra_levels, writes_skipped)
        theirs = rule.trace(puzzle)
        if all(board == next(theirs, None) for board in lines):
            if len(boards) > len(lines) or next(theirs, None) is None:
                return Recognition(rule, len(boards) == len(lines), _name(rule, lines, puzzle))
            partial = partial or rule
    return Recognition(partial, False, _name(partial, lines, puzzle)) if partial else None


def _name(rule: DfsRule, boards: Sequence[int], puzzle: FlipPuzzle) -> str | None:
    """A part that every choice would fit is left out, and one line fits them all."""
    parts = []
    if not all(replace(rule, memory=memory).fits(boards, puzzle) for memory in _MEMORIES):
        parts.append(rule.memory)
    if not all(replace(rule, order=order).fits(boards, puzzle) for order in _ORDERS):
        parts.append(rule.order)
    skipped = "; also writes the boards that it skips" if rule.writes_skipped else ""
    return "; ".join(parts) + _DEPTHS[rule.extra_levels] + skipped if parts else None


def is_complete(boards: Sequence[int], puzzle: FlipPuzzle, limit: int) -> bool:
    """Whether each board had all its children searched, or was first met at level ``limit``.

    A search with any closed list, in any order, leaves such a trace. Its parent is the deepest
    neighbour on the path if it closes boards when searched, and the shallowest if when generated.
    """
    moves, searched = move_of_touch(puzzle.size), set(boards)
    if puzzle.board not in searched or limit > len(boards):
        return False
    for deepest in (True, False):
        path: list[int] = []
        for board in dict.fromkeys(boards):  # Some programs write the boards that they skip.
            above = range(min(len(path), limit - 1))
            candidates = reversed(above) if deepest else above
            parent = next((at for at in candidates if path[at] ^ board in moves), -1)
            path[parent + 1 :] = [board]
            if len(path) < limit and any(board ^ touch not in searched for touch in moves):
                break
        else:
            return True
    return False
