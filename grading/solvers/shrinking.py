"""Find a simple case that fails as a larger one did, and the cause of that failure."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice
from random import Random
from time import monotonic
from typing import Generic, NamedTuple

from .trials import MOST_HANGS, SMALL, Case, CaseFault, CaseResult, Diagnosis, Trials, faults_with

_MOST_RUNS = 5000
_FRESH_CASES = 600
_STARTS_TO_TRY = 3
_OWN_SECONDS = 20  # The user's own cases may be so large that each run is slow.
_KEEPS_STATE = Diagnosis(
    "keeps-state",
    "This case passes as the first call, and fails after others. Look for something that "
    "outlives a call: a global, a cache, or a default argument such as seen=set().",
)
_UNSTEADY = Diagnosis(None, "This case passed when it was run again, so the answers vary.")


class Counterexample(NamedTuple, Generic[Case]):
    """A failed case. It ``is_shrunk`` if no simpler one was left to try."""

    case: Case
    fault: CaseFault
    is_shrunk: bool
    diagnosis: Diagnosis


def counterexample(
    trials: Trials[Case], code: str, seen: Mapping[Case, CaseResult], rng: Random
) -> Counterexample[Case]:
    """A simple case that fails with this code, even as the first call in a new process."""
    failed = faults_with(code, seen)
    starts = sorted(failed, key=trials.size)[:_STARTS_TO_TRY]

    def fails_alone(case: Case) -> bool:
        """Run a case in a new process, unless it hangs, which would cost another timeout."""
        trials.solver.stop()
        return code == "timeout" or bool(trials.run(case).fault(code))

    start = next(filter(fails_alone, starts), None)
    if start is None:
        case = starts[0]
        diagnosis = _KEEPS_STATE if _repeats(trials, case, seen) else _UNSTEADY
        return Counterexample(case, failed[case], False, diagnosis)
    case, is_shrunk = start, True
    if code != "timeout" or trials.size(start)[0] > SMALL:
        case, is_shrunk = _shrink(trials, start, failed, rng)
    if case != start and not fails_alone(case):
        case, is_shrunk = start, False
    return Counterexample(case, failed[case], is_shrunk, trials.diagnose(case, failed[case], seen))


def _shrink(
    trials: Trials[Case], start: Case, failed: dict[Case, CaseFault], rng: Random
) -> tuple[Case, bool]:
    """The simplest failing case that was found, and whether the search came to its end.

    New faults are added to ``failed``.
    """
    code, tried = failed[start].code, {start}
    last_hang = trials.solver.hangs + MOST_HANGS
    deadline = monotonic() + (_OWN_SECONDS if trials.own else math.inf)

    def may_go_on() -> bool:
        """Whether there are hangs, time and runs left to spend."""
        return (
            trials.solver.hangs < last_hang and monotonic() < deadline and len(tried) < _MOST_RUNS
        )

    def descend(case: Case, candidates: Iterable[Case]) -> Case:
        """Move to the first smaller candidate that fails, and on from there."""
        size = trials.size(case)
        for candidate in candidates:
            if not may_go_on():
                break
            if candidate not in tried and trials.size(candidate) < size:
                tried.add(candidate)
                if fault := trials.run(candidate).fault(code):
                    failed[candidate] = fault
                    return descend(candidate, trials.simpler(candidate))
        return case

    best = descend(start, trials.simpler(start))
    if trials.size(best)[0] > SMALL and not trials.own:
        # Small steps can end at a case that is simple only among its neighbours.
        best = descend(best, islice(trials.cases(rng), _FRESH_CASES))
    return best, may_go_on()


def _repeats(trials: Trials[Case], last: Case, seen: Mapping[Case, CaseResult]) -> bool:
    """Whether the same calls in the same order give the same results, up to this case."""
    trials.solver.stop()
    cases = [*seen]
    return all(trials.run(case) == seen[case] for case in cases[: cases.index(last) + 1])
