"""One test of a solver, from its cases to its report."""

import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Generic

from ..formats.safe_write import write_whole
from ..puzzles.progress import Progress
from .result import SolverFailure, SolverReport
from .runner import Runner, Shrunk
from .trials import Case, CaseResult, Diagnosis, Trials

_MOST_LATE = 10  # A default run ends once this many cases have timed out or been set aside.
_MOST_NAMED = 5
_OWN_TIMEOUT = 60  # The user's own cases may be far larger than ours.
_KEEPS_STATE = Diagnosis(
    "keeps-state",
    "This case passes as the first call, and fails after others. Look for something that "
    "outlives a call: a global, a cache, or a default argument such as seen=set().",
)
_UNSTEADY = Diagnosis(None, "This case passed when it was run again, so the answers vary.")


class Session(Generic[Case]):
    """Runs the cases, and reports one shrunk failure for each code."""

    def __init__(
        self, trials: Trials[Case], seed: int, timeout: float | None, progress: Progress
    ) -> None:
        self._trials, self._progress = trials, progress
        self._rng = Random(seed)
        self._runner = Runner(trials, timeout or _default_timeout(trials))
        self._seen: dict[Case, CaseResult] = {}
        self._notes: list[str] = []

    def run(self, cases: int | None, out: Path | None) -> SolverReport:
        """Test the solver on so many cases, and save each shrunk failure in ``out``."""
        hurried = cases is None  # Who names a number of cases gets them all, however slow.
        try:
            self._progress("trying easy cases", 0, None)
            self._trials.prepare(self._runner.timeout)
            own = len(self._trials.own)
            self._run_cases(min(cases or own, own) or cases or self._trials.default_cases, hurried)
            results = self._seen.values()
            counts = Counter(fault.code for result in results for fault in result.faults)
            failures = tuple(
                self._failure(code, count, out, hurried) for code, count in counts.most_common()
            )
        finally:
            self._trials.worker.stop()
        remarks = dict.fromkeys(remark for result in results for remark in result.remarks)
        return SolverReport(
            cases=len(results),
            cases_passed=sum(not result.faults for result in results),
            failures=failures,
            gaps=tuple(result.gap for result in results if result.gap is not None),
            notes=(*self._notes, *self._own_notes(), *self._trials.notes(), *remarks),
            call=self._trials.call,
        )

    def _run_cases(self, count: int, hurried: bool) -> None:
        """Try the cases. A hurried run sets slow ones aside after a hang, and notes that."""
        run = self._runner.try_quickly if hurried else self._runner.run
        set_aside = timeouts = 0
        for done, case in zip(range(count), self._new_cases(), strict=False):
            if hurried and set_aside + timeouts == _MOST_LATE:
                break
            self._progress("running cases", done, count)
            if (result := run(case)) is None:
                set_aside += 1
            else:
                self._seen[case] = result
                timeouts += bool(result.fault("timeout"))
        if unjudged := count - len(self._seen):
            self._notes.append(
                f"After a timeout, slow cases were not waited for, so {unjudged:,} of {count:,} "
                f"were not judged: {set_aside} set aside, and {unjudged - set_aside:,} not run. "
                "With --cases, every case is run and gets the whole timeout."
            )

    def _new_cases(self) -> Iterator[Case]:
        """The cases that have not been judged yet."""
        cases = self._trials.own or self._trials.cases(self._rng)
        return (case for case in cases if case not in self._seen)

    def _own_notes(self) -> Iterator[str]:
        """Which of the user's own cases failed, or else where its gap is worst."""
        own = self._trials.own
        failed = [own[case] for case, result in self._seen.items() if own and result.faults]
        gaps = {case: result.gap for case, result in self._seen.items() if own and result.gap}
        if failed:
            more = f"; and {len(failed) - _MOST_NAMED:,} more" * (len(failed) > _MOST_NAMED)
            yield f"It failed on {'; '.join(failed[:_MOST_NAMED])}{more}."
        if gaps:
            yield f"Its worst gap is on {own[max(gaps, key=gaps.__getitem__)]}."

    def _failure(self, code: str, count: int, out: Path | None, hurried: bool) -> SolverFailure:
        """Shrink a case that failed with this code, explain it, and save it if asked to."""
        self._progress(f"shrinking a case of {code}", 0, None)
        shrunk = self._runner.shrink(code, self._seen, self._rng, hurried)
        diagnosis = self._diagnose(shrunk)
        exhibit = self._trials.exhibit(shrunk.case, shrunk.fault)
        files, replay = [], None
        if out is not None:
            for suffix, text in exhibit.files.items():
                files.append(out / f"{code}{suffix}")
                write_whole(files[-1], text)
            if words := self._trials.replay(shrunk.case, files):
                replay = shlex.join(["boardproof", *words])
        return SolverFailure(
            code=code,
            count=count,
            case=exhibit.case,
            expected=exhibit.expected,
            found=shrunk.fault.found,
            cause=diagnosis.cause,
            message=shrunk.fault.message,
            advice=diagnosis.advice,
            shrunk=shrunk.finished,
            drawing="\n".join(line.rstrip() for line in exhibit.drawing),
            files=tuple(map(str, files)),
            replay=replay,
        )

    def _diagnose(self, shrunk: Shrunk[Case]) -> Diagnosis:
        """The cause of a failure. One that needs earlier calls is kept state, or chance."""
        if shrunk.repeats:
            seconds = self._runner.timeout
            return self._trials.diagnose(shrunk.case, shrunk.fault, self._seen, seconds)
        in_turn = self._runner.fails_alike_in_turn(shrunk.case, self._seen)
        return _KEEPS_STATE if in_turn else _UNSTEADY


def _default_timeout(trials: Trials[Case]) -> float:
    return _OWN_TIMEOUT if trials.own else trials.default_timeout
