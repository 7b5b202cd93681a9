"""Problems written for aima-python, simpleai or Berkeley's CS188, in the words of our Problem.

They are known by their methods, so none of those libraries is imported.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

from ...graph.costs import below
from ...puzzles.errors import InputError

Successor = tuple[Any, Any, Any]
_COST_METHODS = "cost", "path_cost", "action_cost", "step_cost"
_SOME_COST_SO_FAR = 1009


class AimaNode:
    """What aima-python hands to h. Used as a state it would equal nothing, so that raises."""

    __slots__ = ("state",)

    def __init__(self, state: Any) -> None:
        self.state = state

    def _refuse(self, *_: object) -> NoReturn:
        """Fail with advice, wherever the node is used as if it were the state."""
        raise TypeError("in aima-python's style h gets a node, and may read only node.state")

    __eq__ = __hash__ = __getitem__ = __iter__ = __len__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"h gets a node, and may read only node.state, not node.{name}")


class _ByActions:
    """A style that lists a state's actions, and is then asked for the result and cost of each."""

    _theirs: Any
    _cost: Callable[[Any, Any, Any], Any]

    def successors(self, state: Any) -> Iterator[Successor]:
        """The style's moves, as (move, state, cost)."""
        for action in self._theirs.actions(state):
            result = self._theirs.result(state, action)
            yield action, result, self._cost(state, action, result)


class Aima(_ByActions):
    """aima-python's ``Problem``, in the names of the third edition or of the fourth."""

    needs = ("initial", "actions", "result")

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs
        self.start = theirs.initial
        self.is_goal = getattr(theirs, _nearest(theirs, "goal_test", "is_goal"), None)
        if _nearest(theirs, "path_cost", "action_cost") == "path_cost":
            self._cost = self._added_path_cost if hasattr(theirs, "path_cost") else _one
        else:
            self._cost = theirs.action_cost
        if _nearest(theirs, "h", "heuristic") == "h" and callable(getattr(theirs, "h", None)):
            self.heuristic = lambda state: theirs.h(AimaNode(state))

    def _added_path_cost(self, state: Any, action: Any, result: Any) -> Any:
        """One move's cost, from a path_cost that must do no more than add it."""
        cost = self._theirs.path_cost(0, state, action, result)
        later = self._theirs.path_cost(_SOME_COST_SO_FAR, state, action, result)
        expected = _SOME_COST_SO_FAR + cost
        if math.isfinite(cost) and (below(later, expected) or below(expected, later)):
            raise InputError(
                f"path_cost must add a move's cost to the cost so far, but for the move "
                f"{action!r} it makes {cost} of 0 and {later} of {_SOME_COST_SO_FAR}"
            )
        return cost


class SimpleAi(_ByActions):
    """simpleai's ``SearchProblem``."""

    needs = ("initial_state", "actions", "result")

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs
        self._cost = getattr(theirs, "cost", _one)
        self.start = theirs.initial_state
        self.is_goal = getattr(theirs, "is_goal", None)
        self.show = getattr(theirs, "state_representation", None)


class Cs188:
    """The ``SearchProblem`` of Berkeley's Pacman projects."""

    needs = ("getStartState", "getSuccessors", "isGoalState")

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs
        self.start = theirs.getStartState()
        self.is_goal = theirs.isGoalState

    def successors(self, state: Any) -> Iterator[Successor]:
        """The style's moves, as (move, state, cost)."""
        for result, action, cost in self._theirs.getSuccessors(state):
            yield action, result, cost


_OURS = ("start", "is_goal", "successors")


def in_our_words(theirs: Any) -> Any:
    """The problem itself, or an adapter for it; None if it is no problem in any style."""
    if not _lacking(theirs, _OURS):
        return theirs
    for style in (Cs188, SimpleAi, Aima):
        if not _lacking(theirs, style.needs):
            return style(theirs)
    return None


def unused_methods(theirs: Any, adapted: Any) -> list[str]:
    """Methods whose names belong to another style, so that they are never called."""
    unused = []
    if isinstance(adapted, Aima | SimpleAi):
        called = ("path_cost", "action_cost") if isinstance(adapted, Aima) else ("cost",)
        if (name := _nearest(theirs, *called, *_COST_METHODS)) not in called:
            unused.append(name)
    has_h = _nearest(theirs, "heuristic", "h") == "h" and callable(theirs.h)
    if has_h and not isinstance(adapted, Aima):
        unused.append("h")
    return unused


def what_is_missing(theirs: Any) -> str:
    """What the object lacks for the style that it comes closest to."""
    styles = [_OURS, Aima.needs, SimpleAi.needs, Cs188.needs]
    fewest = min((_lacking(theirs, needs) for needs in styles), key=len)
    return " and no ".join(fewest)


def _lacking(theirs: Any, names: Iterable[str]) -> list[str]:
    """Those of the names that the object does not have."""
    return [name for name in names if not hasattr(theirs, name)]


def _nearest(theirs: Any, *names: str) -> str:
    """Of two names for one method, the one that the user's own class defines, not its base."""
    for owner in (theirs, *type(theirs).__mro__):
        for name in names:
            if name in getattr(owner, "__dict__", ()):
                return name
    return names[0]


def _one(state: Any, action: Any, result: Any) -> int:
    """A move's cost, where the problem states none."""
    return 1
