"""Hold a search's answer against the moves of its case, and against the optimum."""

import math
from itertools import pairwise
from typing import NamedTuple

from ....graph.costs import short_text, short_texts
from ..trials import CaseFault, CaseResult, Diagnosis, relative_gap
from .case import SearchCase, Steps

_PARTIAL = Diagnosis(
    "partial-path",
    "No path exists, but it returns a piece of one. Build the path only once the goal has been "
    "taken from the open list, and return None if the list runs empty.",
)
_ORDER = Diagnosis(
    "expansion-order",
    "It returns the states in the order in which it searched them, dead ends included. Keep a "
    "parent for each state, and follow those back from the goal.",
)


class Answer(NamedTuple):
    """What a search answered. With none of these, it says that there is no path."""

    path: Steps | None = None
    cost: float | None = None
    exists: bool = False  # It says that there is a path, and no more.


def judge(case: SearchCase, answer: Answer, wants_best: bool = True) -> CaseResult:
    """Any answer must be legal, and if ``wants_best`` it must be optimal too."""
    best = case.optimum
    if answer.path is not None:
        found = _length_of_path(case, answer.path, answer.cost)
    elif answer.cost is not None:
        found = _length_alone(case, answer.cost)
    elif answer.exists == (best is not None):
        return CaseResult(value=best)
    elif best is None:
        found = CaseFault("illegal", "expected the answer that there is no path, found True")
    else:
        message = f"expected a path of {case.in_words(best)}, found the answer that there is none"
        found = CaseFault("false-no-solution", message, steps=())
    if isinstance(found, CaseFault):
        return CaseResult((found,))
    assert best is not None
    if math.isclose(found, best):
        return CaseResult(value=found, gap=0.0)
    message = f"expected a path of {case.in_words(best)}, found one of {case.in_words(found)}"
    faults = (CaseFault("not-optimal", message, found, answer.path),) if wants_best else ()
    return CaseResult(faults, found, relative_gap(found - best, best))


def agree(stated: float, cost: float) -> bool:
    """Whether a stated cost is this one, but for rounding to one or two decimals."""
    rounding = 0.0501 if round(stated, 1) == stated else 0.0051
    return math.isclose(stated, cost, rel_tol=1e-6, abs_tol=rounding)


def _length_alone(case: SearchCase, stated: float) -> float | CaseFault:
    """The length that a search states without a path, unless it is below the optimum."""
    if case.optimum is None:
        message = f"expected the answer that there is no path, found {case.in_words(stated)}"
    elif agree(stated, case.optimum):
        return case.optimum
    elif stated > case.optimum:
        return stated
    else:
        best = case.in_words(case.optimum)
        message = f"expected a path of {best}, found {short_text(stated)}, which no path reaches"
    return CaseFault("illegal", message, stated)


def _length_of_path(case: SearchCase, path: Steps, stated: float | None) -> float | CaseFault:
    """The length of a legal path. Of several moves between two states, its cost tells which."""
    if problem := case.path_fault(path):
        return CaseFault("illegal", problem, steps=path)
    length = case.length(path)
    if stated is None or agree(stated, length):
        return length
    totals: set[float] = {0}
    for step in pairwise(path):
        totals = {total + cost for total in totals for cost in case.move_costs(*step)}
    if agreeing := [total for total in totals if agree(stated, total)]:
        return length if case.counts_moves else min(agreeing)
    said, true = short_texts(stated, min(totals))
    message = f"it says that its path costs {said}, but the moves add up to {true}"
    return CaseFault("wrong-value", message, stated, path)


def why_no_path(case: SearchCase, steps: Steps) -> Diagnosis:
    """The mistake behind a list of states that is no path, if the list shows it."""
    if not steps or not all(map(case.holds, steps)):
        return Diagnosis()
    if case.optimum is None and (not case.wrong_step(steps) or steps[-1] in case.goals):
        return _PARTIAL
    is_an_order = steps == tuple(case.from_the_start(steps)) and len(set(steps)) > 2
    return _ORDER if is_an_order and case.wrong_step(steps) else Diagnosis()
