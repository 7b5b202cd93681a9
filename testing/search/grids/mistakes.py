"""Name a search's mistake on grids, from its paths and from which grids it fails."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from random import Random

from ...trials import CaseFault, CaseResult, Diagnosis
from ..case import Steps
from ..family import why_no_path
from ..judge import Answer, judge
from .case import BLOCKED, GridCase, Place, transposed
from .cases import random_grid
from .imitations import mistake_behind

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
_LEAST_EVIDENCE, _ENOUGH_EVIDENCE, _LARGEST_COMPARED = 5, 25, 10_000
_WIDE_GRIDS, _WIDEST = 100, 18  # On small grids, most mistakes give the same costs.

Ask = Callable[[GridCase], Answer | None]
Seen = Mapping[GridCase, CaseResult]


def diagnose(case: GridCase, fault: CaseFault, seen: Seen, ask: Ask) -> Diagnosis:
    """The first mistake that fits, from those that a path shows to those that only many do."""
    steps = fault.steps or ()
    if fault.code == "timeout":
        return Diagnosis(None, _NO_END if case.optimum is None else None)
    if _wraps(case, steps) and _mostly_wraps({**seen, **_on_wide_grids(case, ask)}):
        return _WRAPS
    if fault.code == "illegal" and _cuts_corners(case, Answer(fault.steps, fault.found)):
        return _CUTS
    failed = [one for one, result in seen.items() if result.fault(fault.code)]
    if _swaps(case, failed, seen, ask):
        return _SWAPPED
    if fault.code == "not-optimal":
        return mistake_behind(_telling_costs(case, failed, seen, ask))
    if (shown := why_no_path(case, steps)).cause:
        return shown
    walled = [*map(_walled_in, [case, *failed[:_LEAST_EVIDENCE]])]
    is_cured = len(failed) > 1 and all(_is_right(one, ask(one)) for one in walled)
    return Diagnosis(None, _PAST_THE_EDGE if is_cured else None)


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


def _mostly_wraps(seen: Seen) -> bool:
    """On a small grid any jump looks like a step round the edge, so one path is not enough."""
    illegal = [(one, found) for one, result in seen.items() if (found := result.fault("illegal"))]
    return sum(_wraps(one, found.steps or ()) for one, found in illegal) >= len(illegal) / 2


def _cuts_corners(case: GridCase, answer: Answer) -> bool:
    """Whether the answer is legal once corners may be cut. A bare cost must be the optimum."""
    claims = "optimal" if answer.path is None else "complete"
    return case.moves != "4" and not judge(replace(case, moves="8-cut"), answer, claims).faults


def _swaps(case: GridCase, failed: list[GridCase], seen: Seen, ask: Ask) -> bool:
    """Whether square grids cure the fault, as they are or with their walls mirrored."""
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


def _telling_costs(
    case: GridCase, failed: list[GridCase], seen: Seen, ask: Ask
) -> dict[GridCase, float]:
    """The costs of the search's paths on grids that it failed, and on some wider ones."""
    small = [one for one in failed if math.prod(one.shape) <= _LARGEST_COMPARED]
    results = {one: seen[one] for one in small[:_ENOUGH_EVIDENCE]} | _on_wide_grids(case, ask)
    return {one: result.value for one, result in results.items() if result.value}


def _on_wide_grids(case: GridCase, ask: Ask) -> dict[GridCase, CaseResult]:
    """What the search does on some larger grids, with the moves of this case."""
    rng = Random(0)
    wide = [random_grid(rng, _WIDEST) for _ in range(_WIDE_GRIDS)]
    wide = [replace(one, moves=case.moves, diagonal=case.diagonal) for one in wide]
    return {one: judge(one, answer) for one in wide if (answer := ask(one))}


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
