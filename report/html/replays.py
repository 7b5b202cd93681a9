"""The runs of a search or a comparison, worded and packed for the page's replay."""

import re
import shlex
from collections.abc import Iterator

from ...graph.algorithms import PlainSearch
from ...graph.costs import short_text
from ...puzzles.groups import grouped
from ...puzzles.words import counted
from ...solve.compare.recording import Recording, affordable_steps, record
from ...solve.compare.rows import Row
from ...solve.compare.searches import Comparison
from ...solve.run import RunFigures, Setup
from ...solve.search import SearchResult
from ..text.run_names import as_typed, setting_name, short_names
from ..text.search import listed_moves, why_not_optimal
from .problem_views import view_of
from .replay_data import PackedProblem, ShownRun, packed_problem

_VERDICTS = {
    "optimal": "That is optimal.",
    "as-stated": "That is as the problem states, which is unchecked.",
    "longer": "That is not optimal.",
    "unsolvable": "None exists.",
    "too-deep": "None fits within the depth limit.",
    "missed": "One exists.",
    "unchecked": "The optimum is unchecked.",
}


def searched_problem(result: SearchResult) -> PackedProblem:
    """The one problem of a search, with a replay of each run that kept its tree."""
    setup, runs, shown = result.setup, result.runs, []
    first = affordable_steps(setup.instance for _ in runs)
    for run, name in zip(runs, short_names(runs), strict=True):
        recording = record(run.found, setup, first) if isinstance(run.found, PlainSearch) else None
        shown.append(_shown_run(run, name, setup, recording))
    return packed_problem(0, 0, view_of(setup), shown)


def compared_problems(
    comparison: Comparison, replayed: range, flags: str | None
) -> Iterator[PackedProblem]:
    """The ``replayed`` problems with their runs. They share ``max_states`` for their distances."""
    for index, rows in grouped(comparison.runs, "index").items():
        if index not in replayed:
            continue
        setup = comparison.setups[index]
        shown = [
            _shown_run(row, setting_name(row.algorithm, row.heuristic), setup, row.replay)._replace(
                command=_command(row, flags)
            )
            for row in rows
        ]
        yield packed_problem(index, setup.instance.name, view_of(setup, len(replayed)), shown)


def _command(row: Row, flags: str | None) -> str | None:
    """The ``search`` that makes this run again. A problem of a list is named as in FILE[3]."""
    if flags is None:
        return None
    problem, *index = re.split(r"\[(\d+)\]$", row.problem)
    words = [problem, f"--algorithm={as_typed(row.algorithm)}"]
    if index:
        words.append(f"--index={index[0]}")
    if row.heuristic:
        words.append(f"--heuristic={row.heuristic}")
    return f"boardproof search {shlex.join(words)} {flags}".rstrip()


def _shown_run(run: RunFigures, name: str, setup: Setup, recording: Recording | None) -> ShownRun:
    """A run with the sentences on how it ended, and on what that is worth."""
    if run.verdict is None:
        assert isinstance(run, Row)
        return ShownRun(name, f"Failed: {run.error}", run.algorithm)
    found = "no solution"
    if run.cost is not None:
        found = f"a solution of {counted(run.moves or 0, 'move')}, at cost {short_text(run.cost)}"
    work = "It" if run.searched is None else f"Searched {counted(run.searched, 'node')} and"
    ending = f"{work} found {found}. {_VERDICTS[run.verdict]}"
    if run.outcome == "budget":
        ending += " The search was cut short."
    if cause := why_not_optimal(run, setup.rules):
        ending += f" {cause}"
    if recording and run.moves:
        moves = [str(recording.nodes[at].move) for at in recording.solution[1:]]
        ending += f" Its own moves: {listed_moves(moves)}."
    return ShownRun(name, ending, run.algorithm, run.searched or 0, recording, setup.rules)
