"""A user's own problem."""

import re
from collections.abc import Callable
from types import MethodType, ModuleType
from typing import Any

from ..graph.problem import Estimate
from ..puzzles.errors import ContradictionError, HeuristicError, InputError
from ..usercode.checked import CheckedProblem
from ..usercode.heuristic import Heuristic, HeuristicChoice, UserHeuristic
from ..usercode.loading import attempt, member, share_module
from ..usercode.styles import Aima, AimaNode, Cs188, in_our_words, unused_methods
from ..verify.paths import Proof
from .instance import Budget, Details, Instance, ProofRefuted, accepts, parameter_names

_SOME_STATES = 6
_LONGEST_START = 100  # A larger drawing cannot be read on one line.


class UserInstance(Instance):
    """An object in our words, or in those of aima-python, simpleai or CS188."""

    problem: CheckedProblem
    kind = "a problem of your own"

    def __init__(self, theirs: object) -> None:
        self.problem = CheckedProblem(theirs)
        start = self.show_in_line(self.problem.start)
        self.summary = type(theirs).__name__ + f", from {start}" * (len(start) <= _LONGEST_START)
        if self.problem.optional("heuristic"):
            self.default_heuristic, self.own_heuristics = "own", ("own",)

    @classmethod
    def of(cls, problem: object, details: Details) -> "UserInstance":
        """Any object. One that is no problem is refused, with what it lacks."""
        return cls(problem)

    def show(self, state: Any) -> str:
        """The problem's own text for a state."""
        return self.problem.show(state)

    def prove(self, budget: Budget) -> Proof | None:
        """The problem's own ``optimum()``, or else Dijkstra's."""
        if self.problem.optional("optimum"):
            return Proof("own", self.problem.own_optimum())
        return super().prove(budget)

    def assumption(self, proof: Proof | None) -> str | None:
        """Dijkstra stops at the first goal, and a cost is checked only when its move is made."""
        stopped_early = proof and proof.method == "dijkstra" and proof.cost is not None
        return "no move farther out has a negative cost" if stopped_early else None

    def doubts(self, proof: Proof | None = None) -> list[str]:
        """Methods that are never called, and a goal test that is never true."""
        theirs = self.problem.theirs
        doubts = list(self.notes) + [
            f"{type(theirs).__name__}.{name} is never called: its style has no method of that name"
            for name in unused_methods(theirs, self.problem.adapted)
        ]
        if proof and proof.reached:
            some = ", ".join(map(self.show_in_line, proof.reached[:_SOME_STATES]))
            more = len(proof.reached) - _SOME_STATES
            doubts.append(
                f"the goal test was true of none of the states that the start reaches: {some}"
                + f" and {more:,} more" * (more > 0)
            )
        return doubts

    def blame(self, error: Exception, proof: Proof | None) -> Exception:
        """Our searches are sound on a problem that keeps its word, so suspect the problem."""
        if not isinstance(error, ContradictionError):
            mixed = InputError(f"tie_key gave keys that cannot be compared: {error}")
            return mixed if self.problem.tie_key else error
        suspect = "the problem's methods give the same answer each time"
        if proof and proof.method == "own":
            suspect = f"optimum() is right, and that {suspect}"
        return ProofRefuted(f"{error}. Check that {suspect}")

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """``own`` is the problem's method; the rest are as for any problem."""
        if choice in self.own_heuristics:
            choice = UserHeuristic("own", self.problem.optional("heuristic"))
        return super().heuristic(choice, budget)

    def bound(self, method: Callable[..., float]) -> Callable[..., float]:
        """The method with the problem as its object, if it is one of the problem's."""
        theirs = self.problem.theirs
        if not any(method in vars(owner).values() for owner in type(theirs).__mro__):
            return super().bound(method)
        return MethodType(method, theirs)

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """The function, given a node, the goal or the problem where it asks for one."""
        theirs, adapted, names = (
            self.problem.theirs,
            self.problem.adapted,
            parameter_names(function),
        )
        if isinstance(adapted, Aima) and names[:1] == ["node"]:
            return lambda state: function(AimaNode(state))
        if not accepts(function, 2) or (accepts(function, 1) and not isinstance(adapted, Cs188)):
            return function
        if len(names) > 1 and re.search("goal|target", names[1]):
            if accepts(function, 1):
                return function
            if getattr(theirs, "goal", None) is None:
                raise HeuristicError(
                    f"heuristic: it asks for {names[1]}, but the problem has no goal attribute"
                )
            return lambda state: function(state, theirs.goal)
        return lambda state: function(state, theirs)


def load_problem(name: str, load: Callable[[str], ModuleType]) -> tuple[ModuleType, object]:
    """The module that ``FILE.py:NAME`` or ``MODULE:NAME`` runs, and the object that it names."""
    source, _, attribute = name.rpartition(":")
    try:
        module = load(source)
        if source.endswith(".py"):
            share_module(module)
        return module, member(module, attribute)
    except InputError as error:
        raise InputError(f"problem {name}: {error}") from error.__cause__


def made(source: Any) -> object:
    """A problem, or the one that a class or function makes when it is called."""
    if not isinstance(source, type) and (not callable(source) or in_our_words(source)):
        return source
    name = getattr(source, "__name__", type(source).__name__)
    if not accepts(source, 0):
        raise InputError(
            f"{name} needs arguments. Name an instance, or a function that makes one with none"
        )
    return attempt(f"{name}()", source)


UserSubject = UserInstance  # TEMPORARY
