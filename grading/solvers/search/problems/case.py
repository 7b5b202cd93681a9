"""Any problem as a case for a search of graphs. Its states are made as they are asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any

from .....graph.problem import Estimate
from .....puzzles.errors import InputError, flag
from .....solve.compare.jobs import shipped
from .....solve.compare.searches import Prepared, fitted
from .....solve.proofs.paths import Path, prove_by_dijkstra
from .....solve.run import Setup
from .....solve.usercode.states import part_text
from ...trials import CaseFault, Exhibit
from ...worker import CannotTest
from ..case import Edge, SearchCase, State, Steps, tidy
from ..graphs.case import GraphCase

_NO_GOAL = "goal"  # For a search that must be told of one, where none is known.
_MOST_EDGES = 400  # Of a graph that is worth shrinking.


@dataclass(frozen=True, eq=False)
class ProblemCase(SearchCase):
    """The search knows each state by its text, which means the same in every process.

    A search that takes a whole graph needs a case that ``is_listed``, and may need it ``numbered``.
    """

    setup: Setup
    heuristic: Prepared
    counts_moves: bool = False
    is_listed: bool = False
    numbered: bool = False

    @cached_property
    def _known(self) -> "_Names":
        """The states that have been met so far, which are all of them if the case is listed."""
        return _Names(self.setup, self.is_listed, self.numbered)

    @property
    def start(self) -> State:
        return self._known.start

    @property
    def goals(self) -> list[State]:  # type: ignore[override]
        return self._known.goals

    @property
    def states(self) -> dict[State, Any]:
        """Each name that has been met, with the problem's own state."""
        return self._known.states

    def leaving(self, state: State) -> list[Edge]:
        return self._known.leaving(state)

    @cached_property
    def h(self) -> Estimate:
        """The heuristic, as a function of the problem's own states."""
        return fitted(self.heuristic, self.setup).estimate

    def estimate(self, state: State, other: Any = None) -> float:
        is_goal_first = state in self.goals and self.as_state(other) in self.states
        own = self.states[other if is_goal_first else state]
        try:
            return 0 if own is None else self.h(own)
        except InputError as error:
            raise CannotTest(str(error)) from None

    @cached_property
    def best(self) -> Path | None:
        """A cheapest path, or one of the fewest moves. Raises CannotTest if none is proved."""
        problem, proof, budget = self.setup.instance.problem, self.setup.proof, self.setup.budget
        if proof and proof.cost is not None and (self.counts_moves or not proof.path):
            counted: Any = SimpleNamespace(start=problem.start, is_goal=problem.is_goal)
            counted.successors = lambda state: [(*m[:2], 1) for m in problem.successors(state)]
            searched = counted if self.counts_moves else problem
            proof = prove_by_dijkstra(searched, budget.progress, budget.max_states)
        if proof is None or proof.method == "own":
            raise CannotTest(f"{self.setup.instance.name} is too large to prove its optimum")
        return proof.path

    @property
    def optimum(self) -> float | None:
        return tidy(self.best.cost) if self.best else None

    def optimal_path(self) -> list[State] | None:
        return [*map(self._known.name, self.best.states)] if self.best else None

    def as_state(self, item: Any) -> State | None:
        return _SOME_GRAPH[self.numbered].as_state(item)

    def states_in(self, words: Sequence[str]) -> Steps | None:
        if self.numbered:
            return _SOME_GRAPH[True].states_in(words)
        are_names = self._known.are_words and all(word in self.states for word in words)
        return tuple(words) if are_names else None

    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The problem's name, and both paths."""
        instance = self.setup.instance
        drawing = [instance.summary, "", *self.routes(fault)]
        return Exhibit({"problem": instance.name}, self.optimum, drawing, {}, [])

    def as_graph(self) -> GraphCase | None:
        """The whole of a small problem, with a word for each state. None for a larger one."""
        case, edges = replace(self), []
        for edge in case._known.all_edges():
            edges.append(edge)
            if len(edges) > _MOST_EDGES:
                return None
        words = {name: re.sub(r"\W+", "_", name).strip("_") for name in case.states}
        if len({*words.values()} - {""}) < len(words):
            return None
        h = {name: case.estimate(name) for name in case.states}
        return GraphCase((), (), case.start, tuple(case.goals)).redrawn(edges, h).renamed(words)

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        """The user's own classes must travel with the case."""
        _, fields = super().__reduce__()
        job: Any = shipped(partial(ProblemCase, *fields), "keep such objects out of the problem")
        if job.func is InputError:
            raise CannotTest(f"{self.setup.instance.name}: {job()}")
        return job, ()


_SOME_GRAPH = {False: GraphCase(), True: GraphCase(start=0, goals=(0,))}


class _Names:
    """The name of each state that has been met, and of each goal among them."""

    def __init__(self, setup: Setup, is_listed: bool, numbered: bool) -> None:
        self._problem, self._most = setup.instance.problem, setup.budget.max_states
        self._names: dict[Any, State] = {}
        self.states: dict[State, Any] = {}
        self.goals: list[State] = []
        self.are_words = True
        self.start = self.name(self._problem.start)
        nearest = setup.proof.path.states[-1:] if setup.proof and setup.proof.path else ()
        for goal in (*nearest, *setup.instance.goals):
            self.name(goal)
        for _ in self.all_edges() if is_listed else ():
            if len(self.states) > self._most:
                raise CannotTest(
                    f"it takes a whole graph, and this has more states than {flag('max-states')}"
                )
        if not self.goals:
            self.goals, self.states[_NO_GOAL] = [_NO_GOAL], None
        if numbered:
            self._number()

    def name(self, state: Any) -> State:
        """The text of a state, which must tell it from every other."""
        if state not in self._names:
            name = state if isinstance(state, str) else part_text(state)
            if name in self.states or " at 0x" in name:
                raise CannotTest(f"states need a __repr__ that tells them apart, and one is {name}")
            self._names[state], self.states[name] = name, state
            self.are_words &= name.isalnum()
            if self._problem.is_goal(state):
                self.goals.append(name)
        return self._names[state]

    def leaving(self, name: State) -> list[Edge]:
        """The moves from the state of this name, if it has been met."""
        state = self.states.get(name)
        try:
            moves = () if state is None else self._problem.successors(state)
            return [Edge(name, self.name(result), cost) for _, result, cost in moves]
        except InputError as error:  # A fault of the problem is none of the search.
            raise CannotTest(str(error)) from None

    def all_edges(self) -> Iterator[Edge]:
        """Meet every state that can be reached, and give each move."""
        waiting = dict.fromkeys(self.states)
        for name in (queue := [*waiting]):
            for edge in self.leaving(name):
                yield edge
                if edge.target not in waiting:
                    waiting[edge.target] = None
                    queue.append(edge.target)

    def _number(self) -> None:
        """Give the listed states numbers for names, in the order of their texts."""
        numbers = {name: number for number, name in enumerate(sorted(self.states))}
        self.start, self.goals = numbers[self.start], [numbers[goal] for goal in self.goals]
        self.states = {number: self.states[name] for name, number in numbers.items()}
        self._names = {state: number for number, state in self.states.items()}
