"""What every kind of problem offers: its proof, its heuristics, and how it is drawn and worded."""

import inspect
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from itertools import accumulate
from types import ModuleType
from typing import Any, Literal

from ..formats.reading import Document, Reading
from ..graph.algorithms import Found, PlainSearch
from ..graph.costs import short_text
from ..graph.flip.node import Trace
from ..graph.options import SearchOptions
from ..graph.problem import Estimate, Problem
from ..puzzles.errors import HeuristicError, InputError, require_count, warn, warnings_to
from ..puzzles.progress import Progress
from ..usercode.heuristic import (
    ZERO,
    Heuristic,
    HeuristicChoice,
    UserHeuristic,
    checked_heuristic,
    load_heuristic,
)
from ..usercode.loading import brief
from ..verify.arguments import require_progress
from ..verify.paths import Path, Proof, prove_by_dijkstra, replay
from ..verify.state_space import StateSpace

TunedLoop = Callable[[Trace | None, Callable[..., None]], Found]
"""A search that needs only someone to tell its nodes to, and its progress."""


class ProofRefuted(InputError):
    """A search has contradicted the proof, and the fault lies with the user's problem."""


@dataclass(frozen=True, kw_only=True)
class Details:
    """The flags that complete a problem. None is a flag that was not given.

    Whoever obeys a flag ``take``s it, so one that is left over can be refused.
    """

    start: Any = None
    goal: Any = None
    directed: bool | None = None
    index: int | None = None
    strides: Sequence[int] | None = None
    board_as: str | None = None
    moves: str | None = None  # Each kind that has a choice of moves has its own names for them.
    wall: int | None = None
    diagonal: float | None = None
    skip: int | None = None
    columns: str | Sequence[str] | None = None
    cost: str | None = None
    capacity: int | None = None
    taken: set[str] = field(default_factory=set)

    def take(self, flag: str) -> Any:
        """A flag's value, for someone who obeys it."""
        self.taken.add(flag)
        return getattr(self, flag)

    def reading(self) -> Reading:
        """The flags that say how to read a file. Each reader refuses those it has no use for."""
        return Reading(**{flag.name: self.take(flag.name) for flag in fields(Reading)})

    def refuse_unused(self, kind: str) -> None:
        """Refuse a flag that was given and has had no effect."""
        for flag in fields(self):
            value = getattr(self, flag.name)
            if flag.name not in {*self.taken, "taken"} and value is not None and value is not False:
                raise InputError(f"--{flag.name.replace('_', '-')} does not apply to {kind}")


@dataclass(frozen=True)
class Budget:
    """How many states a proof may meet, and who hears of its progress."""

    max_states: int
    progress: Progress

    def __post_init__(self) -> None:
        require_count("max-states", self.max_states)
        require_progress(self.progress)


@dataclass(frozen=True)
class ProblemView:
    """What a page needs to draw a problem and its states."""

    label: str  # In a list of problems.
    show: Callable[[Any], str]
    distance: Callable[[Any], float | None]  # Infinite where no goal is reached; None if unknown.
    why_first: Callable[
        [Any, Any], str
    ]  # As a clause: how its ``tie_key`` puts one before another.
    extras: dict[str, Any]  # A ``note``, and what the page's drawing of this kind needs.
    listed: Sequence[Any] = ()  # States that the extras refer to, by their place here.
    place: Callable[[Any], int] | None = None  # A state's cell in that drawing.
    about_move: Callable[[Any, str, Any], str] | None = None  # A sentence on what it costs.


