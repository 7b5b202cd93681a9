"""Mark the orders and paths that a class has worked by hand on a graph."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from ..formats.text import FilePath
from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import Rules
from ..puzzles.errors import InputError, require_choice, require_type
from ..puzzles.progress import Progress, silent
from ..subjects.subject import Details
from ..usercode.heuristic import HeuristicChoice
from ..verify.arguments import listed, require_progress
from .answer_marker import PARTS, AnswerMarker, Question, report_on
from .findings import Finding, finding
from .graph_tasks import set_graphs
from .reading.hand_ins import scripts_in
from .reading.scripts import Script
from .reading.two_bfs import settle_bfs
from .reading.vertices import VertexNames
from .reports import FolderReport, FolderReports, caption_of
from .rules.methods import SEARCHES, CourseRules

_NO_FILE = "expected a file of answers, found none"


def check_answers(
    graph: Any,
    answers: FilePath | Iterable[FilePath],
    *,
    heuristic: HeuristicChoice | None = None,
    algorithms: Iterable[str] | None = None,
    ask: Iterable[str] | None = None,
    tie_break: str | None = None,
    goal_test: str | None = None,
    reopen: bool = True,
    weight: float = 2,
    max_depth: int | None = None,
    one_author: bool = False,
    progress: Progress = silent,
    **details: Any,
) -> list[FolderReport]:
    """Mark typed orders and paths on a graph, a grid, or the exercises of ``generate_graph``.

    ``details`` complete the graph as in ``search_problem``: ``start``, ``goal`` and the rest.
    ``algorithms`` and ``ask`` say what was set, which is otherwise all that anyone has answered.
    With ``one_author``, all the files of a folder are one person's.
    """
    settings: dict[str, Any] = {"reopen": reopen, "weight": weight, "max_depth": max_depth}
    Rules(
        tie_break=tie_break or "state", goal_test=goal_test or "taken", **settings
    )  # Checks them.
    rules = CourseRules(tie_break=tie_break, goal_test=goal_test, **settings)
    searches = None if algorithms is None else chosen_algorithms(algorithms)
    parts = listed("ask", ask or ())
    for part in parts:
        require_choice("ask", part, PARTS)
    require_progress(progress)

    graphs = set_graphs(graph, Details(**details), heuristic)
    has_h = all(one.has_h for one in graphs.values())
    names = VertexNames(name for one in graphs.values() for name in one.task.edges)
    scripts = _scripts(answers, names, not one_author, progress)
    for script in scripts:
        _set_aside_other_rules(script, reopen)
    settle_bfs(scripts, searches or (), has_h)
    asked = _asked(scripts, searches, parts)
    warnings = []
    if not has_h and any(ALGORITHMS[algorithm].informed for algorithm, _ in asked):
        warnings.append("there is no --heuristic, so typed answers that need h earn no point")
    if len(graphs) == 1 and len({number for one in scripts for number in one.exercises}) > 1:
        warnings.append(
            "the answers name several exercises, but all are marked on this one; "
            "give check the folder that holds them all"
        )
    if asked and not (searches and parts) and (one_author or _differ(scripts, asked)):
        warnings.append(
            f"the score counts what was answered: {', '.join(caption_of(*one) for one in asked)}; "
            "--algorithm and --ask say what was set"
        )
    markers = {at: AnswerMarker(at, one.task, rules, one.has_h) for at, one in graphs.items()}
    reports = FolderReports()
    for done, script in enumerate(scripts):
        progress("marking", done, len(scripts))
        if not (asked or any(found.severity == "error" for found in script.findings)):
            script.findings.append(finding(".", "missing-answer", "expected answers, found none"))
        reports.append(report_on(script, markers, asked, tuple(warnings)))
    return reports


def _scripts(
    answers: FilePath | Iterable[FilePath],
    names: VertexNames,
    may_be_a_class: bool,
    progress: Progress,
) -> list[Script]:
    """Every author's script. One that is not there is a finding, unless none is."""
    paths = [answers] if isinstance(answers, os.PathLike) else listed("answers", answers)
    for path in paths:
        require_type("answers", path, str, os.PathLike)
    files = [os.fspath(path) for path in paths]
    if not any(map(os.path.exists, files)):
        raise InputError(f"{files[0] if files else 'answers'}: {_NO_FILE}")
    scripts: list[Script] = []
    for done, name in enumerate(files):
        progress("reading answers", done, len(files))
        if os.path.exists(name):  # noqa: PTH110  (Unlike Path's, this never raises.)
            scripts += scripts_in(name, names, may_be_a_class)
        else:
            scripts.append(Script(name, findings=[finding(".", "missing-file", _NO_FILE)]))
    for script in scripts:  # A heading or an empty cell answers nothing.
        script.answers = [answer for answer in script.answers if names.count(answer.text) != (0, 0)]
    return scripts


def _set_aside_other_rules(script: Script, reopen: bool) -> None:
    """An author may give A* both with and without reopening, and one of those was asked for."""
    for answer in [one for one in script.answers if one.reopens == (not reopen)]:
        script.answers.remove(answer)
        message = f"not marked, as it needs a run {'with' if reopen else 'without'} --no-reopen"
        script.findings.append(Finding(answer.file, answer.line, "extra-file", "note", message))


def _asked(
    scripts: Sequence[Script], searches: Sequence[str] | None, parts: Sequence[str]
) -> list[Question]:
    """The questions that count. What the flags leave open, the class's answers settle."""
    given = {(answer.algorithm, answer.part) for script in scripts for answer in script.answers}
    asked = []
    for search in searches or SEARCHES:
        answered = [part for part in PARTS if (search, part) in given]
        if searches or answered:
            asked += [(search, part) for part in PARTS if part in (parts or answered or ["order"])]
    return asked


def _differ(scripts: Sequence[Script], asked: Sequence[Question]) -> bool:
    """Whether someone has left out what another has answered."""
    given = ({(answer.algorithm, answer.part) for answer in script.answers} for script in scripts)
    return any(own and not own.issuperset(asked) for own in given)
