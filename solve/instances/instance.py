"""A problem instance: the problem itself, the proof of its optimum, and its heuristics.

Each kind of problem is a subclass of ``Instance`` in a file of this folder, listed in choose.py.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from types import ModuleType
from typing import Any, Literal

from ...formats.reading import Reading
from ...graph.algorithms import Found
from ...graph.flip.node import Trace
from ...graph.options import SearchOptions
from ...graph.problem import Estimate, Problem
from ...puzzles.arguments import require_progress
from ...puzzles.errors import HeuristicError, InputError, flag, require_count, warn, warnings_to
from ...puzzles.progress import Progress
from ..proofs.paths import Path, Proof, prove_by_dijkstra, replay
from ..proofs.state_space import StateSpace
from ..usercode.heuristic import (
    ZERO,
    Heuristic,
    HeuristicChoice,
    UserHeuristic,
    checked_heuristic,
    load_heuristic,
)
from ..usercode.parameters import accepts, parameter_names


class ProofRefuted(InputError):
    """A search has contradicted the proof, and the fault lies with the user's problem."""


@dataclass(frozen=True, kw_only=True)
class Details(Reading):
    """The flags that complete a problem, with those for reading its file. None is not given.

    The code that obeys a flag gets it with ``take``, so one that is left over can be refused.
    """

    start: Any = None
    goal: Any = None
    index: int | None = None
    strides: Sequence[int] | None = None
    board_as: str | None = None
    moves: str | None = None  # Each kind that has a choice of moves has its own names for them.
    wall: int | None = None
    tiles: int | None = None
    diagonal: float | None = None
    taken: set[str] = field(default_factory=set)

    def take(self, name: str) -> Any:
        """Give a flag's value, and note that it has been used."""
        self.taken.add(name)
        return getattr(self, name)

    def reading(self) -> Reading:
        """The flags that say how to read a file. Each reader refuses those it has no use for."""
        return Reading(**{one.name: self.take(one.name) for one in fields(Reading)})

    def refuse_unused(self, kind: str) -> None:
        """Refuse a flag that was given and has had no effect on this kind of problem."""
        for name, value in vars(self).items():
            if name not in {*self.taken, "taken"} and value is not None and value is not False:
                raise InputError(f"{flag(name)} does not apply to {kind}")


@dataclass(frozen=True)
class Budget:
    """How many states a proof may meet, and the function that hears of its progress."""

    max_states: int
    progress: Progress

    def __post_init__(self) -> None:
        require_count("max-states", self.max_states)
        require_progress(self.progress)


class Instance:
    """One problem, ready to be searched. By default, Dijkstra's algorithm proves its optimum."""

    problem: Problem[Any]
    summary: str  # What was read, for the first line of a result.
    kind: str  # In a message, such as "a graph".
    name = ""  # Among the problems of a comparison.
    module: ModuleType | None = None  # The user's file that it came from.
    warnings: Sequence[str] = ()
    measure: Literal["cost", "moves", "value"] = "cost"  # What people judge a path by.
    size: int | None = None  # The side of a flip board.
    published: float | None = None  # The optimum that its file states.
    goals: Collection[Any] = ()  # Where they are listed, a user's heuristic may ask for one.
    own_heuristics: tuple[str, ...] = ()
    default_heuristic = "zero"
    # So many paths lead to each state that iterative deepening and IDA* cannot try them all.
    needs_closed_list = False
    # So many loops that DFS gets a closed list, which loses nothing unless its depth is limited.
    closes_dfs = False
    proof_limit = "it needs more states than --max-states"  # What may keep ``prove`` from a proof.

    def __getstate__(self) -> dict[str, Any]:
        """What a worker needs. The user's whole file, with all its other problems, stays here."""
        return vars(self) | {"module": None}

    def show(self, state: Any) -> str:
        """A state as text, perhaps on several lines."""
        return str(state)

    def show_in_line(self, state: Any) -> str:
        """A state as text on one line."""
        return one_line(self.show(state))

    def known_states(self) -> Iterable[Any]:
        """The states that the problem lists, whether or not the start reaches them."""
        return ()

    def limited(self, rules: SearchOptions) -> SearchOptions:
        """The rules, with any limits that the problem itself sets."""
        is_closed = self.closes_dfs and rules.max_depth is None
        return replace(rules, dfs_rule="closed") if is_closed else rules

    def value_of(self, cost: float) -> int | None:
        """Where paths are judged by their value, the value of a path of this cost."""
        return None

    def prove(self, budget: Budget) -> Proof | None:
        """The optimum, or None if a limit keeps it from being proved."""
        return prove_by_dijkstra(self.problem, budget.progress, budget.max_states)

    def tuned_search(
        self,
        algorithm: str,
        rules: SearchOptions,
        heuristic: Heuristic,
        trace: Trace | None,
        tick: Callable[..., None],
    ) -> Found | None:
        """Search by a faster loop that takes the same nodes as the plain one, if there is one."""
        return None

    def replay(self, states: Sequence[Any], found: Found) -> Path:
        """Make the moves of a search's path again, each at the cost that the search claims."""
        return replay(self.problem, states, found.costs)

    def blame(self, error: Exception) -> Exception:
        """The error to raise when a search goes wrong. On a built-in problem it is our bug."""
        return type(error)(f"{self.summary}: {error}")

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """The chosen heuristic, as a function of this problem's states."""
        loaded = load_heuristic(choice, self.module)
        if isinstance(loaded, UserHeuristic):
            given = loaded.given
            h = given.__getitem__ if isinstance(given, Mapping) else self.of_the_state(given)
            return Heuristic(loaded.name, checked_heuristic(h, loaded.name))
        if choice in self.own_heuristics:
            return self.own_heuristic(loaded, budget)
        if choice == "zero":
            return ZERO
        if choice == "exact":
            return Heuristic("exact", self.true_distance(budget), proved_admissible=True)
        names = ", ".join([*self.own_heuristics, "zero", "exact"])
        raise HeuristicError(
            f"heuristic: expected one of {names}, FILE.py:NAME or MODULE:NAME, found {choice!r}"
        )

    def own_heuristic(self, name: str, budget: Budget) -> Heuristic:
        """Make one of ``own_heuristics``."""
        raise NotImplementedError

    def prepared(self, choice: HeuristicChoice, budget: Budget) -> Heuristic | HeuristicChoice:
        """The heuristic to send to a worker. One that is costly to make is sent as its name."""
        if choice in ("exact", *self.own_heuristics):
            return choice
        return self.heuristic(choice, budget)

    def true_distance(self, budget: Budget) -> Estimate:
        """The cost from each state to a goal, which takes a list of all the states."""
        space = StateSpace(self.problem, budget.max_states, budget.progress, self.known_states())
        if not space.complete:
            raise HeuristicError(
                "the true distances need every state, and there are more than --max-states, "
                f"{budget.max_states:,}"
            )
        return space.distance

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """A user's function as h(state). If it also takes a goal, h is its least over the goals."""
        goals = self.goals
        if parameter_names(function)[:1] == ["self"]:
            raise HeuristicError(
                f"heuristic: {function.__qualname__} is a method, but not the problem's"
            )
        if not goals or accepts(function, 1) or not accepts(function, 2):
            return function
        if len(goals) == 1:  # The usual case, which is twice as fast this way.
            (goal,) = goals
            return lambda state: function(state, goal)
        return lambda state: min(function(state, goal) for goal in goals)


@contextmanager
def noting() -> Iterator[list[str]]:
    """Gather readers' warnings for a result. After a refusal, pass them on: they may say why."""
    notes: list[str] = []
    try:
        with warnings_to(notes.append):
            yield notes
    except InputError:
        for note in notes:
            warn(note)
        raise


def one_line(text: str) -> str:
    """Join the lines of a state's drawing with slashes."""
    return " / ".join(line.strip() for line in text.splitlines() if line.strip())
