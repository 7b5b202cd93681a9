"""Hold a search's answer against the moves of its case, and against the optimum."""

import math
from itertools import pairwise
from typing import NamedTuple

from ...graph.costs import short_text, short_texts
from ..trials import CaseFault, CaseResult, relative_gap
from .case import SearchCase, Steps


class Answer(NamedTuple):
    """With neither a path nor a cost, it says that there is no path."""

    path: Steps | None = None
    cost: float | None = None
    expanded: int | None = None  # How many states' successors it asked for, where we can see that.


def judge(case: SearchCase, answer: Answer, claims: str = "optimal") -> CaseResult:
    """Any answer must be legal. Only one that claims the optimum must have it."""
    if answer.path is None and answer.cost is None:
        if case.optimum is None:
            return CaseResult()
        message = f"{_expected(case.optimum)}, found the answer that there is none"
        return CaseResult((CaseFault("false-no-solution", message, steps=()),))
    cost = _cost_alone(case, answer.cost) if answer.path is None else _cost_of_path(case, answer)
    if isinstance(cost, CaseFault):
        return CaseResult((cost,))
    assert case.optimum is not None
    if math.isclose(cost, case.optimum):
        return CaseResult(value=cost, gap=0.0)
    best, found = short_texts(case.optimum, cost)
    message = f"expected a path of cost {best}, found one of cost {found}"
    faults = (CaseFault("not-optimal", message, cost, answer.path),) * (claims == "optimal")
    return CaseResult(faults, cost, relative_gap(cost - case.optimum, case.optimum))


def agree(stated: float, cost: float) -> bool:
    """Whether a stated cost is this one, but for rounding to one or two decimals."""
    rounding = 0.0501 if round(stated, 1) == stated else 0.0051
    return math.isclose(stated, cost, rel_tol=1e-6, abs_tol=rounding)


def _cost_alone(case: SearchCase, stated: float | None) -> float | CaseFault:
    """A bare cost can only be shown wrong by being too low."""
    assert stated is not None
    if case.optimum is None:
        message = f"expected the answer that there is no path, found the cost {short_text(stated)}"
        return CaseFault("illegal", message, stated)
    if agree(stated, case.optimum):
        return case.optimum
    if stated < case.optimum:
        message = f"{_expected(case.optimum)}, found {short_text(stated)}, which no path reaches"
        return CaseFault("illegal", message, stated)
    return stated


def _cost_of_path(case: SearchCase, answer: Answer) -> float | CaseFault:
    """Where several moves join two states, the stated cost tells which was taken."""
    path, stated = answer.path, answer.cost
    assert path is not None
    if problem := case.path_fault(path):
        return CaseFault("illegal", problem, steps=path)
    if stated is None:
        return case.cost(path)
    totals: set[float] = {0}
    for step in pairwise(path):
        totals = {total + cost for total in totals for cost in case.move_costs(*step)}
    if agreeing := [total for total in totals if agree(stated, total)]:
        return min(agreeing)
    said, true = short_texts(stated, case.cost(path))
    message = f"it says that its path costs {said}, but the moves add up to {true}"
    return CaseFault("wrong-value", message, stated if math.isfinite(stated) else None, path)


def _expected(optimum: float) -> str:
    return f"expected a path of cost {short_text(optimum)}"
