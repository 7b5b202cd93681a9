"""A problem and its recorded runs, as the replay reads them.

The page knows no puzzle's rules, and works out no f, g or h. It gets each state's text and true
distance, and each number as the text of the search's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from ...graph.algorithms import ALGORITHMS, Algorithm
from ...graph.costs import below, cost_text
from ...graph.options import SearchOptions
from ...solve.compare.recording import MOST_STEPS, KeptLists, KeptNode, KeptStep, Recording
from .packing import columns, pack
from .problem_views import ProblemView

PAGE_BYTES = 4_000_000  # For the replays of all problems. The plots and scripts come on top.
_LEAST_SHARE = 1 / 8  # Of its bytes, a problem may always spend this on first steps.
_LONGEST_STATE_TEXT, _LONGEST_MOVE_TEXT = 2000, 20


@dataclass(frozen=True)
class ShownRun:
    """A run with the words that the page puts round it."""

    name: str
    result: str  # How it ended, in a sentence or two.
    algorithm: str
    searched: int = 0
    recording: Recording | None = None
    rules: SearchOptions = field(default_factory=SearchOptions)
    marking: dict[str, Any] | None = None  # For someone's own files: their lines and findings.


class PackedProblem(NamedTuple):
    """A problem and its runs, as the text of one script element."""

    key: int  # Its number in the page's address.
    label: str
    text: str


def packed_problem(view: ProblemView, runs: Sequence[ShownRun], most_bytes: int) -> str:
    """Keep fewer of each run's first steps until the whole fits.

    Solutions are never cut. If they fill the room, the whole grows, so that one long solution
    does not cost every run its first steps.
    """
    first = min(MOST_STEPS, max(len(run.recording.steps) if run.recording else 0 for run in runs))
    packed = pack(_problem_data(view, runs, first))
    if len(packed) <= most_bytes:
        return packed
    solutions_alone = len(pack(_problem_data(view, runs, 1)))
    room = max(most_bytes, solutions_alone + most_bytes * _LEAST_SHARE)
    while len(packed) > room and first > 1:
        first = first * 2 // 3
        packed = pack(_problem_data(view, runs, first))
    return packed


def _problem_data(view: ProblemView, runs: Sequence[ShownRun], first: int) -> dict[str, Any]:
    """All that the replay reads, with each run's ``first`` steps."""
    states = _States(view)
    data = [_run_data(run, states, first) for run in runs]
    return {"runs": data, "states": states.data(), "note": view.note.strip(), **view.extras}


class _States:
    """Each state once, with its true distance, however many nodes and runs reach it."""

    def __init__(self, view: ProblemView) -> None:
        self.view = view
        self.distance = cache(view.distance)
        self._places = {state: at for at, state in enumerate(view.listed)}

    def place(self, state: Any) -> int:
        """A state's number on the page."""
        return self._places.setdefault(state, len(self._places))

    def data(self) -> dict[str, list[Any]]:
        """Each state's text, true distance and cell in the drawing, by its number."""
        view, states = self.view, self._places
        data: dict[str, list[Any]] = {
            "text": [_shortened(view.show(state), _LONGEST_STATE_TEXT) for state in states],
            "distance": [_number(self.distance(state)) for state in states],
        }
        return data | {"cell": list(map(view.place, states))} if view.place else data


def _run_data(run: ShownRun, states: _States, first: int) -> dict[str, Any]:
    """A run's ``first`` steps and those of its solution, with the nodes that they mention."""
    algorithm = ALGORITHMS.get(run.algorithm)  # A solution file is the work of none.
    recording = run.recording or Recording([], [], [])
    late = {*recording.solution, *(step.node for step in recording.steps[-1:] if recording.marks)}
    steps = [
        step
        for step in recording.steps
        # A marked file has chosen its own steps, around its findings.
        if run.marking or step.number <= first or step.node in late
    ]
    nodes = [
        {"place": at} | _node_data(recording.nodes[at], algorithm, states)
        for at in _mentioned(recording, steps)
    ]
    return {
        "name": run.name,
        "result": run.result,
        "algorithm": run.algorithm,
        "searched": run.searched,
        "weight": cost_text(run.rules.weight),
        "f": algorithm and algorithm.f,
        "stack": algorithm and algorithm.stack,
        "levels": run.rules.max_depth,
        "marking": run.marking,
        "nodes": columns(nodes),
        "steps": columns([_step_data(step, recording, states.view) for step in steps]),
        "lists": columns(
            [_lists_data(step.number, step.lists, states) for step in steps if step.lists]
        ),
        "marks": columns(recording.marks),
        "solution": recording.solution,
    }


def _mentioned(recording: Recording, steps: list[KeptStep]) -> list[int]:
    """The nodes of these steps and of their lists, with their ancestors."""
    wanted = {step.node for step in steps}
    for lists in filter(None, (step.lists for step in steps)):
        wanted.update(lists.children, lists.open, [] if lists.rival is None else [lists.rival])
    for place in reversed(range(len(recording.nodes))):
        if place in wanted and (parent := recording.nodes[place].parent) is not None:
            wanted.add(parent)
    return sorted(wanted)


def _node_data(node: KeptNode, algorithm: Algorithm | None, states: _States) -> dict[str, Any]:
    """A node, without the numbers that its search does not use."""
    h = node.h if algorithm and algorithm.informed else None
    distance = states.distance(node.state)
    return node._asdict() | {
        "state": states.place(node.state),
        "move": node.move and _shortened(node.move, _LONGEST_MOVE_TEXT),
        "f": _number(node.f) if algorithm and algorithm.f else None,
        "g": _number(node.g),
        "h": _number(h),
        "too_high": h is not None and distance is not None and below(distance, h),
    }


def _step_data(step: KeptStep, recording: Recording, view: ProblemView) -> dict[str, Any]:
    """A step, with the words that only the problem knows: on its tie, and on its move."""
    nodes, node, lists = recording.nodes, recording.nodes[step.node], step.lists
    data = {"number": step.number, "node": step.node, "why_first": "", "about_move": ""}
    if lists and lists.won_by == "key" and lists.rival is not None:
        words = view.why_first(node.state, nodes[lists.rival].state)
        data["why_first"] = _shortened(words, _LONGEST_STATE_TEXT)
    if view.about_move and node.parent is not None and node.move:
        data["about_move"] = view.about_move(nodes[node.parent].state, node.move, node.state)
    return data


def _lists_data(number: int, lists: KeptLists, states: _States) -> dict[str, Any]:
    """A step's lists, in the page's numbers."""
    return lists._asdict() | {
        "number": number,
        "bound": _number(lists.bound),
        "closed": [states.place(state) for state in lists.closed],
    }


def _number(number: float | None) -> str | None:
    """As text, since JSON has no infinity and JavaScript rounds large whole numbers."""
    return None if number is None else cost_text(number)


def _shortened(text: str, longest: int) -> str:
    """A user's text, cut to what the page has room for."""
    return text if len(text) <= longest else text[:longest] + "…"
