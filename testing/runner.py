"""Run cases against the clock, and shrink the ones that fail."""

import math
from collections.abc import Iterable, Mapping
from itertools import islice, takewhile
from random import Random
from statistics import median
from time import monotonic
from typing import Generic, NamedTuple

from .trials import SMALL, Case, CaseFault, CaseResult, Trials
from .worker import NoAnswer, TimedOut

_PATIENCE = 10  # After a hang, a quick try lasts this many times as long as a usual answer.
_MOST_SHRINK_RUNS = 5000
_HANGS_TO_SPEND = 3  # A shrink may spend this many whole timeouts on cases that hang.
_STARTS_TO_TRY = 3
_OWN_SHRINK_SECONDS = 20  # The user's own cases may be so large that each run is slow.


class Shrunk(NamedTuple, Generic[Case]):
    case: Case
    fault: CaseFault
    repeats: bool  # It also fails as the first call in a new process.
    finished: bool  # No simpler case was left to try.


class Runner(Generic[Case]):
    """Only a run that had the whole timeout can fail for being slow."""

    def __init__(self, trials: Trials[Case], timeout: float) -> None:
        self._trials, self.timeout = trials, timeout
        self._answer_seconds: list[float] = []
        self._hung_seconds = 0.0

    def run(self, case: Case) -> CaseResult:
        """Try a case with the whole timeout."""
        return self._timed(case, self.timeout)[0]

    def try_quickly(self, case: Case) -> CaseResult | None:
        """Once the solver has hung, it is not waited for again. None says nothing of the case."""
        seconds = self.timeout
        if self._hung_seconds:
            usual = median(self._answer_seconds or [0])
            seconds = min(seconds, max(self._trials.least_timeout, _PATIENCE * usual))
        result, hung = self._timed(case, seconds)
        return None if hung and seconds < self.timeout else result

    def run_alone(self, case: Case) -> CaseResult:
        """In a new process that remembers nothing."""
        self._trials.worker.stop()
        return self.run(case)

    def _timed(self, case: Case, seconds: float) -> tuple[CaseResult, bool]:
        """The result, and whether the time ran out."""
        self._trials.worker.start(self.timeout)
        started = monotonic()
        try:
            result = self._trials.attempt(case, seconds)
        except NoAnswer as failure:
            result = CaseResult((CaseFault(failure.code, failure.message),))
            if isinstance(failure, TimedOut):
                self._hung_seconds += seconds
                return result, True
        self._answer_seconds.append(monotonic() - started)
        return result, False

    def shrink(
        self, code: str, seen: Mapping[Case, CaseResult], rng: Random, hurried: bool
    ) -> Shrunk[Case]:
        """A simple case that fails with this code, starting from the simplest that did.

        A shrunk hang takes another whole timeout to confirm, which a hurried run spares a case
        that is small already.
        """
        size = self._trials.size
        failed = {case: fault for case, result in seen.items() if (fault := result.fault(code))}
        if code == "timeout":
            start = min(failed, key=size)
            if hurried and self._hung_seconds and size(start)[0] <= SMALL:
                finished = all(size(case) >= size(start) for case in self._trials.simpler(start))
                return Shrunk(start, failed[start], True, finished)
            return self._shrink_from(start, failed[start], rng)
        starts = sorted(failed, key=size)[:_STARTS_TO_TRY]
        for start in starts:
            if fault := self.run_alone(start).fault(code):
                return self._shrink_from(start, fault, rng)
        return Shrunk(starts[0], failed[starts[0]], repeats=False, finished=False)

    def _shrink_from(self, start: Case, fault: CaseFault, rng: Random) -> Shrunk[Case]:
        """``start`` is known to fail alone, and is the answer if the shrunk case does not."""
        trials, code = self._trials, fault.code
        tried = {start}
        hang_allowance = self._hung_seconds + _HANGS_TO_SPEND * self.timeout
        deadline = monotonic() + (_OWN_SHRINK_SECONDS if trials.own else math.inf)

        def may_go_on() -> bool:
            """Whether there are runs, time, and time for hangs left to spend."""
            has_time = self._hung_seconds < hang_allowance and monotonic() < deadline
            return has_time and len(tried) < _MOST_SHRINK_RUNS

        def first_to_fail(candidates: Iterable[Case], than: Case) -> Case | None:
            """The first untried candidate that is smaller and fails with the same code."""
            size = trials.size(than)
            for case in takewhile(lambda _: may_go_on(), candidates):
                if case not in tried and trials.size(case) < size:
                    tried.add(case)
                    if (result := self.try_quickly(case)) is None:
                        if code == "timeout":  # Only a guess, so the last one is confirmed.
                            return case
                    elif result.fault(code):
                        return case
            return None

        def descend(case: Case) -> Case:
            """Move to a simpler failing case for as long as there is one."""
            while (simpler := first_to_fail(trials.simpler(case), case)) is not None:
                case = simpler
            return case

        best = descend(start)
        if trials.size(best)[0] > SMALL and not trials.own:
            # Small steps can end at a case that is simple only among its neighbours.
            fresh = first_to_fail(islice(trials.small_cases(rng), trials.default_cases), best)
            best = best if fresh is None else descend(fresh)
        finished = may_go_on()
        if best == start:
            return Shrunk(start, fault, True, finished)
        if confirmed := self.run_alone(best).fault(code):
            return Shrunk(best, confirmed, True, finished)
        return Shrunk(start, fault, True, finished=False)

    def fails_alike_in_turn(self, case: Case, seen: Mapping[Case, CaseResult]) -> bool:
        """Whether the same calls in the same order give the same answers, up to this case."""
        self._trials.worker.stop()
        for earlier, result in seen.items():
            if result.fault("timeout"):
                self._trials.worker.stop()
            elif self.run(earlier) != result:
                return False
            if earlier == case:
                break
        return True
