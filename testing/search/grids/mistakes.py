"""Name a search's mistake on grids, from its paths and from which grids it fails."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, pairwise, product
from random import Random

from ...trials import CaseFault, CaseResult, Diagnosis
from ..case import Steps
from ..family import why_no_path
from ..judge import Answer, agree, judge
from .case import BLOCKED, GridCase, Place, transposed
from .cases import orientations

_WRAPS = Diagnosis(
    "wraps-around",
    "It steps over the edge of the grid. In Python, the index -1 is the last row or column, so "
    "test 0 <= row < rows and 0 <= column < columns before you look at a cell.",
)
_CUTS = Diagnosis(
    "cuts-corners",
    "It moves diagonally past a wall. Allow a diagonal only if both cells beside it are free. If "
    "cutting corners is meant, test it with --moves 8-cut.",
)
_SWAPPED = Diagnosis(
    "swaps-rows-and-columns",
    "It takes rows for columns. A cell is grid[row][column]; there are len(grid) rows, and "
    "len(grid[0]) columns.",
)
_PAST_THE_EDGE = "It is right once a wall surrounds the grid, so look at how it tests the edges."
_NO_END = (
    "This grid has no path, so the search ends only if it never opens a cell that it has closed. "
    "Look for a continue that leaves only an inner loop."
)
Distance = Callable[[int, int], float]
_HEURISTICS: dict[Diagnosis, Distance] = {
    Diagnosis(
        "manhattan-diagonal",
        "Its costs are those of A* with the Manhattan distance, which overestimates where moves "
        "may be diagonal. Use the octile distance, or Chebyshev's if a diagonal costs 1.",
    ): lambda down, right: down + right,
    Diagnosis(
        "euclidean-diagonal",
        "Its costs are those of A* with the straight-line distance, which overestimates where a "
        "diagonal costs 1. Use Chebyshev's distance, or let a diagonal cost the root of 2.",
    ): math.hypot,
    Diagnosis(
        "squared-distance",
        "Its costs are those of A* with the square of the distance, which overestimates so much "
        "that the search is all but greedy. Take the root.",
    ): lambda down, right: down**2 + right**2,
}
_OVERESTIMATES = Diagnosis(None, "Its costs are those of A* with a heuristic that overestimates.")
_LEAST_EVIDENCE, _ENOUGH_EVIDENCE, _LEAST_AGREEMENT, _CLEAR_ODDS = 5, 25, 0.8, 20
_MOST_COMPARED, _MOST_WEIGHED, _LARGEST_COMPARED, _TIE_BREAKS = 1000, 300, 10_000, 8

Ask = Callable[[GridCase], Answer | None]
Seen = Mapping[GridCase, CaseResult]


def diagnose(case: GridCase, fault: CaseFault, seen: Seen, ask: Ask) -> Diagnosis:
    """The first mistake that fits, from those that a path shows to those that only many do."""
    steps = fault.steps or ()
    if fault.code == "timeout":
        return Diagnosis(None, _NO_END if case.optimum is None else None)
    illegal = [(one, found) for one, result in seen.items() if (found := result.fault("illegal"))]
    wrapping = sum(_wraps(one, found.steps or ()) for one, found in illegal)
    if _wraps(case, steps) and wrapping >= len(illegal) / 2:  # On a small grid, any jump might.
        return _WRAPS
    if fault.code == "illegal" and _cuts_corners(case, Answer(fault.steps, fault.found)):
        return _CUTS
    if _swaps(case, fault, seen, ask):
        return _SWAPPED
    if fault.code == "not-optimal":
        answers = {one: ask(one) for one in orientations(case)}
        turned = {one: judge(one, answer) for one, answer in answers.items() if answer}
        return _heuristic_behind({**turned, **seen})
    if (shown := why_no_path(case, steps)).cause:
        return shown
    walled = _walled_in(case)
    return Diagnosis(None, _PAST_THE_EDGE if _is_right(walled, ask(walled)) else None)


def _wraps(case: GridCase, path: Steps) -> bool:
    """Whether the path is no legal one, but would be a walk if the edges were joined."""
    height, width = case.shape

    def is_step_on_a_torus(source: Place, target: Place) -> bool:
        down, right = (target[0] - source[0]) % height, (target[1] - source[1]) % width
        near = min(down, height - down), min(right, width - right)
        is_free = case.holds((target[0] % height, target[1] % width))
        return is_free and (sum(near) if case.moves == "4" else max(near)) <= 1

    def crosses_the_edge(source: Place, target: Place) -> bool:
        return not case.is_inside(target) or math.dist(source, target) >= 2

    steps = list(pairwise(path))
    crossings = [step for step in steps if crosses_the_edge(*step)]
    return bool(crossings) and all(is_step_on_a_torus(*step) for step in steps)


def _cuts_corners(case: GridCase, answer: Answer) -> bool:
    """Whether the answer is legal once corners may be cut. A bare cost must be the optimum."""
    claims = "optimal" if answer.path is None else "complete"
    return case.moves != "4" and not judge(replace(case, moves="8-cut"), answer, claims).faults


def _swaps(case: GridCase, fault: CaseFault, seen: Seen, ask: Ask) -> bool:
    """Whether square grids cure the fault, as they are or with their walls mirrored."""
    failed = [other for other, result in seen.items() if result.fault(fault.code)]
    squares = [other for other in seen if len(set(other.shape)) == 1]
    # So many squares would have failed, if the shape did not matter.
    expected = len(squares) * len(failed) / len(seen)
    if expected >= _LEAST_EVIDENCE and not set(failed) & set(squares):
        return True
    small = [other for other in [case, *failed] if math.prod(other.shape) <= _LARGEST_COMPARED]
    tried = [_squared(other) for other in small[:_ENOUGH_EVIDENCE]]
    mirrored = {one: replace(one, rows=transposed(one.rows)) for one in tried}
    wrong = [one for one in tried if not _is_right(one, ask(one))]
    is_cured = all(_is_right(one, ask(mirrored[one])) for one in tried)
    return is_cured and len(wrong) >= _LEAST_EVIDENCE


def _heuristic_behind(seen: Seen) -> Diagnosis:
    """The heuristic that gives these costs. Where several could, one must be far the likeliest."""
    solved = {
        case: result
        for case, result in islice(seen.items(), _MOST_COMPARED)
        if result.value is not None and case.optimum and math.prod(case.shape) <= _LARGEST_COMPARED
    }
    fitting = [cause for cause, h in _HEURISTICS.items() if _could_explain(h, solved)]
    if len(fitting) < 2:
        return next(iter(fitting), Diagnosis())
    chances = {cause: _chance(_HEURISTICS[cause], solved) for cause in fitting}
    best, second, *_ = sorted(fitting, key=chances.__getitem__, reverse=True)
    return best if chances[best] >= _CLEAR_ODDS * chances[second] else _OVERESTIMATES


def _could_explain(h: Distance, solved: Seen) -> bool:
    """Whether they agree on most of the grids where the search, or A* with this h, is wrong."""
    agreed: list[bool] = []
    for case, result in solved.items():
        agrees = any(_agreements(case, h, result, _TIE_BREAKS))
        if result.faults or not agrees:
            agreed.append(agrees)
        if len(agreed) == _ENOUGH_EVIDENCE:
            break
    return len(agreed) >= _LEAST_EVIDENCE and sum(agreed) >= _LEAST_AGREEMENT * len(agreed)


def _chance(h: Distance, solved: Seen) -> float:
    """How likely A* with this h is to give these costs, if its ties go by lot."""
    chance = 1.0
    for case, result in islice(solved.items(), _MOST_WEIGHED):
        agreed = [*_agreements(case, h, result, 2), True]  # No cost is held to be impossible.
        chance *= sum(agreed) / len(agreed)
    return chance


def _agreements(case: GridCase, h: Distance, result: CaseResult, draws: int) -> Iterator[bool]:
    """For some draws of the ties, with and without reopening, whether A* finds the same cost."""
    assert result.value is not None
    for seed, reopens in product(range(draws), (False, True)):
        yield agree(_astar_cost(case, h, reopens, Random(seed)), result.value)


def _astar_cost(case: GridCase, h: Distance, reopens: bool, ties: Random) -> float:
    """The cost that A* finds with this h, on a grid that has a path."""
    open_list: list[tuple[float, float, float, Place]] = [(0, 0, 0, case.start)]
    best: dict[Place, float] = {case.start: 0}
    closed = set()
    while True:
        *_, g, place = heapq.heappop(open_list)
        if place == case.goal:
            return g
        closed.add(place)
        for _, there, cost in case.leaving(place) if g == best[place] else ():
            if g + cost < best.get(there, math.inf) and (reopens or there not in closed):
                best[there] = g + cost
                to_go = h(abs(there[0] - case.goal[0]), abs(there[1] - case.goal[1]))
                heapq.heappush(open_list, (g + cost + to_go, ties.random(), g + cost, there))


def _is_right(case: GridCase, answer: Answer | None) -> bool:
    return answer is not None and not judge(case, answer).faults


def _squared(case: GridCase) -> GridCase:
    """The grid with walls to its right or below, until it is square."""
    side = max(case.shape)
    rows = [*case.rows, *[""] * (side - len(case.rows))]
    return replace(case, rows=tuple(row.ljust(side, BLOCKED) for row in rows))


def _walled_in(case: GridCase) -> GridCase:
    edge = BLOCKED * (case.shape[1] + 2)
    rows = (edge, *(BLOCKED + row + BLOCKED for row in case.rows), edge)
    start, goal = ((row + 1, column + 1) for row, column in (case.start, case.goal))
    return replace(case, rows=rows, start=start, goal=goal)
