"""Whether some choice of ties makes a method take an order, or find a path."""

import math
from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from ...graph.costs import below
from .open_list import Entry, GraphTask, Lists, Method, Vertices, begins


class Followed(NamedTuple):
    """How far an order is right, and the lists there. ``goal`` is an entry that ends the search."""

    steps: int
    lists: Lists
    is_right: bool
    goal: Entry | None = None


class Worked(NamedTuple):
    """A wrong answer, for feedback to draw. An order comes with how far it was ``followed``."""

    task: GraphTask
    vertices: Vertices
    followed: Followed | None


def follow(task: GraphTask, method: Method, order: Vertices, claimed: Vertices = ()) -> Followed:
    """Take the vertices one by one, for as long as each may come next.

    Where two ways to a vertex cost the same, the ``claimed`` path is preferred.
    """
    lists = Lists.at_first(task, method)
    for steps, vertex in enumerate(order):
        entry = lists.choice_of(vertex)
        if entry is None:
            return Followed(steps, lists, False)
        if vertex in task.goals:
            return Followed(steps + 1, lists, steps + 1 == len(order), entry)
        lists = lists.after(entry, claimed)
    # The goal may be left off the end.
    goals = [entry for entry in lists.choices() if entry.vertex in task.goals]
    goal = min(goals, key=lambda entry: entry.path != claimed, default=None)
    return Followed(len(order), lists, bool(goals) or not lists.open, goal)


def gives(task: GraphTask, method: Method, order: Vertices, path: Vertices) -> bool:
    """Whether one run has both this order and this path. An empty path says that there is none."""
    _, lists, is_right, goal = follow(task, method, order, path)
    return is_right and path in (lists.paths_to(goal) if goal else [()])


def finds(task: GraphTask, method: Method, path: Vertices, most_steps: int) -> bool | None:
    """Try the ties, the likeliest first, for a run that ends with this path along the edges.

    An empty path says that there is none. None means that ``most_steps`` were too few to tell.
    """
    if _is_ruled_out(task, method, path):
        return False
    on_path = set(path)
    seen: set[Hashable] = set()
    may_return = method.has_passes or (method.again == "better" and not method.stack)
    first = Lists.at_first(task, method)
    untried = [(first, entry) for entry in first.choices()]
    for _ in range(most_steps):
        if not untried:
            return not first.open and not path
        lists, entry = untried.pop()
        if entry.vertex in task.goals:
            if path in lists.paths_to(entry):
                return True
            continue
        lists = lists.after(entry, path)
        if not lists.open and not path:
            return True
        is_possible = may_return or not path or any(begins(path, entry) for entry in lists.open)
        if is_possible and (outline := _outline(lists, on_path)) not in seen:
            seen.add(outline)
            choices = sorted(
                lists.choices(), key=lambda e: (begins(path, e), e.vertex not in on_path)
            )
            untried += [(lists, choice) for choice in choices]
    return None


def _is_ruled_out(task: GraphTask, method: Method, path: Vertices) -> bool:
    """Whether the path breaks the search's guarantee, so that no tie needs to be tried."""
    if not path:
        return task.optimum < math.inf and method.levels == math.inf
    if len(path) > method.levels:
        return True
    if method.stack and method.again == "never":
        return False
    if method.f == "moves":
        return len(path) - 1 > task.fewest_moves
    is_guided = method.f == "g + h" and method.weight == 1 and task.is_admissible
    is_careful = method.again != "never" and not method.early
    is_optimal = (method.f == "g" or is_guided) and is_careful
    cost = sum(task.edges[tail][head] for tail, head in pairwise(path))
    return is_optimal and below(task.optimum, cost)


def _outline(lists: Lists, on_path: set[str]) -> Hashable:
    """A key for all that the rest of a run depends on. Many orders of a tie share one."""

    def kept(entry: Entry) -> Hashable:
        """An entry's way matters only on the path, or where a search looks back along it."""
        way_matters = entry.vertex in on_path or lists.method.again == "no cycle"
        depth = len(entry.path) if lists.method.stack else None
        return entry.vertex, entry.f, depth, entry.path if way_matters else None

    waiting = map(kept, lists.open)
    closed = frozenset(map(kept, lists.closed.values()))
    opened = tuple(waiting) if lists.method.ties else frozenset(waiting)
    return opened, closed, lists.bound, frozenset(lists.cut_off.items())
