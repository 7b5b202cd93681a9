"""Mark the two files of one search by the rules of its algorithm."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from ...formats.flip.output import file_name
from ...graph.flip.heuristics import TunedHeuristic
from ..findings import Finding, finding, fold
from ..reports import CheckedRun
from .dfs_rules import SMALLEST_FIRST, fitting_rules, rule_name
from .giving_up import judge_no_solution
from .number_rules import bad_numbers, overestimate
from .open_list import order, order_without_heuristic
from .solution import Solution
from .trace import Trace
from .trace_rules import (
    misfit,
    past_goal,
    repeats,
    solution_not_searched,
    too_deep,
    too_long,
)


class MarkedRun(NamedTuple):
    """A run with all that was read, and a finding on each line. A report keeps only a part."""

    run: CheckedRun
    trace: Trace
    solution: Solution
    findings: list[Finding]


def mark_run(
    index: int,
    trace: Trace,
    solution: Solution,
    optimum: int | None,
    heuristic: TunedHeuristic | None,
    counts_from_0: bool,
) -> MarkedRun:
    """Run the rules on both files of the search of puzzle ``index``, and judge its solution.

    ``heuristic`` is the author's own, if it was given. ``counts_from_0`` says whether most of the
    author's labels count columns from 0.
    """
    algorithm = trace.algorithm
    findings = [*trace.form_findings(), *past_goal(trace)]
    fitting = []
    if algorithm != "dfs":
        findings += _informed_findings(trace, heuristic)
    elif trace.is_whole:
        findings += list(misfit(trace)) or too_deep(trace)
        fitting = fitting_rules(trace)
        if fitting and fitting[0].order != SMALLEST_FIRST:
            message = f"expected the {SMALLEST_FIRST}, but it takes the {fitting[0].order}"
            findings.append(finding(trace.name, "tie-break", message))
    is_search_sound = not any(one.is_fault for one in findings)

    findings += solution.form_findings()
    judgement = "missing" if solution.is_missing else "unreadable"
    if solution.boards:
        judgement = "invalid"
        findings += solution.step_findings(algorithm, counts_from_0)
    elif solution.no_solution:
        judgement, reason = judge_no_solution(trace, optimum, fitting)
        if reason:
            message = f"it says 'no solution', but {reason}"
            found = finding(solution.name, "false-no-solution", message, solution.no_solution)
            if judgement == "closed-list":  # Textbooks teach it, so it costs no point.
                found = replace(found, severity="warning")
            findings.append(found)
    if solution.is_valid:
        judgement = "optimal" if len(solution.moves) == optimum else "longer"
        if is_search_sound:
            findings += solution_not_searched(trace, solution)
        if algorithm == "astar" and judgement == "longer":
            message = (
                f"expected the optimum of {optimum} moves, found {len(solution.moves)}; A* finds "
                "it if h never overestimates, and a shorter way to a board replaces a longer one"
            )
            findings.append(solution.finding("not-optimal", -1, message))

    if any(one.is_fault for one in findings):  # Then nothing is left undecided.
        findings = [one for one in findings if one.code != "unchecked"]
    for file in (trace, solution):
        if PurePosixPath(file.name).name != file_name(index, algorithm, file.kind):
            file.note(f"is not named <puzzle from 0>_<dfs|bfs|astar>_{file.kind}.txt")
        if file.dialects and not file.failure:
            message = f"understood, but the file {'; '.join(file.dialects)}"
            findings.append(finding(file.name, "dialect", message))
    fault = next((one for one in fold(findings) if one.severity == "error"), None)
    if fault and fault.code == "unchecked":
        judgement = "unchecked"
    run = CheckedRun(
        index=index,
        algorithm=algorithm,
        search_file=trace.name,
        solution_file=solution.name,
        judgement=judgement,
        passed=not fault,
        fault=fault,
        moves=len(solution.moves) if solution.boards else None,
        optimum=optimum,
        searched=None if trace.failure else len(trace.boards),
        dfs_rule=rule_name(fitting),
    )
    return MarkedRun(run, trace, solution, findings)


def _informed_findings(trace: Trace, heuristic: TunedHeuristic | None) -> Iterator[Finding]:
    """Run the rules for a best-first or A* file. Its order is judged only by sound numbers."""
    wrong_numbers = list(bad_numbers(trace, heuristic))
    yield from [*wrong_numbers, *too_long(trace)]
    if trace.algorithm == "astar":
        yield from overestimate(trace)
    if trace.is_whole:
        if not wrong_numbers:
            yield from order(trace, heuristic) if heuristic else order_without_heuristic(trace)
        yield from [*misfit(trace), *repeats(trace)]
