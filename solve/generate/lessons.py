"""What an exercise must show, as tests on the product's own searches of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from ...formats.exercise import START, Settings
from ...graph.algorithms import PlainSearch, search
from ...graph.options import SearchOptions
from ...graph.problems.network import GraphProblem
from ...graph.steps import steps
from ...puzzles.errors import InputError, require_choice

# An exercise's file lists each vertex's edges by name, so its breadth-first is a plain queue.
KEY_RULES = SearchOptions(**Settings().rules)
SEARCHES = ("dfs", "breadth", "ucs", "bfs", "astar")
NO_REOPENING = replace(KEY_RULES, reopen=False)
EARLY_GOAL = replace(KEY_RULES, goal_test="generated")


class Trial:
    """A graph with its h, its true distances, and its searches, each made when first needed."""

    def __init__(
        self, problem: GraphProblem, h: Mapping[str, int], distance: Mapping[str, int]
    ) -> None:
        self.problem, self.h, self.distance = problem, h, distance
        self.optimum = distance[START]
        self._search = cache(lambda name, rules: search(problem, name, h.__getitem__, rules))

    def run(self, algorithm: str, rules: SearchOptions = KEY_RULES) -> PlainSearch:
        """Run a search, or give its earlier result."""
        return self._search(algorithm, rules)

    def order(self, algorithm: str, rules: SearchOptions = KEY_RULES) -> tuple[str, ...]:
        """The vertices that a search takes, the goal last."""
        return tuple(node.state for node in self.run(algorithm, rules).tree.searched)

    def path(self, algorithm: str, rules: SearchOptions = KEY_RULES) -> list[str]:
        """The path that a search finds."""
        return self.run(algorithm, rules).path or []

    def cost(self, algorithm: str, rules: SearchOptions = KEY_RULES) -> float:
        """What that path costs."""
        return self.run(algorithm, rules).tree.searched[-1].g

    def too_high(self) -> list[str]:
        """The vertices at which h overestimates."""
        return [vertex for vertex, h in self.h.items() if h > self.distance[vertex]]

    def meets_no_tie(self, algorithm: str, rules: SearchOptions = KEY_RULES) -> bool:
        """Whether one entry is best at each step, and no two ways to a vertex cost the same."""
        run = self.run(algorithm, rules)
        ways = [
            (near, node.g + cost)
            for node in run.tree.searched[:-1]
            for _, near, cost in self.problem.successors(node.state)
        ]
        if any(ways.count((node.state, node.g)) > 1 for node in run.tree.opened):
            return False
        return all(step.choice.tied == 1 for step in steps(run, rules, 0))

    def keeps_first_ways(self) -> bool:
        """Whether no vertex that best-first takes is reached more cheaply while it waits.

        Textbooks differ on whether such a way replaces the first.
        """
        return not any(
            near == later.state and node.g + cost < later.g
            for node, later in combinations(self.run("bfs").tree.searched, 2)
            for _, near, cost in self.problem.successors(node.state)
        )


def steep_edges(problem: GraphProblem, h: Mapping[str, int]) -> list[tuple[str, str, Any]]:
    """The edges along which h drops by more than their cost, which makes it inconsistent."""
    return [(v, w, cost) for v in h for _, w, cost in problem.successors(v) if h[v] > cost + h[w]]


# A lesson is a function that says how a graph shows it, or gives None if the graph does not.


def _differ(trial: Trial) -> str | None:
    """Best-first misses the optimum, and no two searches take the same order."""
    cost = trial.cost("bfs")
    if cost <= trial.optimum or len(set(map(trial.order, SEARCHES))) < len(SEARCHES):
        return None
    return (
        "The five searches take five different orders. Best-first looks only at h, and so its path "
        f"costs {cost} where the cheapest costs {trial.optimum}."
    )


def _reopening(trial: Trial) -> str | None:
    """A* finds the optimum only if it reopens."""
    cost = trial.cost("astar", NO_REOPENING)
    is_needed = cost > trial.optimum == trial.cost("astar")
    if not is_needed or trial.too_high() or not trial.meets_no_tie("astar", NO_REOPENING):
        return None
    order, best = trial.order("astar"), set(pairwise(trial.path("astar")))
    tail, head, step = max(steep_edges(trial.problem, trial.h), key=lambda edge: edge[:2] in best)
    twice = next(vertex for at, vertex in enumerate(order) if vertex in order[:at])
    return (
        f"h never overestimates, but it is not consistent: from {tail} to {head} it drops by "
        f"{trial.h[tail] - trial.h[head]}, on an edge of cost {step}. So A* must reopen {twice}. "
        f"Without reopening, its path costs {cost} where the cheapest costs {trial.optimum}."
    )


def _overestimate(trial: Trial) -> str | None:
    """One h is too high, and A* misses the optimum."""
    if len(trial.too_high()) != 1 or trial.cost("astar") <= trial.optimum:
        return None
    (vertex,) = trial.too_high()
    return (
        f"h overestimates at {vertex}: it is {trial.h[vertex]}, but the rest of the way costs "
        f"{trial.distance[vertex]}. So A* leaves {vertex} waiting, and its path costs "
        f"{trial.cost('astar')} where the cheapest costs {trial.optimum}."
    )


def _early_goal(trial: Trial) -> str | None:
    """An early goal test makes A*'s path dearer."""
    early, late = trial.cost("astar", EARLY_GOAL), trial.cost("astar")
    if early <= late:
        return None
    return (
        f"A* first generates the goal by a path of cost {early}, and later by one of cost {late}. "
        "So it must test for the goal when it takes a vertex, and not when it generates one."
    )


LESSONS = {
    "differ": _differ,
    "reopening": _reopening,
    "overestimate": _overestimate,
    "early-goal": _early_goal,
}


def chosen_lessons(shows: Collection[str]) -> tuple[str, ...]:
    """Put the lessons in the order of the table, and refuse those that no graph can show."""
    for name in shows or [""]:
        require_choice("shows", name, LESSONS)
    if "reopening" in shows and "overestimate" in shows:
        raise InputError(
            "shows: no graph has both reopening and overestimate, as the first needs an admissible "
            "h and the second an h that is too high"
        )
    return tuple(name for name in LESSONS if name in shows)


def raises_h(shows: Sequence[str]) -> bool:
    """Whether these lessons need an h that is inconsistent at one vertex."""
    return "reopening" in shows or "overestimate" in shows


def numbers_fit(trial: Trial, shows: Sequence[str]) -> bool:
    """Whether the costs and h show the lessons, and leave each search just one right answer."""
    raised = 1 if raises_h(shows) else 0
    return (
        all(LESSONS[name](trial) for name in reversed(shows))  # The rarest first, to fail fast.
        and len({tail for tail, _, _ in steep_edges(trial.problem, trial.h)}) <= raised
        and all(trial.meets_no_tie(algorithm) for algorithm in ("astar", "bfs", "ucs"))
        and trial.keeps_first_ways()
        and _tells_mistakes_apart(trial)
    )


def _tells_mistakes_apart(trial: Trial) -> bool:
    """Whether a marker can tell an early goal test in A* from ignoring g, and from ignoring h."""
    early = trial.order("astar", EARLY_GOAL)
    return early == trial.order("astar") or early not in (trial.order("bfs"), trial.order("ucs"))


def names_fit(trial: Trial) -> bool:
    """Whether DFS and breadth-first give one answer in all textbooks' alphabetical versions."""
    if trial.order("breadth") != trial.order("breadth", SearchOptions()):
        return False  # A queue, against each level in order of name.
    opened = [node.state for node in trial.run("dfs").tree.opened]
    never_waits_twice = all(opened.count(vertex) == 1 for vertex in trial.order("dfs"))
    return never_waits_twice and trial.order("dfs") == trial.order("dfs", SearchOptions())
