"""The right ways to work each search by hand, and the known wrong ones."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ...graph.options import SearchOptions
from .open_list import Method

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

# The rules that were stated, as arguments of ``SearchOptions``. Where ``tie_break`` is not among
# them any tie passes, and where ``goal_test`` is not, breadth-first may use either.
StatedRules = Mapping[str, Any]


class Mistake(NamedTuple):
    """``words`` end the sentence "The answer fits a search that ..."."""

    cause: str
    words: str
    methods: list[Method]


def right_methods(algorithm: str, stated: StatedRules) -> list[Method]:
    """Each way of working the search that passes. The first is the one that feedback prefers."""
    rules = SearchOptions(**stated)
    method = replace(_METHODS[algorithm], ties=stated.get("tie_break"), early=rules.early)
    if algorithm == "dfs":
        method = replace(method, levels=rules.levels)
        return [method, replace(method, again="better")] if rules.revisits else [method]
    if method.has_passes:  # Textbooks keep no closed list here, and only avoid cycles.
        return [replace(method, again="no cycle"), method]
    if algorithm == "breadth":
        methods = [method]
        if method.ties in ("state", "h"):  # Names may order each vertex's children, or a level.
            methods.insert(0, replace(method, ties="queue"))
        return methods + [replace(one, early=True) for one in methods if "goal_test" not in stated]
    if algorithm in ("astar", "wastar"):
        weight = rules.weight if algorithm == "wastar" else 1
        method = replace(method, weight=weight, again="better" if rules.reopen else "never")
    return [method]


def mistakes(algorithm: str, rights: list[Method]) -> Iterator[Mistake]:
    """The wrong ways, each with one change from a right one. The smaller changes come first."""
    right = rights[0]

    def changed(cause: str, words: str, **change: Any) -> Mistake:
        """The mistake of making this change to any right way."""
        return Mistake(cause, words, [replace(one, **change) for one in rights])

    if right.ties:
        yield changed("other-ties", "breaks its ties by another rule", ties=None)
    if right.early:
        yield changed("late-goal-test", "tests for the goal only on taking it", early=False)
    else:
        yield changed("early-goal-test", "stops as soon as it generates the goal", early=True)
    if algorithm in ("astar", "wastar") and right.again == "better":
        yield changed("no-reopening", "never reopens a closed vertex", again="never")
    elif algorithm in ("astar", "wastar", "dfs") and rights[-1].again == "never":
        yield changed("reopening", "opens a closed vertex again", again="better")
    if right.waiting != "ignore":
        words = "keeps its first way to a vertex when a cheaper one turns up"
        if right.stack:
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
        words = "takes the last edge's cost for g"
        weight = 0 if right.f == "g" else right.weight
        yield changed("last-step-only", words, f="last step + h", weight=weight, again="never")
    if algorithm == "astar":
        yield changed("overweights-h", "adds each h into g", f="g + every h")
    if algorithm == "ucs":
        yield changed("ignores-costs", "counts edges and not their costs", f="moves")
    if not right.has_passes:
        yield changed("no-closed-list", "keeps no closed list", waiting="add", again="no cycle")
