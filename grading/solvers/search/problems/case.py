"""Any problem as a case for a search of graphs. Its states are made as they are asked for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from types import SimpleNamespace
from typing import Any

from .....graph.problem import Estimate
from .....puzzles.errors import InputError, flag
from .....puzzles.words import tidy
from .....solve.compare.jobs import shipped
from .....solve.compare.searches import Prepared, fitted
from .....solve.proofs.paths import Path, prove_by_dijkstra
from .....solve.run import Setup
from .....solve.usercode.states import part_text
from ...trials import CaseFault, Exhibit
from ...worker import CannotTest
from ..case import Edge, SearchCase, State, Steps
from ..graphs.case import GraphCase

_NO_GOAL = "goal"  # For a search that must be told of one, where none is known.
_MOST_EDGES = 400  # Of a graph that is worth shrinking.


@dataclass(eq=False)
class ProblemCase(SearchCase):
    """The search knows each state by its text, which means the same in every process.

    A search that takes a whole graph needs a case that ``is_listed``, and may need it ``numbered``.
    """

    setup: Setup
    heuristic: Prepared
    counts_moves: bool = False
    is_listed: bool = False
    numbered: bool = False

    def __post_init__(self) -> None:
        """Meet the start and the known goals, or in a listed case every state."""
        setup, self._problem = self.setup, self.setup.instance.problem
        self.goals: list[State] = []  # type: ignore[assignment]
        self._names: dict[Any, State] = {}
        self._met: list[State] = []
        self._are_words = True
        self.start = self._name(self._problem.start)
        nearest = setup.proof.path.states[-1:] if setup.proof and setup.proof.path else ()
        for goal in (*nearest, *setup.instance.goals):
            self._name(goal)
        for _ in self._all_edges() if self.is_listed else ():
            if len(self.states) > setup.budget.max_states:
                raise CannotTest(
                    f"it takes a whole graph, and this has more states than {flag('max-states')}"
                )
        if not self.goals:
            self.goals, self.states[_NO_GOAL] = [_NO_GOAL], None
        if self.numbered:
            self._number()

    @cached_property
    def states(self) -> dict[State, Any]:
        """Each name that has been met, with the problem's own state."""
        return {}

    def _name(self, state: Any) -> State:
        """The text of a state, which must tell it from every other."""
        if state not in self._names:
            name = state if isinstance(state, str) else part_text(state)
            if name in self.states or " at 0x" in name:
                raise CannotTest(f"states need a __repr__ that tells them apart, and one is {name}")
            self._names[state], self.states[name] = name, state
            self._met.append(name)
            self._are_words &= name.isalnum()
            if self._problem.is_goal(state):
                self.goals.append(name)
        return self._names[state]

    def _number(self) -> None:
        """Give the listed states numbers for names, in the order of their texts."""
        numbers = {name: number for number, name in enumerate(sorted(self.states))}
        self.start, self.goals = numbers[self.start], [numbers[goal] for goal in self.goals]
        self.states = {number: self.states[name] for name, number in numbers.items()}
        self._names = {state: number for number, state in self.states.items()}

    def leaving(self, state: State) -> list[Edge]:
        own = self.states.get(state)
        try:
            moves = () if own is None else self._problem.successors(own)
            return [Edge(state, self._name(result), cost) for _, result, cost in moves]
        except InputError as error:  # A fault of the problem is none of the search.
            raise CannotTest(str(error)) from None

    def _all_edges(self) -> Iterator[Edge]:
        """Meet every state that can be reached, and give each move."""
        for name in self._met:  # The list grows meanwhile.
            yield from self.leaving(name)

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
        problem, proof, budget = self._problem, self.setup.proof, self.setup.budget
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
        return [*map(self._name, self.best.states)] if self.best else None

    def states_in(self, words: Sequence[str]) -> Steps | None:
        return super().states_in(words) if self._are_words or self.numbered else None

    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The problem's name, and both paths."""
        instance = self.setup.instance
        drawing = [instance.summary, "", *self.routes(fault)]
        return Exhibit({"problem": instance.name}, self.optimum, drawing, {}, [])

    def as_graph(self) -> GraphCase | None:
        """The whole of a small problem, with a word for each state. None for a larger one."""
        edges = [*islice(self._all_edges(), _MOST_EDGES + 1)]
        words = {name: re.sub(r"\W+", "_", name).strip("_") for name in self.states}
        if len(edges) > _MOST_EDGES or len({*words.values()} - {""}) < len(words):
            return None
        h = {name: self.estimate(name) for name in self.states}
        return GraphCase((), (), self.start, tuple(self.goals)).redrawn(edges, h).renamed(words)

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        """The user's own classes must travel with the case."""
        _, fields = super().__reduce__()
        job: Any = shipped(partial(ProblemCase, *fields), "keep such objects out of the problem")
        if job.func is InputError:
            raise CannotTest(f"{self.setup.instance.name}: {job()}")
        return job, ()
