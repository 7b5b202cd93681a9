"""What a replay keeps of a search: its first steps, and every step of its solution.

Nodes refer to each other by their place in a list, so a recording can be sent between processes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ...graph.algorithms import PlainSearch
from ...graph.collector import collector_paused
from ...graph.problems.network import MOST_VERTICES, fits_a_map
from ...graph.steps import Change, Step, WonBy, children_of, steps
from ...graph.tree import Node, SearchTree
from ..instances.grid import GridInstance
from ..instances.network import GraphInstance
from ..run import Setup

MOST_STEPS = 2000
SHOWN_ENTRIES = 8  # Of each list.
_CHILDREN_OF_A_KIND = 5
_MOST_OPENED = 300_000  # Past this, working out the lists of late steps takes too long.


class KeptNode(NamedTuple):
    """A node, whose parent is a place in the list of nodes."""

    state: Any
    parent: int | None
    move: str | None
    g: float | None  # Someone else's file may lack these three.
    h: float | None
    f: float | None
    change: Change | None  # How it entered the open list.
    searched_at: int | None  # The step, where it is known. The first step is 1.
    dropped_at: int | None


class KeptLists(NamedTuple):
    """A ``Step`` of graph/steps.py: why its node won, and the lists afterwards."""

    won_by: WonBy
    rival: int | None
    waiting: int
    tied: int
    bound: float | None
    children: list[int]  # The best few of each kind of change.
    added: int
    improved: int
    reopened: int
    left_out: int | None
    open: list[int]
    open_count: int
    closed: list[Any]
    closed_count: int


class KeptStep(NamedTuple):
    """The node that a step took, as its place."""

    number: int
    node: int
    lists: KeptLists | None  # None where they were not worked out.


@dataclass(frozen=True)
class Recording:
    """The steps of one run that a page can show."""

    nodes: list[KeptNode]  # A parent comes before its children.
    steps: list[KeptStep]
    solution: list[int]  # Its nodes, from the start to the goal.
    marks: Sequence[dict[str, Any]] = ()  # On a grid, which cells each step opens and closes.


@collector_paused()
def record(search: PlainSearch, setup: Setup, first: int = MOST_STEPS) -> Recording:
    """Record the ``first`` steps of a search that kept its tree, and those of its solution.

    On a grid, the whole open and closed lists are kept too, as marks on its cells.
    """
    instance, searched = setup.instance, search.tree.searched
    is_map = isinstance(instance, GraphInstance) and fits_a_map(instance.problem)
    shown = MOST_VERTICES**2 if is_map else SHOWN_ENTRIES  # A map marks all entries that wait.
    solution = on_solution(searched, search.path)
    follow_to_the_end = 0 < len(solution) <= MOST_STEPS and len(search.tree.opened) <= _MOST_OPENED
    known = islice(steps(search, setup.rules, shown), None if follow_to_the_end else first)
    if not (isinstance(instance, GridInstance) and searched):
        return keep(known, first, solution)
    kept = keep(known, first, solution | {len(searched): searched[-1]})  # It shows all the work.
    marks = _marks(search.tree, {step.number for step in kept.steps}, instance.trip.terrain.place)
    return replace(kept, solution=kept.solution[: len(solution)], marks=list(marks))


def _marks(
    tree: SearchTree, numbers: set[int], place: Callable[[Any], int]
) -> Iterator[dict[str, Any]]:
    """Follow the whole search, and give the cells that have changed at each of these steps.

    Each cell comes as its distance from the one before, which compresses far better.
    """
    children = children_of(tree)
    is_closed: dict[int, bool] = {}
    is_cleared = False
    for number, node in enumerate(tree.searched, 1):
        if node.parent is None:
            is_closed, is_cleared = {}, True
        is_closed[place(node.state)] = True
        is_closed.update((place(child.state), False) for child in children[node])
        if number in numbers:
            marks: dict[str, Any] = {"number": number, "is_cleared": is_cleared}
            for name, wanted in ("opened", False), ("closed", True):
                cells = sorted(at for at in is_closed if is_closed[at] is wanted)
                marks[name] = [b - a for a, b in pairwise([0, *cells])]
            yield marks
            is_closed, is_cleared = {}, False


def on_solution(searched: Sequence[Node], path: Sequence[Any] | None) -> dict[int, Node]:
    """The nodes of a path, by their step. A state that was searched twice counts the last time."""
    last = dict.fromkeys(path or (), 0)
    for at, node in enumerate(searched):
        if node.state in last:
            last[node.state] = at
    return {at + 1: searched[at] for at in last.values()}


def keep(known: Iterable[Step], first: int, solution: Mapping[int, Node]) -> Recording:
    """Keep the ``first`` steps, and those of the solution, which is given by step number."""
    keeper = _Keeper()
    keeper.searched_at = {node: number for number, node in solution.items()}
    kept: dict[int, KeptStep] = {}
    for number, step in enumerate(known, 1):
        keeper.watch(number, step)
        if number <= first or number in solution:
            kept[number] = KeptStep(number, keeper.place(step.node), keeper.lists(step))
    for number, node in solution.items():
        kept.setdefault(number, KeptStep(number, keeper.place(node), None))
    places = [keeper.place(node) for node in solution.values()]
    return Recording(keeper.nodes(), [kept[number] for number in sorted(kept)], places)


class _Keeper:
    """Gives a place to each node that a kept step mentions, and follows what becomes of it."""

    def __init__(self) -> None:
        self.searched_at: dict[Node, int] = {}
        self._dropped_at: dict[Node, int] = {}
        self._changes: dict[Node, Change] = {}
        self._places: dict[Node, int] = {}

    def watch(self, number: int, step: Step) -> None:
        """Note what a step does to its nodes, whether or not the step is kept."""
        self.searched_at[step.node] = number
        self._dropped_at.update(dict.fromkeys(step.dropped, number))
        self._changes.update((child, change) for change, child in step.children)

    def place(self, node: Node) -> int:
        """A node's place, which it and its ancestors get now if they have none."""
        unplaced: list[Node] = []
        ancestor: Node | None = node
        while ancestor is not None and ancestor not in self._places:
            unplaced.append(ancestor)
            ancestor = ancestor.parent
        for newcomer in reversed(unplaced):
            self._places[newcomer] = len(self._places)
        return self._places[node]

    def lists(self, step: Step) -> KeptLists:
        """A step's lists, with places for nodes."""
        counts, children = Counter[Change](), []
        for change, child in step.children:
            counts[change] += 1
            if counts[change] <= _CHILDREN_OF_A_KIND:
                children.append(self.place(child))
        choice = step.choice
        return KeptLists(
            won_by=choice.won_by,
            rival=None if choice.rival is None else self.place(choice.rival),
            waiting=choice.waiting,
            tied=choice.tied,
            bound=step.bound,
            children=children,
            added=counts["added"],
            improved=counts["improved"],
            reopened=counts["reopened"],
            left_out=None if step.left_out is None else len(step.left_out),
            open=[self.place(node) for node in step.open],
            open_count=step.open_count,
            closed=step.closed,
            closed_count=step.closed_count,
        )

    def nodes(self) -> list[KeptNode]:
        """The nodes that have a place, in its order."""
        return [
            KeptNode(
                state=node.state,
                parent=None if node.parent is None else self._places[node.parent],
                move=None if node.parent is None else str(node.move),
                g=node.g,
                h=node.h,
                f=node.f,
                change=self._changes.get(node),
                searched_at=self.searched_at.get(node),
                dropped_at=self._dropped_at.get(node),
            )
            for node in self._places
        ]
