"""One test of a solver, from its cases to its report."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from textwrap import shorten

from ...formats.safe_write import FilePath, write_folder
from ...puzzles.progress import Progress
from ...puzzles.words import counted
from .result import SolverFailure, SolverReport
from .shrinking import counterexample
from .trials import MOST_HANGS, Case, CaseResult, Trials, faults_with
from .worker import CannotTest

_LONGEST_NOTE = 300


def run_trials(
    trials: Trials[Case],
    count: int,
    seed: int,
    progress: Progress,
    out: FilePath | None,
    force: bool,
) -> SolverReport:
    """Run so many cases, and report one shrunk failure for each code. Save those in ``out``."""
    rng, hangs = Random(seed), trials.solver.hangs
    results = _run_cases(trials, count, rng, progress)
    seen = {case: result for case, result in results.items() if not result.unjudged}
    counts = Counter(fault.code for result in seen.values() for fault in result.faults)
    notes = [*_notes_on_own_cases(trials.own, seen)] if trials.own else []
    if unjudged := [result.unjudged for result in results.values() if result.unjudged]:
        if not counts:  # A failure stands whatever the other cases would show, but a pass does not.
            raise CannotTest(unjudged[0])
        notes.append(f"Not judged, on {counted(len(unjudged), 'more case')}: {unjudged[0]}")
    if trials.solver.hangs - hangs == MOST_HANGS:
        notes.append(f"It hung {MOST_HANGS} times, which ends a run.")

    failures = []
    files: dict[str, str] = {}
    properties = trials.properties(seen)
    # A wrong answer matters more than the wrong order that led to it.
    for code, times in sorted(counts.most_common(), key=lambda item: item[0] == "wrong-order"):
        progress(f"shrinking a case of {code}", 0, None)
        case, fault, is_shrunk, (cause, advice) = counterexample(trials, code, seen, rng)
        exhibit = trials.exhibit(case, fault)
        failed = faults_with(code, seen) | {case: fault}
        simplest_last = [case, *sorted(failed, key=trials.size)][::-1]
        # For each property that is broken: the shrunk case if that breaks it, or else the smallest.
        witnesses = {
            name: one
            for name in properties
            for one in simplest_last
            if name in trials.broken_by(one, failed[one])
        }
        properties |= dict.fromkeys(witnesses, False)
        paths, replay = [], None
        if out is not None:
            stem = str(Path(out, code))
            files |= {code + ending: text for ending, text in exhibit.files.items()}
            paths = [stem + ending for ending in exhibit.files]
            if exhibit.replay:
                replay = shlex.join(["boardproof", *(word.format(stem) for word in exhibit.replay)])
        failures.append(
            SolverFailure(
                code=code,
                count=times,
                case=exhibit.case,
                expected=exhibit.expected,
                found=fault.found,
                cause=cause,
                message=fault.message,
                advice=advice,
                shrunk=is_shrunk,
                drawing=exhibit.picture,
                files=tuple(paths),
                replay=replay,
                properties=tuple(witnesses),
                other_cases={
                    name: [failed[one].message, trials.exhibit(one, failed[one]).picture]
                    for name, one in witnesses.items()
                    if one != case
                },
            )
        )
    if out is not None:
        write_folder(out, files, force)
    return SolverReport(
        cases=len(seen),
        cases_passed=sum(result.is_right for result in seen.values()),
        failures=tuple(failures),
        gaps=tuple(result.gap for result in seen.values() if result.gap is not None),
        notes=tuple(dict.fromkeys(notes + trials.notes)),
        call=trials.called_as,
        promise=trials.promise,
        properties=properties,
        algorithm=trials.algorithm,
        owes_order=trials.owes_order,
    )


def _run_cases(
    trials: Trials[Case], count: int, rng: Random, progress: Progress
) -> dict[Case, CaseResult]:
    """The results of so many different cases, or of those up to the third hang."""
    results: dict[Case, CaseResult] = {}
    last_hang = trials.solver.hangs + MOST_HANGS
    for case in trials.own or trials.cases(rng):
        if case not in results:
            progress("running cases", len(results), count)
            results[case] = trials.run(case)
        if len(results) == count or trials.solver.hangs == last_hang:
            break
    return results


def _notes_on_own_cases(own: Mapping[Case, str], seen: Mapping[Case, CaseResult]) -> Iterator[str]:
    """Which of the user's own cases failed, and where the gap is worst."""
    failed = [own[case] for case, result in seen.items() if result.faults]
    gaps = [(result.gap, own[case]) for case, result in seen.items() if result.gap]
    if failed:
        yield shorten(f"It failed on {'; '.join(failed)}.", _LONGEST_NOTE)
    if gaps:
        yield f"Its worst gap is on {max(gaps)[1]}."