class Instance:
    """A problem with all that goes with it. By default, its exact model is Dijkstra's."""

    problem: Problem[Any]
    summary: str  # What was read, for the first line of a result.
    kind: str  # In a message, such as "a graph".
    noun = "problem"
    source = ""  # The file or FILE.py:NAME that it came from.
    name = ""  # Among the problems of a comparison.
    notes: Sequence[str] = ()  # What the reader of its file warned of.
    measure: Literal["cost", "moves", "value"] = "cost"  # What people judge a path by.
    size: int | None = None  # The side of a flip board.
    rule = ""  # A sentence on a choice of moves that changes the figures.
    key = ""  # How to read its states and costs on a page.
    published: float | None = None  # The optimum that its file states.
    is_always_tuned = False  # A plain search waits until someone asks for the tree.
    shown_entries = 8  # Of each list, in a replay.
    place: Callable[[Any], int] | None = None  # Where a replay marks a state as open or closed.
    places = 0  # How many of those there are.
    default_heuristic = "zero"
    own_heuristics: tuple[str, ...] = ()
    module: ModuleType | None = None  # The user's file that it came from.

    @classmethod
    def of(cls, problem: object, details: Details) -> "Instance | None":
        """The instance of an object, or None if the object is of another kind."""
        raise NotImplementedError

    @classmethod
    def read(cls, document: Document, details: Details) -> object:
        """A file's problem, or its list of problems; None if the file is of another kind."""
        return None

    def __getstate__(self) -> dict[str, Any]:
        """What a worker needs. The user's whole file, with all its other problems, stays here."""
        return vars(self) | {"module": None}

    def show(self, state: Any) -> str:
        """A state as text, perhaps on several lines."""
        return str(state)

    def show_in_line(self, state: Any) -> str:
        """A state as text, for where there is room for one line."""
        return one_line(self.show(state))

    def known_states(self) -> Iterable[Any]:
        """The states that the problem lists, whether or not the start reaches them."""
        return ()

    def limited(self, rules: SearchOptions) -> SearchOptions:
        """The rules, with any limits that the problem's file sets."""
        return rules

    def value_of(self, cost: float) -> int | None:
        """Where a cost stands for a value that is forgone, the value that is left."""
        return None

    def prove(self, budget: Budget) -> Proof | None:
        """The optimum, or None if a limit keeps it from being proved."""
        return prove_by_dijkstra(self.problem, budget.max_states, budget.progress)

    def doubts(self, proof: Proof | None = None) -> list[str]:
        """Signs that the problem, as it was read, is not the one that its author meant."""
        return list(self.notes)

    @property
    def warnings(self) -> list[str]:
        """What the user should know of how the problem was read."""
        return self.doubts()

    def assumption(self, proof: Proof | None) -> str | None:
        """What the proof takes on trust, as a clause."""
        return None

    def why_unproved(self, budget: Budget) -> str:
        """Which limit kept ``prove`` from an answer."""
        return f"a proof needs more than --max-states, {budget.max_states:,}"

    def tuned_loop(
        self, algorithm: str, rules: SearchOptions, heuristic: Heuristic
    ) -> TunedLoop | None:
        """A faster loop that takes the same nodes as the plain search, if this kind has one."""
        return None

    def replay(self, states: Sequence[Any], found: Found) -> Path:
        """Make the moves of a search's path again, each at the cost that the search claims."""
        assert isinstance(found, PlainSearch)
        nodes = found.tree.last_nodes()
        return replay(self.problem, states, [nodes[state].cost for state in states[1:]])

    def blame(self, error: Exception, proof: Proof | None) -> Exception:
        """The error to raise when a search goes wrong. The fault is ours, unless a user's is."""
        return error

    def view(self, proof: Proof | None, budget: Budget) -> ProblemView:
        """How a page draws this problem, with the true distance of as many states as are proved."""
        try:
            space = StateSpace(self.problem, budget.max_states, budget.progress)
            if space.complete:
                return self.view_with(proof, space.distance)
            cause = f"--max-states leaves room for {budget.max_states:,} states, and it has more"
        except InputError as error:  # A user's problem may fail on a state that no search met.
            cause = f"listing the states failed: {error}"
        if proof and proof.cost is None:  # If the start reaches no goal, nothing does.
            return self.view_with(proof, lambda state: math.inf)
        known, is_goal = dict(self.sample(proof)), self.problem.is_goal
        note = "Most true distances are unknown and shown as ?, so an h that is too high may go"
        return self.view_with(
            proof,
            lambda state: 0 if is_goal(state) else known.get(state),
            f"{note} unmarked: {cause}.",
        )

    def view_with(
        self, proof: Proof | None, distance: Callable[[Any], float | None], note: str = ""
    ) -> ProblemView:
        """The view that shows states as text, with these distances."""
        label = f"{self.summary}, {proved_in_short(proof)}"
        extras = {"note": f"{self.key} {note}".strip()}
        return ProblemView(label, self.show, distance, self.why_first, extras)

    def why_first(self, state: Any, rival: Any) -> str:
        """Where the two states' ``tie_key`` first differ."""
        own, other = (self.problem.tie_key(one) for one in (state, rival))  # type: ignore[attr-defined]
        if isinstance(own, tuple | list) and isinstance(other, tuple | list):
            for at, (one, two) in enumerate(zip(own, other, strict=False)):
                if one != two:
                    figures = f"{brief(one)} against {brief(two)}"
                    return (
                        f"its tie_key is smaller at index {at}, where they first differ: {figures}"
                    )
        return f"its tie_key is smaller, {brief(own)} against {brief(other)}"

    def sample(self, proof: Proof | None) -> list[tuple[Any, float]]:
        """Some states with their true distance. The rest of an optimal path is optimal."""
        if proof and proof.path:
            costs_left = accumulate(reversed(proof.path.costs), initial=0)
            return list(zip(reversed(proof.path.states), costs_left, strict=True))
        return [(self.problem.start, proof.cost)] if proof and proof.cost is not None else []

    def compared_heuristics(self) -> Sequence[str]:
        """Those that a comparison uses, unless it is given others."""
        return [self.default_heuristic]

    def prepared(self, choice: HeuristicChoice, budget: Budget) -> Heuristic | HeuristicChoice:
        """A heuristic as far as it is made before a comparison. ``heuristic`` does the rest."""
        is_costly = isinstance(choice, str) and choice in ("exact", *self.own_heuristics)
        return choice if is_costly else self.heuristic(choice, budget)

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """The chosen heuristic, fitted to this problem's states."""
        loaded = load_heuristic(choice, self.module)
        if isinstance(loaded, UserHeuristic):
            return Heuristic(loaded.name, checked_heuristic(self._fitted(loaded), loaded.name))
        if choice == "zero":
            return ZERO
        if choice == "exact":
            return self._exact(budget)
        names = ", ".join([*self.own_heuristics, "zero", "exact"])
        raise HeuristicError(
            f"heuristic: expected one of {names}, FILE.py:NAME or MODULE:NAME, found {choice!r}"
        )

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """The user's function, with any further argument that its style expects."""
        return function

    def bound(self, method: Callable[..., float]) -> Callable[..., float]:
        """A method that was named through its class, and so lacks its object."""
        raise HeuristicError(f"heuristic: {method.__qualname__} is a method, but not the problem's")

    def _fitted(self, theirs: UserHeuristic) -> Estimate:
        """A user's table or function, as a function of the state alone."""
        if isinstance(theirs.given, Mapping):
            return theirs.given.__getitem__
        is_method = parameter_names(theirs.given)[:1] == ["self"]
        return self.of_the_state(self.bound(theirs.given) if is_method else theirs.given)

    def _exact(self, budget: Budget) -> Heuristic:
        """The true distance as a heuristic, which takes a list of all the states."""
        space = StateSpace(self.problem, budget.max_states, budget.progress, self.known_states())
        if not space.has_all_reached:
            raise HeuristicError(
                "the heuristic exact needs every state, and there are more than --max-states, "
                f"{budget.max_states:,}"
            )
        return Heuristic("exact", space.distance, proved_admissible=True)


