"""A user's problem and heuristic, wrapped so that every mistake in them gets a clear message."""

import math
from collections.abc import Callable
from itertools import islice
from reprlib import Repr
from typing import Any

from ..graph.costs import as_number
from ..graph.problem import Estimate
from ..puzzles.errors import HeuristicError, InputError
from .loading import describe
from .styles import Successor, in_our_words, what_is_missing

MOST_MOVES = 1_000_000  # From one state. More are taken for a generator that never ends.
_SHORT = Repr()
_SHORT.maxtuple = _SHORT.maxlist = 25
_SHORT.maxstring = _SHORT.maxother = 100


class CheckedProblem:
    def __init__(self, theirs: Any) -> None:
        self.theirs = theirs
        self.adapted = _attempt("starting the problem", in_our_words, theirs)
        if self.adapted is None:
            raise InputError(
                f"expected a problem, found {type(theirs).__name__}, "
                f"which has no {what_is_missing(theirs)}"
                + "; networkx.DiGraph makes a graph of a dict"
                * isinstance(theirs, dict)
            )
        self.start = self.adapted.start
        if callable(self.start) and getattr(self.start, "__self__", None) is theirs:
            raise InputError("start: expected a state, found a method; make it an attribute")
        _require_state(self.start, "the start")
        if not callable(self.adapted.is_goal):
            raise InputError(f"{type(theirs).__name__} has no method is_goal(state)")
        self._show = self.optional("show") or str
        self._their_key = self.optional("tie_key")
        self.tie_key = self._tie_key if self._their_key else None
        self._require_repeatable_moves()

    def optional(self, name: str) -> Any:
        """One of the methods that a problem may have, or None."""
        method = getattr(self.adapted, name, None) or getattr(self.theirs, name, None)
        return method if callable(method) else None

    def is_goal(self, state: Any) -> bool:
        try:
            answer = self.adapted.is_goal(state)
            if not (callable(answer) or isinstance(answer, tuple)):  # These are always true.
                return bool(answer)
        except (Exception, SystemExit) as error:
            raise _raised("the goal test", state, error) from error
        raise InputError(f"the goal test: expected True or False, found {_SHORT.repr(answer)}")

    def successors(self, state: Any) -> list[Successor]:
        before, moves = hash(state), []
        try:
            for successor in islice(self.adapted.successors(state), MOST_MOVES + 1):
                if not _is_plain(successor):
                    successor = _made_plain(successor)
                if successor[1] is state and hash(state) != before:
                    break  # It would put the state back before we looked.
                moves.append(successor)
            else:
                if hash(state) == before and len(moves) <= MOST_MOVES:
                    return moves
        except InputError as error:
            raise InputError(f"successors of {_SHORT.repr(state)}: {error}") from None
        except (Exception, SystemExit) as error:
            raise _raised("successors", state, error) from error
        if len(moves) > MOST_MOVES:
            raise InputError(f"successors of {_SHORT.repr(state)}: more than {MOST_MOVES:,} moves")
        raise _changed_its_state()

    def show(self, state: Any) -> str:
        try:
            return str(self._show(state))
        except (Exception, SystemExit) as error:
            raise _raised("show", state, error) from error

    def own_optimum(self) -> float | None:
        """The cost that the problem's ``optimum()`` gives, or None for no solution."""
        claimed = _attempt("optimum()", self.optional("optimum"))
        cost = math.inf if claimed is None else as_number(claimed)
        if cost is None or cost < 0:
            raise InputError(f"optimum(): expected a cost or None, found {_SHORT.repr(claimed)}")
        return None if cost == math.inf else cost

    def _tie_key(self, state: Any) -> Any:
        try:
            return self._their_key(state)
        except (Exception, SystemExit) as error:
            raise _raised("tie_key", state, error) from error

    def _require_repeatable_moves(self) -> None:
        """A hash cannot show a change to an object that is hashed by its identity."""
        by_identity = hash(self.start) == object.__hash__(self.start)
        before = repr(getattr(self.start, "__dict__", None)) if by_identity else None
        first, second = ({move[1] for move in self.successors(self.start)} for _ in range(2))
        if self.start in first and before and before != repr(vars(self.start)):
            raise _changed_its_state()
        if first != second:
            raise InputError(
                "successors gave other states when it was asked twice about the start. States "
                "must be equal when they mean the same: use tuples or a frozen dataclass, or "
                "define __eq__ and __hash__"
            )


def checked_heuristic(function: Callable[[Any], Any], name: str) -> Estimate:
    """The function, refused where it raises or gives no number."""

    def h(state: Any) -> float:
        try:
            value = function(state)
        except (Exception, SystemExit) as error:
            problem = f"raised {describe(error)}"
            raise HeuristicError(_heuristic_failure(name, state, problem)) from error
        if type(value) is int:
            return value
        number = value if type(value) is float and math.isfinite(value) else as_number(value)
        if number is None:
            problem = f"returned {_SHORT.repr(value)}, which is not a number"
            raise HeuristicError(_heuristic_failure(name, state, problem))
        return number

    return h


def _heuristic_failure(name: str, state: Any, problem: str) -> str:
    return f"given the state {_SHORT.repr(state)}, the heuristic {name} {problem}"


def _is_plain(successor: Any) -> bool:
    """The quick test that nearly every successor passes."""
    try:
        _, state, cost = successor
        hash(state)
    except (TypeError, ValueError):
        return False
    return type(cost) in (int, float) and 0 <= cost < math.inf and state is not None


def _made_plain(successor: Any) -> Successor:
    if not isinstance(successor, tuple | list) or len(successor) != 3:
        raise InputError(f"expected (move, state, cost), found {_SHORT.repr(successor)}")
    move, state, given = successor
    _require_state(state, f"the move {_SHORT.repr(move)}")
    cost = as_number(given)
    if cost is None or not 0 <= cost < math.inf:
        raise InputError(
            f"the move {_SHORT.repr(move)}: expected a finite cost of 0 or more, "
            f"found {_SHORT.repr(given)}"
        )
    return move, state, cost


def _require_state(state: Any, what: str) -> None:
    if state is None:
        raise InputError(f"{what}: expected a state, found None")
    try:
        hash(state)
    except Exception:
        raise InputError(
            f"{what}: expected a hashable state, found {_SHORT.repr(state)}; use tuples for "
            "lists, frozensets for sets, or a frozen dataclass"
        ) from None


def _attempt(what: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        raise InputError(f"{what} raised {describe(error)}") from error


def _raised(what: str, state: Any, error: BaseException) -> Exception:
    if isinstance(error, MemoryError):
        return MemoryError()  # The search has used it up, which is no fault of the user's code.
    return InputError(f"given the state {_SHORT.repr(state)}, {what} raised {describe(error)}")


def _changed_its_state() -> InputError:
    return InputError("successors changed the state that it was given; change a copy instead")
