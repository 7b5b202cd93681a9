"""A problem and its recorded runs, as the replay reads them.

The page knows no puzzle's rules, and works out no f, g or h. It gets each state's text and true
distance, and each number as the text of the search's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ...experiments.recording import MOST_STEPS, KeptLists, KeptNode, KeptStep, Marks, Recording
from ...graph.algorithms import ALGORITHMS, Algorithm
from ...graph.costs import below, cost_text
from ...graph.options import SearchOptions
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
    recordings = [run.recording for run in runs if run.recording]
    first = min(MOST_STEPS, max((len(recording.steps) for recording in recordings), default=0))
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
    """Each state once, however many nodes and runs reach it."""

    def __init__(self, view: ProblemView) -> None:
        self.view = view
        self._places: dict[Any, int] = {}
        self._distances: list[float | None] = []
        for state in view.listed:
            self.place(state)

    def place(self, state: Any) -> int:
        """A state's number on the page."""
        if state not in self._places:
            self._places[state] = len(self._places)
            self._distances.append(self.view.distance(state))
        return self._places[state]

    def overestimates(self, node: KeptNode) -> bool:
        """Whether a node's h is known to be above its true distance."""
        distance = self._distances[self.place(node.state)]
        if distance is None or node.h is None:
            return False
        return distance < node.h and below(distance, node.h)

    def data(self) -> dict[str, list[Any]]:
        """Each state's text and true distance, by its number."""
        texts = [_shortened(self.view.show(state), _LONGEST_STATE_TEXT) for state in self._places]
        cells = {"cell": [*map(self.view.place, self._places)]} if self.view.place else {}
        return {"text": texts, "distance": list(map(_number, self._distances)), **cells}


def _run_data(run: ShownRun, states: _States, first: int) -> dict[str, Any]:
    """A run's ``first`` steps and those of its solution, with the nodes that they mention."""
    algorithm = ALGORITHMS.get(run.algorithm)  # A solution file is the work of none.
    recording = run.recording or Recording([], [], [])
    late = {*recording.solution, *(step.node for step in recording.steps[-1:] if recording.marks)}
    steps = [step for step in recording.steps if step.number <= first or step.node in late]
    if run.marking:  # It has chosen its own steps, around its findings.
        steps = recording.steps
    places = {old: new for new, old in enumerate(_mentioned(recording, steps))}
    nodes = [_node_data(recording.nodes[old], algorithm, states, places) for old in places]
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
        "steps": columns([_step_data(step, recording, states.view, places) for step in steps]),
        "lists": columns(
            [_lists_data(step.number, step.lists, states, places) for step in steps if step.lists]
        ),
        "marks": columns([_marks_data(marks) for marks in recording.marks]),
        "solution": [places[node] for node in recording.solution],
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


def _node_data(
    node: KeptNode, algorithm: Algorithm | None, states: _States, places: dict[int, int]
) -> dict[str, Any]:
    """A node, without the numbers that its search does not use."""
    uses_h = algorithm is not None and algorithm.informed
    return node._asdict() | {
        "state": states.place(node.state),
        "parent": None if node.parent is None else places[node.parent],
        "move": node.move and _shortened(node.move, _LONGEST_MOVE_TEXT),
        "f": _number(node.f) if algorithm and algorithm.f else None,
        "g": _number(node.g),
        "h": _number(node.h) if uses_h else None,
        "too_high": uses_h and states.overestimates(node),
    }


def _step_data(
    step: KeptStep, recording: Recording, view: ProblemView, places: dict[int, int]
) -> dict[str, Any]:
    """A step, with the words that only the problem knows: on its tie, and on its move."""
    nodes, node, lists = recording.nodes, recording.nodes[step.node], step.lists
    data = {"number": step.number, "node": places[step.node], "why_first": "", "about_move": ""}
    if lists and lists.won_by == "key" and lists.rival is not None:
        words = view.why_first(node.state, nodes[lists.rival].state)
        data["why_first"] = _shortened(words, _LONGEST_STATE_TEXT)
    if view.about_move and node.parent is not None and node.move:
        data["about_move"] = view.about_move(nodes[node.parent].state, node.move, node.state)
    return data


def _marks_data(marks: Marks) -> dict[str, Any]:
    """Each place as its distance from the one before, which compresses far better."""
    lists = {"opened": marks.opened, "closed": marks.closed}
    gaps = {name: [b - a for a, b in pairwise([0, *own])] for name, own in lists.items()}
    return marks._asdict() | gaps


def _lists_data(
    number: int, lists: KeptLists, states: _States, places: dict[int, int]
) -> dict[str, Any]:
    """A step's lists, in the page's numbers."""
    return lists._asdict() | {
        "number": number,
        "rival": None if lists.rival is None else places[lists.rival],
        "bound": _number(lists.bound),
        "children": [places[node] for node in lists.children],
        "open": [places[node] for node in lists.open],
        "closed": [states.place(state) for state in lists.closed],
    }


def _number(number: float | None) -> str | None:
    """As text, since JSON has no infinity and JavaScript rounds large whole numbers."""
    return None if number is None else cost_text(number)


def _shortened(text: str, longest: int) -> str:
    """A user's text, cut to what the page has room for."""
    return text if len(text) <= longest else text[:longest] + "…"