@contextmanager
def noting() -> Iterator[list[str]]:
    """Gather readers' warnings for a result. If none will come, pass them on: they may say why."""
    notes: list[str] = []
    try:
        with warnings_to(notes.append):
            yield notes
    except InputError:
        for note in notes:
            warn(note)
        raise


def proved_in_short(proof: Proof | None) -> str:
    """What is known of the optimum, in a word or two."""
    if proof is None:
        return "not proved"
    return "unsolvable" if proof.cost is None else f"optimum {short_text(proof.cost)}"


def one_line(text: str) -> str:
    """A state that is drawn on several lines, for where there is room for one."""
    return " / ".join(line.strip() for line in text.splitlines() if line.strip())


def accepts(function: Callable[..., Any], arguments: int) -> bool:
    """Whether the function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not say.
        return arguments == 1
    return True


def to_nearest(function: Callable[..., float], goals: Collection[Any]) -> Estimate:
    """A function of a state and a target gives its least value over the goals."""
    if accepts(function, 1) or not accepts(function, 2):
        return function
    if len(goals) == 1:
        (goal,) = goals
        return lambda state: function(state, goal)
    return lambda state: min(function(state, goal) for goal in goals)


def parameter_names(function: Callable[..., Any]) -> list[str]:
    """The names of a function's parameters; none, if it does not say."""
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []
