"""What a replay keeps of a search: its first steps, and every step of its solution.

Nodes refer to each other by their place in a list, so a recording can be sent between processes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ...graph.algorithms import PlainSearch
from ...graph.problems.network import MOST_VERTICES, fits_a_map
from ...graph.steps import Change, Step, children_of, steps
from ...graph.tree import Node, SearchTree
from ...puzzles.collector import collector_paused
from ..instances.grid import GridInstance
from ..instances.instance import Instance
from ..instances.network import GraphInstance
from ..run import Setup

MOST_STEPS = 2000
_FEWEST_ENTRIES, _ENTRIES_OF_A_STEP = 16, 40  # Of each list.
_FEWEST_STEPS = 10
_WORK_OF_A_PAGE = 1_500_000  # In children made. It keeps a page to about 5 MB.
_WORK_OF_A_STEP = 25  # Besides the children of a flip board.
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


class KeptStep(NamedTuple):
    """The node that a step took, as its place."""

    number: int
    node: int
    lists: dict[str, Any] | None  # As ``_lists`` gives them, where they were worked out.


class Recording(NamedTuple):
    """The steps of one run that a page can show."""

    nodes: list[KeptNode]  # A parent comes before its children.
    steps: list[KeptStep]
    solution: list[int]  # Its nodes, from the start to the goal.
    marks: Sequence[dict[str, Any]] = ()  # On a grid, which cells each step opens and closes.


def affordable_steps(searched: Iterable[Instance]) -> int:
    """How many first steps each run of a page may keep, given the problem of each run."""
    one_step_of_all = sum((instance.size or 0) ** 2 + _WORK_OF_A_STEP for instance in searched)
    return max(_FEWEST_STEPS, min(_WORK_OF_A_PAGE // (one_step_of_all or 1), MOST_STEPS))


def affordable_entries(first: int, searched: int) -> int:
    """How long the lists may be. A run that needs few of its ``first`` steps has room for more."""
    return max(_FEWEST_ENTRIES, _ENTRIES_OF_A_STEP * first // (searched or 1))


@collector_paused()
def record(search: PlainSearch, setup: Setup, first: int) -> Recording:
    """Record the ``first`` steps of a search that kept its tree, and those of its solution.

    On a grid, the whole open and closed lists are kept too, as marks on its cells.
    """
    instance, searched = setup.instance, search.tree.searched
    is_map = isinstance(instance, GraphInstance) and fits_a_map(instance.problem)
    # A map marks all the entries that wait.
    shown = MOST_VERTICES**2 if is_map else affordable_entries(first, len(searched))
    solution = on_solution(searched, search.path)
    follow_to_the_end = 0 < len(solution) <= MOST_STEPS and len(search.tree.opened) <= _MOST_OPENED
    known = islice(steps(search, setup.rules, shown), None if follow_to_the_end else first)
    if not (isinstance(instance, GridInstance) and searched):
        return keep(known, first, solution)
    kept = keep(known, first, solution | {len(searched): searched[-1]})  # It shows all the work.
    marks = _marks(search.tree, {step.number for step in kept.steps}, instance.trip.terrain.place)
    return kept._replace(solution=kept.solution[: len(solution)], marks=list(marks))


def _marks(
    tree: SearchTree, numbers: set[int], place: Callable[[Any], int]
) -> Iterator[dict[str, Any]]:
    """Follow the whole search, and give the cells that have changed at each of these steps.

    Each cell comes as its distance from the one before, which compresses far better.
    """
    children = children_of(tree)
    is_closed: dict[int, bool] = {}
    for number, node in enumerate(tree.searched, 1):
        if node.parent is None:  # The search, or a new pass of it, begins.
            is_closed, pass_began = {}, number
        is_closed[place(node.state)] = True
        for child in children[node]:
            is_closed[place(child.state)] = False
        if number in numbers:
            cells = sorted(is_closed)
            yield {
                "number": number,
                "pass_began": pass_began,
                "gaps": [b - a for a, b in pairwise([0, *cells])],
                "is_closed": [is_closed.pop(cell) for cell in cells],
            }


def on_solution(searched: Sequence[Node], path: Sequence[Any] | None) -> dict[int, Node]:
    """The nodes of a path, by their step. A state that was searched twice counts the last time."""
    last = dict.fromkeys(path or (), 0)
    for number, node in enumerate(searched, 1):
        if node.state in last:
            last[node.state] = number
    return {number: searched[number - 1] for number in last.values()}


def keep(known: Iterable[Step], first: int, solution: Mapping[int, Node]) -> Recording:
    """Keep the ``first`` steps, and those of the solution, which is given by step number."""
    searched_at = {node: number for number, node in solution.items()}
    dropped_at: dict[Node, int] = {}
    changes: dict[Node, Change] = {}
    places = _Places()
    kept = {number: KeptStep(number, places[node], None) for number, node in solution.items()}
    for number, step in enumerate(known, 1):
        searched_at[step.node] = number
        dropped_at |= dict.fromkeys(step.dropped, number)
        changes |= {child: change for change, child in step.children}
        if number <= first or number in solution:
            kept[number] = KeptStep(number, places[step.node], _lists(step, places))
    nodes = [
        KeptNode(
            node.state,
            places[node.parent] if node.parent else None,
            str(node.move) if node.parent else None,
            node.g,
            node.h,
            node.f,
            changes.get(node),
            searched_at.get(node),
            dropped_at.get(node),
        )
        for node in places
    ]
    return Recording(nodes, sorted(kept.values()), [places[node] for node in solution.values()])


class _Places(dict[Node, int]):
    """The place of each node in a recording."""

    def __missing__(self, node: Node) -> int:
        """Give a new node its place, after any of its ancestors that have none."""
        unplaced = [node]
        while (parent := unplaced[-1].parent) and parent not in self:
            unplaced.append(parent)
        for newcomer in reversed(unplaced):
            self[newcomer] = len(self)
        return self[node]


def _lists(step: Step, places: _Places) -> dict[str, Any]:
    """Why a step's node won, and the lists afterwards, with places for nodes."""
    counts, children = Counter[Change](), []
    for change, child in step.children:
        counts[change] += 1
        if counts[change] <= _CHILDREN_OF_A_KIND:
            children.append(places[child])
    return vars(step.choice) | {
        "rival": step.choice.rival and places[step.choice.rival],
        "bound": step.bound,
        "children": children,  # The best few of each kind of change.
        "counts": counts,  # Of all the children, by their kind of change.
        "open": [places[node] for node in step.open],
        "open_count": step.open_count,
        "closed": step.closed,
        "closed_count": step.closed_count,
    }
