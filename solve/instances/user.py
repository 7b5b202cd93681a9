"""A user's own problem."""

import math
import re
from collections.abc import Callable
from functools import partial
from types import MethodType, ModuleType
from typing import Any

from ...graph.costs import below, cost_text
from ...graph.problem import Estimate
from ...puzzles.errors import ContradictionError, HeuristicError, InputError
from ..proofs.paths import Proof, prove_by_dijkstra
from ..usercode.checked import CheckedProblem
from ..usercode.heuristic import Heuristic, UserHeuristic
from ..usercode.loading import attempt, member, share_module
from ..usercode.parameters import accepts, parameter_names
from ..usercode.styles import Aima, AimaNode, Cs188, in_our_words, unused_methods
from .instance import Budget, Instance, ProofRefuted

STATES_BEYOND_THE_GOAL = 10_000  # That are looked at for a negative cost.
STATES_TO_CHECK_AN_OPTIMUM = 100_000
_LONGEST_START = 100  # A larger drawing cannot be read on one line.


class UserInstance(Instance):
    """An object in our words, or in those of aima-python, simpleai or CS188."""

    problem: CheckedProblem
    kind = "a problem of your own"

    def __init__(self, theirs: object) -> None:
        self.problem = CheckedProblem(theirs)
        self.summary = type(theirs).__name__
        for name in unused_methods(theirs, self.problem.adapted):
            fault = f"{self.summary}.{name} is never called: its style has no method of that name"
            if name != "h":
                raise InputError(
                    f"{fault}, so every move would cost 1. aima-python calls it path_cost or "
                    "action_cost, and simpleai calls it cost"
                )
            self.warnings = [fault]
        start = self.show_in_line(self.problem.start)
        if len(start) <= _LONGEST_START:
            self.summary += f", from {start}"
        if self.problem.optional("heuristic"):
            self.default_heuristic, self.own_heuristics = "own", ("own",)

    def show(self, state: Any) -> str:
        """The problem's own text for a state."""
        return self.problem.show(state)

    def prove(self, budget: Budget) -> Proof | None:
        """Dijkstra's proof. A problem's own ``optimum()`` must agree, or stands in for it."""
        dijkstra = partial(
            prove_by_dijkstra, self.problem, budget.progress, beyond=STATES_BEYOND_THE_GOAL
        )
        if not self.problem.optional("optimum"):
            return dijkstra(budget.max_states)
        claim = self.problem.own_optimum()
        proof = dijkstra(min(budget.max_states, STATES_TO_CHECK_AN_OPTIMUM))
        if proof is None:
            return Proof("own", claim if claim < math.inf else None)
        truth = math.inf if proof.cost is None else proof.cost
        if below(claim, truth) or below(truth, claim):
            said, found = ("no solution" if c == math.inf else cost_text(c) for c in (claim, truth))
            raise InputError(f"optimum() gives {said}, but Dijkstra's algorithm finds {found}")
        return proof

    def blame(self, error: Exception) -> Exception:
        """Our searches are sound on a well-behaved problem, so suspect the problem."""
        if not isinstance(error, ContradictionError):
            mixed = InputError(f"tie_key gave keys that cannot be compared: {error}")
            return mixed if self.problem.tie_key else error
        return ProofRefuted(
            f"{error}. Check that the problem's methods give the same answer each time, and that "
            "any optimum() is right"
        )

    def own_heuristic(self, name: str, budget: Budget) -> Heuristic:
        """The problem's own method."""
        return self.heuristic(UserHeuristic(name, self.problem.optional("heuristic")), budget)

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """A user's function as h(state). It gets a node, the goal or the problem if it asks."""
        theirs, adapted = self.problem.theirs, self.problem.adapted
        is_method = parameter_names(function)[:1] == ["self"]
        if is_method and any(function in vars(owner).values() for owner in type(theirs).__mro__):
            function = MethodType(function, theirs)
        names = parameter_names(super().of_the_state(function))  # That refuses any other method.
        if isinstance(adapted, Aima) and names[:1] == ["node"]:
            return lambda state: function(AimaNode(state))
        asks_for_goal = len(names) > 1 and re.search("goal|target", names[1])
        # CS188's heuristics have a default for the problem, but expect to get it.
        needs_problem = isinstance(adapted, Cs188) and not asks_for_goal
        if not accepts(function, 2) or (accepts(function, 1) and not needs_problem):
            return function
        second = getattr(theirs, "goal", None) if asks_for_goal else theirs
        if second is None:
            raise HeuristicError(
                f"heuristic: it asks for {names[1]}, but the problem has no goal attribute"
            )
        return lambda state: function(state, second)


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
