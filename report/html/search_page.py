"""The table and the replay of a ``search`` of any problem."""

from pathlib import PurePath

from ...experiments.recording import HEAD, record
from ...graph.algorithms import ALGORITHMS
from ...graph.costs import cost_text
from ...solve.search import SearchResult
from ...solve.search_run import SearchRun
from ...subjects.flip import FlipSubject
from ...subjects.network import GraphSubject
from ..text.overview import Overview
from ..text.run_result import its_moves, with_solution, without_solution
from ..text.search_summary import headings, is_board, optimum_line, run_row, why_not_optimal
from ..text.terminal import counted
from .flip_page import shown_puzzle
from .graph_map import MOST_VERTICES, graph_map
from .replay_data import PAGE_BYTES, PackedProblem, ShownProblem, ShownRun, packed_problem
from .true_distances import true_distances

_WHOLE_LISTS = MOST_VERTICES**2  # A map marks all that wait, and a stack may hold a vertex often.
_MAP_KEY = (
    "On the map, ▶ is the start, a double frame is a goal, and the blue line is the way to the "
    "current node. The length of an edge does not show its cost."
)
_BOARD_KEY = (
    "A state is (cell, weight taken before it), and a move costs the value that it forgoes."
)


def search_overview(result: SearchResult) -> Overview:
    rows = [[_name(run, result), *run_row(run, result)[1:]] for run in result.runs]
    notes = [optimum_line(result), *(f"Warning: {warning}." for warning in result.warnings)]
    return Overview(result.problem, headings(result), rows, notes)


def searched_problem(result: SearchResult) -> PackedProblem:
    return PackedProblem(0, result.problem, packed_problem(_shown_problem(result), PAGE_BYTES))


def _shown_problem(result: SearchResult) -> ShownProblem:
    subject = result._subject
    graph = subject.problem if isinstance(subject, GraphSubject) else None
    mapped = graph if graph and len(graph.graph) <= MOST_VERTICES else None
    runs = [_shown_run(run, result, _WHOLE_LISTS if mapped else HEAD) for run in result.runs]
    if isinstance(subject, FlipSubject):
        return shown_puzzle(subject.puzzle, runs)
    tie_rule = "the name that sorts first" if graph else "the smaller tie_key"
    distances = true_distances(result)
    notes = [_MAP_KEY * bool(mapped), _BOARD_KEY * is_board(result), distances.note]
    extras = {
        "note": " ".join(filter(None, notes)),
        "map": graph_map(mapped) if mapped else None,
        "moves_are_states": graph is not None,
    }
    return ShownProblem(
        runs,
        subject.show,
        distances.of,
        tie_rule if getattr(subject.problem, "tie_key", None) else None,
        extras,
        list(mapped.graph) if mapped else (),
    )


def _shown_run(run: SearchRun, result: SearchResult, shown: int) -> ShownRun:
    recording = record(run._search, result._rules, shown) if run._search else None
    ending = _ending(run, result)
    if run.why or (run.outcome, run.verdict) == ("exhausted", "missed"):
        ending += f" {why_not_optimal(run, result)}"
    ending += its_moves(run.solution or ())
    return ShownRun(
        _name(run, result), ending, run.algorithm, run.searched, recording, result._rules
    )


def _name(run: SearchRun, result: SearchResult) -> str:
    """Without the folder of a heuristic's file, unless that tells two heuristics apart."""
    if run.heuristic is None:
        return ALGORITHMS[run.algorithm].title
    short = PurePath(run.heuristic).name
    alike = {r.heuristic for r in result.runs if PurePath(r.heuristic or "").name == short}
    return f"{ALGORITHMS[run.algorithm].title}, {short if len(alike) == 1 else run.heuristic}"


def _ending(run: SearchRun, result: SearchResult) -> str:
    if run.cost is None or run.moves is None:
        outcome = "stopped" if run.why else run.outcome  # Then ``why`` names the limit.
        return without_solution(outcome, run.verdict, run.searched)
    measure, own = ("value", run.value or 0) if is_board(result) else ("cost", run.cost)
    found = f"{counted(run.moves, 'move')} and {measure} {cost_text(own)}"
    optimum = f"{measure} {cost_text(result.optimum or 0)}"
    return with_solution(run.searched, found, run.verdict, optimum)
