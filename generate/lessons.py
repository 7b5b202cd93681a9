"""What an exercise must show, as tests on the product's own searches of it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from ..graph.algorithms import PlainSearch
from ..graph.options import Rules
from ..graph.problem import Problem
from ..graph.steps import steps
from ..puzzles.errors import InputError, require_choice

# An exercise's file lists each vertex's edges by name, so its breadth-first is a plain queue.
KEY_RULES = Rules(tie_break="order", revisit=False)
SEARCHES = ("dfs", "breadth", "ucs", "bfs", "astar")
NO_REOPENING, EARLY_GOAL = (
    replace(KEY_RULES, reopen=False),
    replace(KEY_RULES, goal_test="generated"),
)


class Trial:
    """A graph with its h, its true distances, and its searches, each made when first needed."""

    def __init__(
        self,
        problem: Problem[Any],
        h: Mapping[str, float],
        distance: Mapping[str, float],
        search: Callable[[str, Rules], PlainSearch],
    ) -> None:
        self.problem, self.h, self.distance = problem, h, distance
        self.optimum = distance[problem.start]
        self._search = search
        self._made: dict[tuple[str, Rules], PlainSearch] = {}

    def run(self, algorithm: str, rules: Rules = KEY_RULES) -> PlainSearch:
        """The search itself."""
        if (algorithm, rules) not in self._made:
            self._made[algorithm, rules] = self._search(algorithm, rules)
        return self._made[algorithm, rules]

    def order(self, algorithm: str, rules: Rules = KEY_RULES) -> tuple[str, ...]:
        """The vertices that it takes, the goal last."""
        return tuple(node.state for node in self.run(algorithm, rules).tree.searched)

    def cost(self, algorithm: str, rules: Rules = KEY_RULES) -> float:
        """What its path costs."""
        return self.run(algorithm, rules).tree.searched[-1].g

    def too_high(self) -> list[str]:
        """The vertices at which h overestimates."""
        return [vertex for vertex, h in self.h.items() if h > self.distance[vertex]]

    def inconsistent(self) -> list[tuple[str, str, float]]:
        """The edges along which h drops by more than their cost."""
        edges = ((v, w, cost) for v in self.h for _, w, cost in self.problem.successors(v))
        return [(v, w, cost) for v, w, cost in edges if self.h[v] > cost + self.h[w]]

    def meets_no_tie(self, algorithm: str, rules: Rules = KEY_RULES) -> bool:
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

    def keeps_first_ways(self, algorithm: str) -> bool:
        """Whether no vertex that it takes is reached more cheaply while it waits.

        Textbooks differ on whether such a way replaces the first.
        """
        waiting = {node.state: node for node in self.run(algorithm).tree.searched}
        for node in self.run(algorithm).tree.searched:
            del waiting[node.state]
            for _, near, cost in self.problem.successors(node.state):
                if near in waiting and node.g + cost < waiting[near].g:
                    return False
        return True


class Lesson(NamedTuple):
    """``holds`` says whether a graph shows it, and ``words`` say how."""

    holds: Callable[[Trial], bool]
    words: Callable[[Trial], str]
    rules: Rules | None = None  # Those of an A* that goes wrong, for the key to set beside it.


def _differ(trial: Trial) -> bool:
    """Best-first misses the optimum, and no two searches take the same order."""
    is_dearer = trial.cost("bfs") > trial.optimum
    return is_dearer and len(set(map(trial.order, SEARCHES))) == len(SEARCHES)


def _differ_words(trial: Trial) -> str:
    """The lesson of ``differ``."""
    return (
        "The five searches take five different orders. Best-first looks only at h, and so its path "
        f"costs {trial.cost('bfs')} where the cheapest costs {trial.optimum}."
    )


def _reopening(trial: Trial) -> bool:
    """A* finds the optimum only if it reopens."""
    is_dearer = trial.cost("astar", NO_REOPENING) > trial.optimum == trial.cost("astar")
    return is_dearer and not trial.too_high() and trial.meets_no_tie("astar", NO_REOPENING)


def _reopening_words(trial: Trial) -> str:
    """The lesson of ``reopening``."""
    order, best = trial.order("astar"), set(pairwise(trial.run("astar").path or ()))
    tail, head, cost = max(trial.inconsistent(), key=lambda edge: edge[:2] in best)
    twice = next(vertex for at, vertex in enumerate(order) if vertex in order[:at])
    return (
        f"h never overestimates, but it is not consistent: from {tail} to {head} it drops by "
        f"{trial.h[tail] - trial.h[head]}, on an edge of cost {cost}. So A* must reopen {twice}. "
        f"Without reopening, its path costs {trial.cost('astar', NO_REOPENING)} where the cheapest "
        f"costs {trial.optimum}."
    )


def _overestimate(trial: Trial) -> bool:
    """One h is too high, and A* misses the optimum."""
    return len(trial.too_high()) == 1 and trial.cost("astar") > trial.optimum


def _overestimate_words(trial: Trial) -> str:
    """The lesson of ``overestimate``."""
    (vertex,) = trial.too_high()
    return (
        f"h overestimates at {vertex}: it is {trial.h[vertex]}, but the rest of the way costs "
        f"{trial.distance[vertex]}. So A* leaves {vertex} waiting, and its path costs "
        f"{trial.cost('astar')} where the cheapest costs {trial.optimum}."
    )


def _early_goal(trial: Trial) -> bool:
    """An early goal test makes A* dearer than it is otherwise."""
    return trial.cost("astar", EARLY_GOAL) > trial.cost("astar")


def _early_goal_words(trial: Trial) -> str:
    """The lesson of ``early-goal``."""
    return (
        f"A* first generates the goal by a path of cost {trial.cost('astar', EARLY_GOAL)}, and "
        f"later by one of cost {trial.cost('astar')}. So it must test for the goal when it takes a "
        "vertex, and not when it generates one."
    )


LESSONS = {
    "differ": Lesson(_differ, _differ_words),
    "reopening": Lesson(_reopening, _reopening_words, NO_REOPENING),
    "overestimate": Lesson(_overestimate, _overestimate_words),
    "early-goal": Lesson(_early_goal, _early_goal_words, EARLY_GOAL),
}


def chosen_lessons(shows: Collection[str]) -> tuple[str, ...]:
    """The lessons in the order of the table, unless no graph can show them all."""
    for name in shows or [""]:
        require_choice("shows", name, LESSONS)
    if "reopening" in shows and "overestimate" in shows:
        raise InputError(
            "shows: no graph has both reopening and overestimate, as the first needs an admissible "
            "h and the second an h that is too high"
        )
    return tuple(name for name in LESSONS if name in shows)


def numbers_fit(trial: Trial, shows: Collection[str]) -> bool:
    """All that depends on the costs and h."""
    may_be_inconsistent = "reopening" in shows or "overestimate" in shows
    return (
        all(LESSONS[name].holds(trial) for name in reversed(LESSONS) if name in shows)
        and len({tail for tail, _, _ in trial.inconsistent()}) <= may_be_inconsistent
        and all(trial.meets_no_tie(algorithm) for algorithm in ("astar", "bfs", "ucs"))
        and trial.keeps_first_ways("bfs")
        and _tells_mistakes_apart(trial)
    )


def _tells_mistakes_apart(trial: Trial) -> bool:
    """Whether a marker can tell an early goal test in A* from ignoring g, and from ignoring h."""
    early = trial.order("astar", EARLY_GOAL)
    return early == trial.order("astar") or early not in (trial.order("bfs"), trial.order("ucs"))


def names_fit(trial: Trial) -> bool:
    """DFS and breadth-first go by name, and do the same in each textbook's way of doing so."""
    if trial.order("breadth") != trial.order("breadth", Rules()):
        return False  # A queue, against each level in order of name.
    opened = [node.state for node in trial.run("dfs").tree.opened]
    never_waits_twice = all(opened.count(vertex) == 1 for vertex in trial.order("dfs"))
    return never_waits_twice and trial.order("dfs") == trial.order("dfs", Rules())
