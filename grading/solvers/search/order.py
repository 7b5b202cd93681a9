"""Hold the order in which a search expands states against every right run of its algorithm.

The judge is that of orders worked by hand. It is shown only the first expansion of each state,
which is the same whatever a search does about stale entries, and with or without a closed list.
A search may stop at any step, since its answer shows whether it stopped too soon.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from ....graph.costs import below
from ...by_hand.judge import wrong_step
from ...by_hand.methods import Mistake, mistakes, right_methods
from ...by_hand.open_list import GraphTask, Method, Vertices
from ...by_hand.replay import Followed, follow
from ..trials import CaseFault, Diagnosis
from .case import SearchCase, State, Steps

WRONG_ORDER = "wrong-order"
INFORMED = ("greedy", "astar", "idastar")
_MOST_STEPS = 300  # Each copies the lists, and a user's own case may be large.
_MOST_MISFITS = 0.12  # The share of orders that a cause may miss, as reopening can hide it.

Orders = Sequence[tuple[SearchCase, Steps]]

_RULES = {
    "breadth": "Breadth-first search needs a queue: take the oldest, with popleft() or pop(0).",
    "dfs": "Depth-first search needs a stack: take the newest, with pop().",
    "greedy": "Greedy search takes the open state with the least h, and ends at the goal.",
    "ucs": "Uniform-cost search takes the open state with the least g.",
    "astar": "A* takes the open state with the least g + h, and ends on taking the goal.",
    "idastar": "IDA* raises its bound to the least g + h that was cut off, so it reaches new "
    "states in the order of A*.",
}
_BY_HAND_NAMES = {"greedy": "bfs", "idastar": "astar"}


class OrderJudge:
    """Judges the expansions of a search that should be one of the algorithms of ``--algorithm``."""

    def __init__(self, algorithm: str) -> None:
        self._algorithm = algorithm
        self._name = _BY_HAND_NAMES.get(algorithm, algorithm)
        self._rights = _right_methods(self._name)

    def faults(self, case: SearchCase, steps: Steps) -> tuple[CaseFault, ...]:
        """The first wrong step, if there is one, with the open list there."""
        # A search without h may go on to find the way to every state. To pass over a goal that
        # is the start is a wrong answer, and no second mistake.
        goals = case.goals
        may_go_on = self._algorithm not in INFORMED or len(goals) > 1 or case.start in goals
        if _fits(case, steps, self._rights, may_go_on):
            return ()
        task, order = _as_task(case, steps)
        tries = (follow(task, method, order) for method in self._rights)
        furthest = max(tries, key=lambda followed: followed.steps)
        return (CaseFault(WRONG_ORDER, wrong_step(furthest, order), steps=steps),)

    def can_judge(self, tree: SearchCase, counts: Mapping[State, int]) -> bool:
        """Whether a search's reads of a tree, on which all informed searches agree, show its order.

        One that reads every state, or the start again, may have made a copy or a first pass.
        Only IDA* must start again, and only recursion may come back to the start more often.
        """
        passes = counts.get(tree.start, 0)
        has_passes = passes > 2 and self._algorithm != "dfs"
        is_way_seen = {*(tree.optimal_path() or ())[:-1]} <= {*tree.from_the_start(counts)}
        if not is_way_seen or has_passes != (self._algorithm == "idastar"):
            return False
        left_open = tree.generated_by(counts).difference(counts, tree.goals)
        is_one_search = passes == 1 and any(map(tree.leaving, left_open))
        return is_one_search or _fits(tree, self.judged_steps(tree, counts), self._rights)

    def diagnose(self, wrong: Orders, right: Orders) -> Diagnosis:
        """The known mistake that best gives its orders, the right ones too. Many would give one."""

        def misfits(mistake: Mistake, orders: Orders = wrong) -> int:
            """How many of the orders a search with this mistake could not take."""
            return sum(not _fits(case, steps, mistake.methods) for case, steps in orders)

        best, rule = min(self._mistakes(), key=misfits), _RULES[self._algorithm]
        if misfits(best) + misfits(best, right) > _MOST_MISFITS * len(wrong):
            return Diagnosis(None, rule)
        return Diagnosis(best.cause, f"Its order fits a search that {best.words}. {rule}")

    def judged_steps(self, case: SearchCase, expanded: Iterable[State]) -> Steps:
        """The steps up to the first inconsistent edge, if the search goes by g + h.

        From there on right searches differ: they may reopen states, or keep f from falling.
        """
        steps = []
        for state in islice(case.from_the_start(expanded), _MOST_STEPS):
            steps.append(state)
            if self._name == "astar" and any(
                below(cost + case.estimate(target), case.estimate(state))
                for _, target, cost in case.leaving(state)
            ):
                break
        return tuple(steps)

    def _mistakes(self) -> Iterator[Mistake]:
        """Those that are made by hand, and those that only a program makes."""
        right = self._rights[0]
        yield Mistake("past-goal", "goes on after it has taken the goal", self._rights)
        by_hand = mistakes(self._name, self._rights)
        yield from (one for one in by_hand if not one.methods[0].early)
        cause = "queue-for-stack" if self._name == "dfs" else "ignores-costs"
        yield Mistake(cause, "takes the oldest open state", _right_methods("breadth"))
        yield Mistake("stack-for-queue", "takes the newest open state", _right_methods("dfs"))
        if self._name == "astar":
            lighter = [replace(right, weight=share / 20) for share in range(1, 20)]
            yield Mistake("underweights-h", "counts only a part of h", lighter)
            weights = (1.001, 1.01, 1.1, 1.2, 1.5, 2, 3, 5, 10)
            heavier = [replace(right, weight=weight, again="never") for weight in weights]
            yield Mistake("overweights-h", "counts h more than once", heavier)


def _right_methods(name: str) -> list[Method]:
    """The right ways to run a search. A stack may pass over a child that is already on it."""
    method = right_methods(name, {"goal_test": "taken"})[0]
    return [method, replace(method, waiting="ignore")] if method.stack else [method]


def _fits(case: SearchCase, steps: Steps, methods: list[Method], may_go_on: bool = True) -> bool:
    """Whether one of the methods can take these steps. Those after the goal may not matter."""
    if may_go_on:
        steps = tuple(takewhile(lambda state: state not in case.goals, steps))
    task, order = _as_task(case, steps)

    def is_right(followed: Followed) -> bool:
        """Whether it got through the steps, or else as far as it had to."""
        at_goal = any(entry.vertex in task.goals for entry in followed.lists.choices())
        return followed.steps == len(order) or (may_go_on and at_goal)

    return any(is_right(follow(task, method, order)) for method in methods)


def _as_task(case: SearchCase, steps: Sequence[State]) -> tuple[GraphTask, Vertices]:
    """The part of the case that these steps meet, and the steps, in the judge's terms.

    A goal may be taken unseen, and so may a dead end, which has no moves to read.
    """
    edges: dict[str, dict[str, float]] = {str(state): {} for state in steps}
    met = {case.start}
    for state in steps:
        costs = edges[str(state)]
        for _, target, cost in case.leaving(state):
            if str(target) in edges or target in case.goals or case.leaving(target):
                costs[str(target)] = min(cost, costs.get(str(target), math.inf))
                met.add(target)
    h = {str(state): case.estimate(state) for state in met}
    goals = frozenset(map(str, case.goals))
    task = GraphTask(str(case.start), goals, edges, h, {}, math.inf, math.inf, True)
    return task, tuple(str(state) for state in steps if state not in case.goals)
