"""The runs of a search or a comparison, worded and packed for the page's replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...experiments.recording import Recording, record
from ...experiments.rows import Row
from ...experiments.searches import Comparison, replayed_problems
from ...graph.algorithms import PlainSearch
from ...graph.costs import short_texts
from ...puzzles.flip import FlipPuzzle
from ...solve.run import Run, Setup
from ...solve.search import SearchResult
from ...subjects.flip import FlipInstance
from ..text.overview import setting_name, short_names
from ..text.search import listed_moves, why_not_optimal
from ..text.terminal import counted
from .replay_data import PAGE_BYTES, PackedProblem, ShownRun, packed_problem

_LISTED_MOVES = 30
_STOPS = {
    "exhausted": "Ran out of states",
    "limit": "Stopped at the puzzle's max_l",
    "budget": "Cut short by --max-nodes",
}
_VERDICTS = {
    "unsolvable": "No solution exists.",
    "too-deep": "No solution fits within the depth limit.",
    "missed": "A solution exists, but it found none.",
    "unchecked": "Whether a solution exists is not proved.",
}


def searched_problem(result: SearchResult) -> PackedProblem:
    """The one problem of a search, with a replay of each run that kept its tree."""
    setup, short, shown = result.setup, short_names(result.runs), []
    instance = setup.instance
    for run in result.runs:
        recording = None
        if isinstance(run.found, PlainSearch):
            recording = record(run.found, setup.rules, instance.shown_entries, place=instance.place)
        name = setting_name(run.algorithm, short[run.heuristic])
        shown.append(_shown_run(name, run, setup, recording, run.solution or ()))
    view = instance.view(setup.proof, setup.budget)
    return PackedProblem(0, result.problem, packed_problem(view, shown, PAGE_BYTES))


def compared_problems(comparison: Comparison) -> list[PackedProblem]:
    """Each problem that has a run. They share the page's bytes, and ``max_states``."""
    shown, packed = defaultdict(list), []
    replayed = replayed_problems([setup.instance for setup in comparison.setups])
    for row in (row for row in comparison.runs if row.index < replayed):
        name, replay = setting_name(row.algorithm, row.heuristic), row.replay
        moves = [str(replay.nodes[at].move) for at in replay.solution[1:]] if replay else []
        shown[row.index].append(_shown_run(name, row, comparison.setups[row.index], replay, moves))
    for index, runs in shown.items():
        setup = comparison.setups[index]
        share = replace(setup.budget, max_states=setup.budget.max_states // len(shown))
        view = setup.instance.view(setup.proof, share)
        text = packed_problem(view, runs, PAGE_BYTES // len(shown))
        name = str(index) if comparison.is_one_file else setup.instance.name
        packed.append(PackedProblem(index, f"{name}: {view.label}", text))
    return packed


def packed_puzzle(
    index: int,
    puzzle: FlipPuzzle,
    runs: Sequence[ShownRun],
    most_bytes: int,
    opening: tuple[int, int],
) -> PackedProblem:
    """A flip puzzle with someone else's runs. ``opening`` is the two to show first."""
    view = FlipInstance(puzzle).view()
    view.extras["opening"] = opening
    return PackedProblem(index, f"{index}: {view.label}", packed_problem(view, runs, most_bytes))


def _shown_run(
    name: str, run: Run | Row, setup: Setup, recording: Recording | None, moves: Sequence[str]
) -> ShownRun:
    """A run with the words at the top of its replay."""
    ending = _ending(run, setup)
    if run.why or (run.outcome, run.verdict, setup.rules.reopen) == ("exhausted", "missed", False):
        ending += f" {why_not_optimal(run, setup)}"
    if moves:
        ending += f" Its own moves: {listed_moves(moves, _LISTED_MOVES)}."
    return ShownRun(name, ending, run.algorithm, run.searched or 0, recording, setup.rules)


def _ending(run: Run | Row, setup: Setup) -> str:
    """How a run ended and what that is worth, in two sentences."""
    if run.searched is None or run.verdict is None:
        return f"Failed: {run.error if isinstance(run, Row) else ''}"
    nodes = counted(run.searched, "node")
    if run.cost is None or run.moves is None:
        stop = "Cut short" if run.why else _STOPS[run.outcome]  # Then ``why`` names the limit.
        return f"{stop} after {nodes}. {_VERDICTS[run.verdict]}"
    moves, (worth, best) = counted(run.moves, "move"), _worths(setup, run.cost, setup.optimum or 0)
    judged = {"optimal": "That is optimal.", "unchecked": "The optimum is not proved."}.get(
        run.verdict, f"That is not optimal: the best has {best}."
    )
    found = moves if worth == moves else f"{moves} and {worth}"
    return f"Searched {nodes} and found a solution with {found}. {judged}"


def _worths(setup: Setup, *costs: float) -> list[str]:
    """Costs as the instance measures them: "5 moves", "value 19" or "cost 418"."""
    instance = setup.instance
    if instance.measure == "moves":
        return [counted(int(cost), "move") for cost in costs]
    if instance.measure == "value":
        return [f"value {instance.value_of(cost)}" for cost in costs]
    return [f"cost {text}" for text in short_texts(*costs)]
