"""Sum up the results of a search's cases as a verdict on each property that it promises."""

from collections.abc import Iterable, Sequence

from ..choices import ANY_PATH, ITS_ORDER, REACHABLE
from ..trials import CaseResult
from .case import SearchCase

Properties = dict[str, bool | None]  # None is for one that could not be seen.
_PROPERTIES = ("legal", "finds-a-path", "no-path", "start-is-goal", "best", "order", "ends")
_NOT_PROMISED: dict[str | None, set[str]] = {
    ANY_PATH: {"best"},
    REACHABLE: {"best", "legal"},
    ITS_ORDER: {"best", "legal", "no-path", "start-is-goal"},
}


def promised_properties(promise: str | None) -> list[str]:
    """The properties of a search with this promise."""
    return [name for name in _PROPERTIES if name not in _NOT_PROMISED.get(promise, ())]


def question_of(case: SearchCase) -> str:
    """The property that a case tests above all."""
    if case.start in case.goals:
        return "start-is-goal"
    return "no-path" if case.optimum is None else "finds-a-path"


def properties_of(results: Sequence[tuple[str, CaseResult]], shows_path: bool) -> Properties:
    """A property is false if one case breaks it, and true only if there is evidence for it.

    Each result comes with its case's question.
    """
    solvable, unsolvable, trivial = (
        [result for question, result in results if question == one]
        for one in ("finds-a-path", "no-path", "start-is-goal")
    )
    every = solvable + unsolvable + trivial
    found = sum(result.value is not None for result in solvable)
    mostly_finds = 2 * found > len(solvable)

    def verdict(group: list[CaseResult], codes: Iterable[str], is_shown: bool) -> bool | None:
        """To give up at once always ends, and is right where there is no path. It earns nothing."""
        if any(result.fault(code) for code in codes for result in group):
            return False
        return True if group and found and is_shown else None

    illegal, unanswered = ["illegal", "wrong-value"], ["false-no-solution", "crash", "timeout"]
    overflows = any("RecursionError" in fault.message for one in every for fault in one.faults)
    return {
        "legal": verdict(solvable, illegal, shows_path and mostly_finds),
        "finds-a-path": verdict(solvable, unanswered, mostly_finds),
        "no-path": verdict(unsolvable, illegal + unanswered, True),
        "start-is-goal": verdict(trivial, [*illegal, *unanswered, "not-optimal"], True),
        "best": verdict(solvable, ["not-optimal"], mostly_finds),
        "order": verdict(every, ["wrong-order"], any(len(one.expanded) > 1 for one in every)),
        "ends": not overflows and verdict(every, ["timeout"], True),
    }
