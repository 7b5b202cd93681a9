"""A user's problem, wrapped so that every mistake in it gets a clear message."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from ...graph.costs import as_number
from ...puzzles.errors import InputError
from .interrupts import Returned, call_user
from .loading import attempt, brief, describe
from .states import frozen, state_text
from .styles import Successor, in_our_words, what_is_missing

MOST_MOVES = 1_000_000  # From one state. More are taken for a generator that never ends.
# That spoils every set that holds the state.
_CHANGED = "it changed the state that it was given; change a copy instead"


class CheckedProblem:
    """A ``Problem`` made of a user's object, in any of the styles that we know."""

    def __init__(self, theirs: Any) -> None:
        self.theirs = theirs
        self.adapted = attempt("starting the problem", in_our_words, theirs)
        if self.adapted is None:
            raise InputError(
                f"expected a problem, found {type(theirs).__name__}, "
                f"which has no {what_is_missing(theirs)}"
            )
        self.start = self.adapted.start
        if callable(self.start) and getattr(self.start, "__self__", None) is theirs:
            raise InputError("start: expected a state, found a method; make it an attribute")
        self.start = _hashable(self.start, "the start")
        if not callable(self.adapted.is_goal):
            raise InputError(f"{type(theirs).__name__} has no method is_goal(state)")
        self._show = self.optional("show") or state_text
        their_key = self.optional("tie_key")
        self.tie_key = partial(_asked, "tie_key", their_key) if their_key else None
        self._require_repeatable_moves()

    def optional(self, name: str) -> Any:
        """One of the methods that a problem may have, or None."""
        method = getattr(self.adapted, name, None) or getattr(self.theirs, name, None)
        return method if callable(method) else None

    def is_goal(self, state: Any) -> bool:
        """The user's goal test."""
        return _asked("the goal test", self._passes_the_goal_test, state)

    def successors(self, state: Any) -> list[Successor]:
        """The user's moves from a state, each with a hashable state and a usable cost."""
        return _asked("successors", self._moves_from, state)

    def show(self, state: Any) -> str:
        """The state as the user would have it printed."""
        return _asked("show", lambda state: str(self._show(state)), state)

    def own_optimum(self) -> float:
        """The cost that the problem's ``optimum()`` gives, which is infinite for no solution."""
        claimed = attempt("optimum()", self.optional("optimum"))
        cost = math.inf if claimed is None else as_number(claimed)
        if cost is None or cost < 0:
            raise InputError(f"optimum(): expected a cost or None, found {brief(claimed)}")
        return cost

    def _passes_the_goal_test(self, state: Any) -> bool:
        """The test's answer, refused where it could never be false."""
        answer = self.adapted.is_goal(state)
        if callable(answer) or isinstance(answer, tuple):
            raise InputError(f"expected True or False, found {brief(answer)}")
        return bool(answer)

    def _moves_from(self, state: Any) -> list[Successor]:
        """All the moves, refused if making them changes the state."""
        before, moves = hash(state), []
        for successor in islice(self.adapted.successors(state), MOST_MOVES + 1):
            moves.append(successor := _checked(successor))
            if successor[1] is state and hash(state) != before:
                raise InputError(_CHANGED)  # Now, as a generator may undo that before it ends.
        if len(moves) > MOST_MOVES:
            raise InputError(f"more than {MOST_MOVES:,} moves")
        if hash(state) != before:
            raise InputError(_CHANGED)
        return moves

    def _require_repeatable_moves(self) -> None:
        """Refuse a problem that gives the start other successors when it is asked again."""
        # A hash cannot show a change to an object that is hashed by its identity.
        by_identity = hash(self.start) == object.__hash__(self.start)
        before = repr(getattr(self.start, "__dict__", None)) if by_identity else None
        first, second = ({move[1] for move in self.successors(self.start)} for _ in range(2))
        if self.start in first and before and before != repr(vars(self.start)):
            raise InputError(f"successors: {_CHANGED}")
        if first != second:
            raise InputError(
                "successors gave other states when it was asked twice about the start. States "
                "must be equal when they mean the same: use tuples or a frozen dataclass, or "
                "define __eq__ and __hash__"
            )


def _checked(successor: Any) -> Successor:
    """The successor with a hashable state and a plain cost, or an error that says what is wrong."""
    try:
        move, state, given = successor
    except (TypeError, ValueError):
        raise InputError(f"expected (move, state, cost), found {brief(successor)}") from None
    cost = given if type(given) in (int, float) else as_number(given)
    if cost is None or not 0 <= cost < math.inf:
        raise InputError(
            f"the move {brief(move)}: expected a finite cost of 0 or more, found {brief(given)}"
        )
    try:
        hash(state)
        if state is not None:
            return move, state, cost  # Nearly all are fine as they are.
    except TypeError:
        pass
    return move, _hashable(state, f"the move {brief(move)}"), cost


def _hashable(state: Any, what: str) -> Any:
    """The state in a form that a search can keep in a set, or an error if it has none."""
    if state is None:
        raise InputError(f"{what}: expected a state, found None")
    try:
        hash(state := frozen(state))
    except Exception:
        raise InputError(
            f"{what}: expected a hashable state, found {brief(state)}; make it of tuples, "
            "lists, sets and dicts, or use a frozen dataclass"
        ) from None
    return state


def _asked(what: str, method: Callable[[Any], Returned], state: Any) -> Returned:
    """Call one of the user's methods on a state, and turn any failure into an InputError.

    Only an error of the user's own code becomes its ``__cause__``.
    """
    try:
        return call_user(method, state)
    except InputError as error:
        raise InputError(f"{what} of {brief(state)}: {error}") from None
    except MemoryError:
        raise  # The search has used it up, which is no fault of the user's code.
    except (Exception, SystemExit) as error:
        fault = f"given the state {brief(state)}, {what} raised {describe(error)}"
        raise InputError(fault) from error
