"""The runs of a search or a comparison, worded and packed for the page's replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...graph.algorithms import PlainSearch
from ...graph.costs import short_texts
from ...puzzles.flip import FlipPuzzle
from ...puzzles.words import counted
from ...solve.compare.recording import Recording, record
from ...solve.compare.rows import Row
from ...solve.compare.searches import Comparison
from ...solve.run import RunFigures, Setup
from ...solve.search import SearchResult
from ..text.overview import setting_name, short_names
from ..text.search import listed_moves, why_not_optimal
from .problem_views import flip_view, view_of
from .replay_data import PAGE_BYTES, PackedProblem, ShownRun, packed_problem

_LISTED_MOVES = 30
_STOPS = {
    "exhausted": "Ran out of states",
    "limit": "Stopped at the puzzle's max_l",
    "budget": "Cut short",
}
_VERDICTS = {
    "optimal": "That is optimal.",
    "as-stated": "That is as the problem states, which is unchecked.",
    "longer": "That is not optimal: the best has {best}.",
    "unsolvable": "No solution exists.",
    "too-deep": "No solution fits within the depth limit.",
    "missed": "A solution exists, but it found none.",
    "unchecked": "The optimum is unchecked.",
}


def searched_problem(result: SearchResult) -> PackedProblem:
    """The one problem of a search, with a replay of each run that kept its tree."""
    setup, short, shown = result.setup, short_names(result.runs), []
    for run in result.runs:
        recording = record(run.found, setup) if isinstance(run.found, PlainSearch) else None
        shown.append(_shown_run(run, short[run.heuristic], setup, recording))
    return PackedProblem(0, result.problem, packed_problem(view_of(setup), shown, PAGE_BYTES))


def compared_problems(comparison: Comparison, replayed: int) -> list[PackedProblem]:
    """The first problems, each with its runs. They share the page's bytes, and ``max_states``."""
    shown, packed = defaultdict(list), []
    for row in comparison.runs:
        if row.index < replayed:
            setup = comparison.setups[row.index]
            shown[row.index].append(_shown_run(row, row.heuristic, setup, row.replay))
    for index, runs in shown.items():
        setup = comparison.setups[index]
        share = replace(setup.budget, max_states=setup.budget.max_states // len(shown))
        view = view_of(replace(setup, budget=share))
        text = packed_problem(view, runs, PAGE_BYTES // len(shown))
        packed.append(PackedProblem(index, f"{setup.instance.name}: {view.label}", text))
    return packed


def packed_puzzle(
    index: int,
    puzzle: FlipPuzzle,
    runs: Sequence[ShownRun],
    most_bytes: int,
    opening: tuple[int, int],
) -> PackedProblem:
    """A flip puzzle with someone else's runs. ``opening`` is the two to show first."""
    view = flip_view(puzzle)
    view.extras["opening"] = opening
    return PackedProblem(index, f"{index}: {view.label}", packed_problem(view, runs, most_bytes))


def _shown_run(
    run: RunFigures, heuristic: str | None, setup: Setup, recording: Recording | None
) -> ShownRun:
    """A run with the words at the top of its replay."""
    ending = _ending(run, setup)
    if run.verdict != "too-deep" and run.outcome != "limit":  # The ending has said those.
        ending += f" {why_not_optimal(run, setup.rules) or ''}".rstrip()
    if recording and run.moves:
        moves = [str(recording.nodes[at].move) for at in recording.solution[1:]]
        ending += f" Its own moves: {listed_moves(moves, _LISTED_MOVES)}."
    name = setting_name(run.algorithm, heuristic)
    return ShownRun(name, ending, run.algorithm, run.searched or 0, recording, setup.rules)


def _ending(run: RunFigures, setup: Setup) -> str:
    """How a run ended and what that is worth, in two sentences."""
    if run.searched is None or run.verdict is None:
        return f"Failed: {run.error if isinstance(run, Row) else ''}"
    nodes, verdict = counted(run.searched, "node"), _VERDICTS[run.verdict]
    if run.cost is None or run.moves is None:
        return f"{_STOPS[run.outcome]} after {nodes}. {verdict}"
    moves, (worth, best) = counted(run.moves, "move"), _worths(setup, run.cost, setup.optimum or 0)
    found = moves if worth == moves else f"{moves} and {worth}"
    return f"Searched {nodes} and found a solution with {found}. {verdict.format(best=best)}"


def _worths(setup: Setup, *costs: float) -> list[str]:
    """Costs as the instance measures them: "5 moves", "value 19" or "cost 418"."""
    instance = setup.instance
    if instance.measure == "moves":
        return [counted(int(cost), "move") for cost in costs]
    if instance.measure == "value":
        return [f"value {instance.value_of(cost)}" for cost in costs]
    return [f"cost {text}" for text in short_texts(*costs)]
