"""What a graph and a grid have in common, as one case for a search."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import pairwise, takewhile
from numbers import Integral
from textwrap import shorten
from typing import Any, NamedTuple

from ....graph.costs import short_text
from ....puzzles.words import counted, tidy
from ..trials import CaseFault, Exhibit
from ..worker import CannotTest

State = Any  # A vertex's name or number, or a cell as (row, column).
Steps = tuple[State, ...]
_LONGEST_ROUTE = 200  # In characters.


class Edge(NamedTuple):
    source: State
    target: State
    cost: float


class SearchCase(ABC):
    """A start, goals and moves, with the exact answer. Each kind is a dataclass."""

    start: State
    goals: tuple[State, ...]
    counts_moves: bool  # Whether a path is measured by its moves, and not by its cost.

    @property
    @abstractmethod
    def states(self) -> Collection[State]:
        """The vertices, or the free cells."""

    def holds(self, state: State) -> bool:
        """Whether this is one of its states."""
        return state in self.states

    @abstractmethod
    def leaving(self, state: State) -> Sequence[Edge]:
        """The moves from a state, in the order in which a search is given them."""

    @abstractmethod
    def estimate(self, state: State, other: Any = None) -> float:
        """An admissible h of a state. The goal may come after it, or before."""

    @property
    @abstractmethod
    def optimum(self) -> float | None:
        """The length of a best path, or None if there is no path."""

    @abstractmethod
    def optimal_path(self) -> Sequence[State] | None:
        """The states of a best path, or None if there is no path."""

    def as_state(self, item: Any) -> State | None:
        """The item, if it has the form of a state: in a graph, a name or a number as the start."""
        if isinstance(self.start, str):
            return str(item) if isinstance(item, str) else None
        return int(item) if isinstance(item, Integral) and not isinstance(item, bool) else None

    def states_in(self, words: Sequence[str]) -> Steps | None:
        """The states that these words or numbers spell, if all of them do."""
        if isinstance(self.start, str):
            return tuple(words) if all(map(self.holds, words)) else None
        return tuple(map(int, words)) if all(w.lstrip("-").isdecimal() for w in words) else None

    @abstractmethod
    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The case as the report shows and saves it, with the search's path if it gave one."""

    def program_input(self, wall: int) -> Iterator[Sequence[object]]:
        """The numbers on each line that a program reads."""
        raise CannotTest("a program gets only grids and small graphs")

    def written(self, state: State) -> Any:
        """The state in the form in which a search is handed it."""
        return state

    def drawn_paths(self, output: str) -> dict[str, Steps]:
        """Each way to read a search's output as drawings of its states. A graph has none."""
        return {}

    def walk(self, directions: Sequence[Any]) -> Steps | None:
        """The state after each of these moves, if all are directions. A graph has none."""
        return None

    def move_costs(self, source: State, target: State) -> list[float]:
        """The cost of each move between the two. A graph may have several."""
        return [edge.cost for edge in self.leaving(source) if edge.target == target]

    def length(self, path: Sequence[State]) -> float:
        """The number of a legal path's moves if those count, or else the least that they cost."""
        if self.counts_moves:
            return len(path) - 1
        return tidy(sum(min(self.move_costs(*step)) for step in pairwise(path)))

    def in_words(self, length: float) -> str:
        """A length, as in "a path of ..."."""
        return counted(int(length), "move") if self.counts_moves else f"cost {short_text(length)}"

    def from_the_start(self, expanded: Iterable[State]) -> Iterator[State]:
        """The states for as long as each was generated before, as a search's expansions are."""
        generated = {self.start}
        for state in takewhile(generated.__contains__, expanded):
            yield state
            generated.update(edge.target for edge in self.leaving(state))

    def generated_by(self, expanded: Iterable[State]) -> set[State]:
        """The start, and each state that these expansions lead to from there."""
        steps = self.from_the_start(expanded)
        return {self.start, *(edge.target for state in steps for edge in self.leaving(state))}

    def wrong_step(self, path: Sequence[State]) -> tuple[State, State] | None:
        """The first two states in a row that no move joins."""
        return next((step for step in pairwise(path) if not self.move_costs(*step)), None)

    def why_no_move(self, source: State, target: State) -> str:
        """The end of a sentence about a step that is no move."""
        return "there is no such move"

    def path_fault(self, path: Sequence[State]) -> str | None:
        """Why this is no path from the start to a goal, or None if it is one."""
        if self.optimum is None and not self.wrong_step(path):
            return f"expected the answer that there is no path, found one that ends at {path[-1]}"
        if path[0] != self.start:
            found = f"{path[0]} first"
            if path[-1] == self.start:
                found += ", and the start last"
            return f"expected a path that begins with the start, {self.start}, found {found}"
        if step := self.wrong_step(path):
            return f"its path goes from {step[0]} to {step[1]}, and {self.why_no_move(*step)}"
        if path[-1] not in self.goals:
            goals = " or ".join(map(str, self.goals))
            return f"expected a path that ends with the goal, {goals}, found {path[-1]} last"
        return None

    def routes(self, fault: CaseFault) -> Iterator[str]:
        """The search's path, if it gave one, and a best one. Or else its wrong order."""
        if fault.code == "wrong-order":
            yield f"expanded: {_listed(fault.steps or ())}"
            return
        if fault.steps is not None:
            spent = fault.found if fault.code == "not-optimal" else None
            yield f"yours:    {self._route(fault.steps, spent)}"
        yield f"optimal:  {self._route(self.optimal_path())}"

    def _route(self, path: Sequence[State] | None, length: float | None = None) -> str:
        """A path in words, with its length if it is legal."""
        if not path:
            return "no path"
        states = _listed(path)
        if self.path_fault(path):
            return states
        return f"{states}, {self.in_words(length or self.length(path))}"

    def __reduce__(self: Any) -> tuple[type, tuple[Any, ...]]:
        """The worker gets the fields alone, and none of the answers that were worked out."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


def _listed(states: Sequence[State]) -> str:
    """The states as words, or the first of very many."""
    return shorten(" ".join(str(state).replace(" ", "") for state in states), _LONGEST_ROUTE)
