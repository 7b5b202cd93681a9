"""The properties of a search: which it promises, which a fault breaks, and which are borne out."""

from collections.abc import Sequence

from ..choices import ANY_PATH, REACHABLE
from ..trials import CaseFault, CaseResult
from .case import SearchCase

_PROPERTIES = ("legal", "finds-a-path", "no-path", "start-is-goal", "best", "order", "ends")
_NOT_PROMISED: dict[str | None, set[str]] = {
    ANY_PATH: {"best"},
    REACHABLE: {"best", "legal"},
}
_BROKEN_BY_A_PATH = {"illegal": "legal", "wrong-value": "legal", "not-optimal": "best"}


def promised_properties(promise: str | None) -> list[str]:
    """The properties of a search with this promise."""
    return [name for name in _PROPERTIES if name not in _NOT_PROMISED.get(promise, ())]


def question_of(case: SearchCase) -> str:
    """The property that a case tests above all."""
    if case.start in case.goals:
        return "start-is-goal"
    return "no-path" if case.optimum is None else "finds-a-path"


def properties_broken(question: str, fault: CaseFault) -> list[str]:
    """The properties that a fault shows to be false, on a case with this question."""
    if fault.code == "unchecked":
        return []
    if fault.code == "wrong-order":
        return ["order"]
    broken = _BROKEN_BY_A_PATH.get(fault.code, question) if question == "finds-a-path" else question
    never_ends = fault.code == "timeout" or "RecursionError" in fault.message
    return [broken, "ends"] if never_ends else [broken]


def properties_tested(results: Sequence[tuple[str, CaseResult]], shows_path: bool) -> set[str]:
    """The properties that hold unless a fault breaks them. Each result comes with its question."""
    found = [one.value is not None for question, one in results if question == "finds-a-path"]
    if not any(found):
        return set()  # To give up at once always ends, and is right where there is no path.
    tested = {"ends", "legal", "best", *(question for question, _ in results)}
    if 2 * sum(found) <= len(found):
        tested -= {"legal", "best", "finds-a-path"}
    if not shows_path:
        tested.discard("legal")
    if any(len(result.expanded) > 1 for _, result in results):
        tested.add("order")
    return tested
