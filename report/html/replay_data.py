"""A problem and its recorded runs, as the replay reads them.

The page knows no puzzle's rules, and works out no f, g or h. It gets each state's text and true
distance, and each number as the text of the search's own.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from ...graph.algorithms import ALGORITHMS, Algorithm
from ...graph.costs import below, cost_text
from ...graph.options import SearchOptions
from ...solve.compare.recording import KeptNode, KeptStep, Recording
from ..text.terminal import shortened
from .packing import columns, pack
from .problem_views import ProblemView

_LONGEST_STATE_TEXT, _LONGEST_MOVE_TEXT = 2000, 20


class ShownRun(NamedTuple):
    """A run with the words that the page puts round it."""

    name: str
    result: str  # How it ended, in a sentence or two.
    algorithm: str
    searched: int = 0
    recording: Recording | None = None
    rules: SearchOptions = SearchOptions()
    marking: dict[str, Any] | None = None  # For someone's own files: their lines and findings.
    command: str | None = None  # It makes this run again, alone.


class PackedProblem(NamedTuple):
    """A problem and its runs, as the text of one script element."""

    key: int  # Its number in the page's address.
    label: str
    text: str


def packed_problem(
    key: int, name: object, view: ProblemView, runs: Sequence[ShownRun]
) -> PackedProblem:
    """All that the replay reads. Each state comes once, however many nodes and runs reach it."""
    view.distance = cache(view.distance)
    # A state that is not listed gets the next number when it is first looked up.
    numbers: dict[Any, int]
    numbers = defaultdict(lambda: len(numbers), zip(view.listed, count()))
    data = [_run_data(run, view, numbers) for run in runs]
    states = [
        {
            "text": shortened(view.show(state), _LONGEST_STATE_TEXT),
            "distance": _number(view.distance(state)),
            "cell": view.cell(state),
        }
        for state in numbers
    ]
    problem = {"runs": data, "states": columns(states), "note": view.note, "tie": view.tie}
    return PackedProblem(key, f"{name}: {view.label}", pack(problem | view.drawing))


def _run_data(run: ShownRun, view: ProblemView, numbers: Mapping[Any, int]) -> dict[str, Any]:
    """A run's words, the rules that its steps are explained by, and its recording."""
    algorithm = ALGORITHMS.get(run.algorithm, ALGORITHMS["dfs"])  # A solution file has no f either.
    nodes, steps, solution, marks = run.recording or Recording([], [], [])
    return {
        "name": run.name,
        "result": run.result,
        "algorithm": run.algorithm,
        "searched": run.searched,
        "weight": cost_text(run.rules.weight),
        "f": algorithm.f,
        "stack": algorithm.stack,
        "levels": run.rules.max_depth,
        "marking": run.marking,
        "command": run.command,
        "nodes": columns([_node_data(node, algorithm, view, numbers) for node in nodes]),
        "steps": [_step_data(step, numbers) for step in steps],
        "marks": marks,
        "solution": solution,
    }


def _node_data(
    node: KeptNode, algorithm: Algorithm, view: ProblemView, numbers: Mapping[Any, int]
) -> dict[str, Any]:
    """A node, without the figures that its search does not use."""
    h = node.h if algorithm.informed else None
    distance = view.distance(node.state)
    return node._asdict() | {
        "state": numbers[node.state],
        "move": node.move and shortened(node.move, _LONGEST_MOVE_TEXT),
        "f": _number(node.f) if algorithm.f else None,
        "g": _number(node.g),
        "h": _number(h),
        "too_high": h is not None and distance is not None and below(distance, h),
    }


def _step_data(step: KeptStep, numbers: Mapping[Any, int]) -> KeptStep:
    """A step, with the closed states as their numbers."""
    if step.lists is None:
        return step
    closed = [numbers[state] for state in step.lists["closed"]]
    bound = _number(step.lists["bound"])
    return step._replace(lists=step.lists | {"closed": closed, "bound": bound})


def _number(number: float | None) -> str | None:
    """As text, since JSON has no infinity and JavaScript rounds large whole numbers."""
    return None if number is None else cost_text(number)
