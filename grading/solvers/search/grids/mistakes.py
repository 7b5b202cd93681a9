"""Name a search's mistake on grids, from its paths and from which grids it fails."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from ...trials import CaseFault, CaseResult, Diagnosis, faults_with
from ..case import Steps
from ..judge import Answer, judge, why_no_path
from ..trials import NOT_A_QUEUE, SearchTrials
from .case import GridCase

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
    "It is right on square grids, so it mixes up their sides. A cell is grid[row][column]; there "
    "are len(grid) rows, and len(grid[0]) columns.",
)
_NO_END = (
    "This grid has no path, so the search ends only if it never opens a cell that it has closed. "
    "Look for a continue that leaves only an inner loop."
)
_DETOUR = (
    "See that h never overestimates: the square of a distance does, so does Manhattan's if moves "
    "may be diagonal, and the straight line where a diagonal costs 1. See that the open list is in "
    "order of g + h, and that a cheaper way to an open cell replaces the first."
)
_LEAST_EVIDENCE = 40  # Fewer failures could all miss the square grids by chance.


def diagnose(
    trials: SearchTrials[GridCase],
    case: GridCase,
    fault: CaseFault,
    seen: Mapping[GridCase, CaseResult],
) -> Diagnosis:
    """The first mistake that fits, from those that a path shows to those that only many do."""
    steps = fault.steps or ()
    if fault.code == "timeout":
        return Diagnosis(None, _NO_END if case.optimum is None else None)
    failed = faults_with(fault.code, seen)
    # On a small grid any jump looks like a step round the edge, so one path is not enough.
    wrapped = sum(_wraps(one, found.steps or ()) for one, found in failed.items())
    if _wraps(case, steps) and 2 * wrapped >= len(failed):
        return _WRAPS
    if fault.code == "illegal" and case.moves != "4":
        # A path must be legal once corners may be cut, and a cost alone must be the optimum.
        cutting, answer = replace(case, moves="8-cut"), Answer(fault.steps, fault.found)
        if judge(cutting, answer, wants_best=not steps).is_right:
            return _CUTS
    shapes = [one.shape for one, result in seen.items() if result.faults]
    if len(shapes) >= _LEAST_EVIDENCE and all(height != width for height, width in shapes):
        return _SWAPPED
    if fault.code == "not-optimal":
        return NOT_A_QUEUE if trials.counts_moves else Diagnosis(None, _DETOUR)
    return why_no_path(case, steps)


def _wraps(case: GridCase, path: Steps) -> bool:
    """Whether a path has a negative index, or a step straight from one edge to the opposite one."""
    height, width = case.shape
    jumps = {(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(path)}
    round_the_edge = {(height - 1, 0), (0, width - 1)} - {(0, 0), (0, 1), (1, 0)}
    return any(min(cell) < 0 for cell in path) or bool(jumps & round_the_edge)
