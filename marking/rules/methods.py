"""The right ways to work each search by hand, and the known wrong ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from .by_hand import Method

_METHODS = {
    "dfs": Method(None, "add", "never", stack=True),
    "breadth": Method("moves", "ignore", "never"),
    "ucs": Method("g", "replace", "better"),
    "bfs": Method("h", "ignore", "never"),
    "astar": Method("g + h", "replace", "better"),
    "wastar": Method("g + h", "replace", "better"),
    "ids": Method("moves", "add", "better", stack=True),
    "idastar": Method("g + h", "add", "better", stack=True),
}
SEARCHES = tuple(_METHODS)  # In the order of a course.


@dataclass(frozen=True, kw_only=True)
class CourseRules:
    """The rule flags of ``check``. None leaves the choice to the author."""

    tie_break: str | None = None
    goal_test: str | None = None
    reopen: bool = True
    weight: float = 2
    max_depth: int | None = None


class Mistake(NamedTuple):
    """``words`` end the sentence "The answer fits a search that ..."."""

    cause: str
    words: str
    methods: list[Method]


def right_methods(algorithm: str, rules: CourseRules) -> list[Method]:
    """Each way of working the search that passes. The first is the one that feedback prefers."""
    method = replace(
        _METHODS[algorithm], ties=rules.tie_break, early=rules.goal_test == "generated"
    )
    if algorithm == "dfs":
        method = replace(method, levels=math.inf if rules.max_depth is None else rules.max_depth)
        return [method, *[replace(method, again="better")] * rules.reopen]
    if method.has_passes:  # Textbooks keep no closed list here, and only avoid cycles.
        return [replace(method, again="no cycle"), method]
    if algorithm == "breadth":
        methods = [method]
        if rules.tie_break in ("state", "h"):  # Names may order each vertex's children, or a level.
            methods.insert(0, replace(method, ties="queue"))
        return methods + [replace(one, early=True) for one in methods if rules.goal_test is None]
    if algorithm in ("astar", "wastar"):
        weight = rules.weight if algorithm == "wastar" else 1
        method = replace(method, weight=weight, again="better" if rules.reopen else "never")
    return [method]


def mistakes(algorithm: str, rules: CourseRules) -> Iterator[Mistake]:
    """The wrong ways, each with one change from a right one. The smaller changes come first."""
    rights = right_methods(algorithm, rules)
    right = rights[0]

    def changed(cause: str, words: str, **change: object) -> Mistake:
        """The mistake of making this change to any right way."""
        return Mistake(cause, words, [replace(one, **change) for one in rights])  # type: ignore[arg-type]

    if right.ties:
        yield changed("other-ties", "breaks its ties by another rule", ties=None)
    if right.early:
        yield changed("late-goal-test", "tests for the goal only on taking it", early=False)
    else:
        yield changed("early-goal-test", "stops as soon as it generates the goal", early=True)
    if algorithm in ("astar", "wastar") and rules.reopen:
        yield changed("no-reopening", "never reopens a closed vertex", again="never")
    elif algorithm in ("astar", "wastar", "dfs") and not rules.reopen:
        yield changed("reopening", "opens a closed vertex again", again="better")
    if right.waiting == "replace":
        words = "keeps its first way to a vertex when a cheaper one turns up"
        yield changed("no-update", words, waiting="ignore", again="never")
    elif right.stack:
        words = "passes over a child that is already on the stack"
        yield changed("no-update", words, waiting="ignore", again="never")
    if right.f == "g + h":
        yield changed("ignores-g", "goes by h alone", f="h", waiting="ignore", again="never")
        yield changed("ignores-h", "goes by g alone", f="g")
    elif right.f == "h":
        yield changed("ignores-h", "goes by g alone", f="g", waiting="replace")
        yield changed("adds-g", "goes by g + h, as A* does", f="g + h", waiting="replace")
    elif right.f == "g":
        yield changed("adds-h", "goes by g + h, as A* does", f="g + h")
    if right.waiting == "replace":
        words, weight = "takes the last edge's cost for g", right.weight * (right.f != "g")
        yield changed("last-step-only", words, f="last step + h", weight=weight, again="never")
    if algorithm == "astar":
        yield changed("overweights-h", "adds each h into g", f="g + every h")
    if algorithm == "ucs":
        yield changed("ignores-costs", "counts edges and not their costs", f="moves")
    if not right.has_passes:
        yield changed("no-closed-list", "keeps no closed list", waiting="add", again="no cycle")
