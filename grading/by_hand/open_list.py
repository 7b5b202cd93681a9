"""A search as a student works it on paper, with each tie left open for the answer to decide.

It is written apart from the loops in graph/, and each is tested against the other. Every search is
one open list: a ``Method`` says which entries may be taken, and what becomes of a vertex met again.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ...graph.costs import below

Vertices = tuple[str, ...]


@dataclass(frozen=True)
class GraphTask:
    """The graph that was set. ``edges`` has each vertex's neighbours in the order of the file."""

    start: str
    goals: frozenset[str]
    edges: Mapping[str, Mapping[str, float]]
    h: Mapping[str, float]
    rank: Mapping[str, int]  # Each vertex's place in the order of names.
    optimum: float  # Both are infinite if no goal can be reached.
    fewest_moves: float
    is_admissible: bool
    source: Any = None  # The instance, to draw it by.
    states: Mapping[str, Any] = field(default_factory=dict)  # The state that each name stands for.


@dataclass(frozen=True)
class Method:
    """One way to work a search, rightly or wrongly.

    ``waiting`` is what a new way to an open vertex does: it is ignored, replaces a dearer entry, or
    is added beside it. ``again`` is when a closed vertex is opened again: never, by a better way,
    or whenever that makes no cycle. ``ties`` of None allows every choice, and "queue" is the order
    of generation with each vertex's children by name.
    """

    f: Literal["g", "h", "g + h", "moves", "last step + h", "g + every h"] | None
    waiting: Literal["ignore", "replace", "add"]
    again: Literal["never", "better", "no cycle"]
    stack: bool = False  # The deepest entry goes first, and f only sets the bound of a pass.
    weight: float = 1
    early: bool = False
    ties: str | None = None
    levels: float = math.inf

    @property
    def has_passes(self) -> bool:
        """Whether it starts again under a higher bound, as iterative deepening does."""
        return self.stack and self.f is not None


class Entry(NamedTuple):
    """A way to a vertex. The smallest ``priority`` goes first: its f, or on a stack the deepest."""

    path: Vertices
    g: float
    f: float
    priority: float

    @property
    def vertex(self) -> str:
        """Where the way ends."""
        return self.path[-1]


