"""Mark the orders and paths that a class has worked by hand on a graph."""

from collections.abc import Iterable
from typing import Any

from ...formats.safe_write import FilePath
from ...puzzles.arguments import as_list
from ...puzzles.errors import InputError, flag
from ...puzzles.progress import Progress, silent
from ...solve.instances.instance import Details
from ...solve.usercode.heuristic import HeuristicChoice
from ..authors.submissions import submissions
from ..findings import BY_HAND_CODES, finding
from ..reports import FolderReport, FolderReports, award_points
from .exercises import read_exercises
from .hand_ins import may_hold_answers, scripts_in
from .judge import shortened
from .marker import Marker
from .scripts import Script
from .vertices import VertexNames

_RULES = ("tie_break", "goal_test", "reopen", "weight", "max_depth")


def check_answers(
    graph: Any,
    answers: FilePath | Iterable[FilePath],
    *,
    heuristic: HeuristicChoice | None = None,
    algorithms: Iterable[str] | None = None,
    ask: Iterable[str] | None = None,
    one_author: bool = False,
    progress: Progress = silent,
    **details: Any,
) -> FolderReports:
    """Mark typed orders and paths, and give a report for each author.

    Args:
        graph: A graph or a grid as for ``search_problem``, or a folder from ``generate_graph``.
        answers: Files, folders, zips or class tables.
        heuristic: The h that students were given.
        algorithms: The searches that were asked for.
        ask: What was asked of each: "order", "path" or both. A score needs this and
            ``algorithms``, unless the exercise has its own.
        one_author: Whether all that a folder or a file holds is one person's.
        progress: Called with a label, the work done, and its total.
        details: ``start``, ``goal`` and the rest, as for ``search_problem``. Also the rules
            ``tie_break``, ``goal_test``, ``reopen``, ``weight`` and ``max_depth``, which narrow
            what passes, and override an exercise's own.
    """
    rules = {name: rule for name in _RULES if (rule := details.pop(name, None)) is not None}
    algorithms = as_list("algorithms", algorithms or ())
    ask = as_list("ask", ask or ())
    exercises = read_exercises(graph, Details(**details), heuristic)
    markers = [Marker(exercise, algorithms, ask, rules) for exercise in exercises]
    names = VertexNames(name for exercise in exercises for name in exercise.task.edges)
    scripts = [
        script
        for submission in submissions(answers, may_hold_answers, one_author=one_author)
        for script in scripts_in(submission, names, one_author)
    ]
    if markers[0].number is None and len({min(s.exercises) for s in scripts if s.exercises}) > 1:
        raise InputError("the answers name several exercises; give the folder that holds them all")

    reports = FolderReports()
    for done, script in enumerate(scripts):
        progress("marking", done, len(scripts))
        reports.append(_report(script, markers))
    return reports


def _report(script: Script, markers: list[Marker]) -> FolderReport:
    """Mark a script on the exercise that it names, and never on another."""
    findings, marker, runs = script.findings + script.unread, markers[0], []
    # On a graph without a number, "Exercise 2" is just a heading.
    named = [one for one in markers if one.number is None or script.exercises <= {str(one.number)}]
    if len(named) == 1:
        marker = named[0]
        runs = marker.mark(script, findings)
    else:
        found = shortened(sorted(script.exercises), " and ") or "not given"
        message = (
            f"not marked: its exercise is {found}. A line 'exercise: N' or a column 'exercise' "
            "says which one was answered, and check needs that exercise's folder"
        )
        findings.append(finding(".", "unchecked", message))
    no_score = (
        f"a score needs its questions: give {flag('algorithm')} and {flag('ask')}, here or when "
        "you generate the exercise"
    )
    return FolderReport(
        script.folder,
        tuple(findings),
        tuple(runs),
        script.author or script.file_name or None,
        award_points(marker.questions, runs),
        () if marker.questions else (no_score,),
        BY_HAND_CODES,
    )