@dataclass(frozen=True)
class Lists:
    """The lists between two steps. ``open`` is in the order of generation."""

    task: GraphTask
    method: Method
    open: tuple[Entry, ...]
    bound: float
    closed: Mapping[str, Entry]
    cut_off: Mapping[str, float]  # In this pass, with the least f.

    @classmethod
    def at_first(cls, task: GraphTask, method: Method) -> Lists:
        """The lists before the first step, when only the start is open."""
        root = _entry(task, method, (task.start,), 0)
        opened = (root,) if method.levels >= 1 else ()
        return cls(task, method, opened, root.f if method.has_passes else math.inf, {}, {})

    def choices(self) -> list[Entry]:
        """The entries that may be taken next."""
        if self.method.early and (goals := [e for e in self.open if e.vertex in self.task.goals]):
            return goals
        least = min((entry.priority for entry in self.open), default=0)
        tied = [entry for entry in self.open if not below(least, entry.priority)]
        if self.method.ties is None or not tied:
            return tied
        # A program tells apart the floats that on paper are equal, so its winner is allowed too.
        exactly = [entry for entry in tied if entry.priority == least]
        return list(dict.fromkeys(min(group, key=self._tie) for group in (tied, exactly)))

    def best_first(self) -> list[Entry]:
        """The open list, with the entries that may be taken next at its head."""
        choices = set(self.choices())
        return sorted(self.open, key=lambda entry: (entry not in choices, entry.priority))

    def choice_of(self, vertex: str) -> Entry | None:
        """The entry by which a vertex may be taken next, if it may."""
        return next((entry for entry in self.choices() if entry.vertex == vertex), None)

    def after(self, taken: Entry, claimed: Vertices = ()) -> Lists:
        """Expand an entry. Of two equally cheap ways, a free choice takes the ``claimed`` one."""
        method = self.method
        closed = {**self.closed, taken.vertex: taken}
        opened = [e for e in self.open if e is not taken and self._is_new(e, closed)]
        cut_off = dict(self.cut_off)
        for child in self._children(taken):
            vertex = child.vertex
            if below(self.bound, child.f):
                cut_off[vertex] = min(child.f, cut_off.get(vertex, math.inf))
            elif self._is_new(child, closed):
                rival = next((entry for entry in opened if entry.vertex == vertex), None)
                if rival is None or method.waiting == "add":
                    opened.append(child)
                elif method.waiting == "replace" and self._replaces(child, rival, claimed):
                    opened.remove(rival)
                    opened.append(child)
        needs_another_pass = (
            cut_off if method.again == "no cycle" else cut_off.keys() - closed.keys()
        )
        if needs_another_pass and not opened:
            return replace(Lists.at_first(self.task, method), bound=min(cut_off.values()))
        return Lists(self.task, method, tuple(opened), self.bound, closed, cut_off)

    def paths_to(self, goal: Entry) -> list[Vertices]:
        """The paths to report: the entry's own and, after reopening, that of the last parents."""
        if self.method.again != "better":
            return [goal.path]
        by_parents = goal.path[-2:]
        while by_parents[0] != self.task.start and len(by_parents) < len(self.task.edges):
            by_parents = (*self.closed[by_parents[0]].path[-2:-1], *by_parents)
        return [goal.path, by_parents]

    def _children(self, parent: Entry) -> list[Entry]:
        """An entry for each neighbour that the method generates."""
        task, method = self.task, self.method
        costs = task.edges[parent.vertex]
        near = list(costs) if len(parent.path) < method.levels else []
        if method.ties == "queue":
            near.sort(key=task.rank.__getitem__)
        if method.again == "no cycle":
            near = [vertex for vertex in near if vertex not in parent.path]
        return [_entry(task, method, (*parent.path, v), parent.g + costs[v]) for v in near]

    def _is_new(self, entry: Entry, closed: Mapping[str, Entry]) -> bool:
        """Whether the closed list lets this entry be taken."""
        again = self.method.again
        earlier = closed.get(entry.vertex)
        if earlier and again == "better":
            return below(self._spent(entry), self._spent(earlier))
        return not earlier or again == "no cycle"

    def _replaces(self, child: Entry, rival: Entry, claimed: Vertices) -> bool:
        """Whether a new way to an open vertex takes the place of the old one."""
        new, old = self._spent(child), self._spent(rival)
        if self.method.ties is None and begins(claimed, child):
            return not below(old, new)
        return below(new, old)

    def _spent(self, entry: Entry) -> float:
        """The number by which two ways to one vertex are compared."""
        return entry.g if self.method.f == "g + h" else entry.f  # An infinite h would hide g.

    def _tie(self, entry: Entry) -> tuple[float, ...]:
        """The key that breaks a tie. The smallest goes first, and then the oldest."""
        method = self.method
        if method.ties in ("order", "queue"):
            return ()
        by_h = method.ties == "h" and method.f == "g + h" and not method.stack
        return self.task.h[entry.vertex] if by_h else 0, self.task.rank[entry.vertex]


def begins(path: Vertices, entry: Entry) -> bool:
    """Whether the path begins with this entry's way."""
    return path[: len(entry.path)] == entry.path


def _entry(task: GraphTask, method: Method, path: Vertices, g: float) -> Entry:
    """The entry for a way, with the f that this method gives it."""
    h = task.h[path[-1]]
    match method.f:
        case "g":
            f = g
        case "h":
            f = h
        case "g + h":
            f = g + method.weight * h
        case "last step + h":
            last = task.edges[path[-2]][path[-1]] if len(path) > 1 else 0
            f = last + (method.weight and method.weight * h)
        case "g + every h":
            f = g + sum(task.h[vertex] for vertex in path)
        case _:
            f = len(path) - 1
    return Entry(path, g, f, -len(path) if method.stack else f)
