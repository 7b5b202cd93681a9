"""In the worker: see which states a search expands.

A state is expanded when the search goes through its moves. To look them up, count them, or ask for
the cost of one is no expansion, since right searches do that to states that they only generate.
"""

from collections.abc import Callable
from typing import Any

from .case import State


class Expansions:
    """How often each state was expanded, in the order of the first times."""

    def __init__(self) -> None:
        self.counts: dict[State, int] = {}
        self._last: State = None

    def note(self, state: State) -> None:
        """Count an expansion. To read a state's moves twice in a row is only one."""
        if state != self._last or not self.counts:
            self.counts[state] = self.counts.get(state, 0) + 1
            self._last = state

    def watched(self, state: State, moves: Any) -> Any:
        """A copy of a state's list, dict or set of moves, which tells when it is read."""
        if type(moves) not in _WATCHED:
            return moves
        copy = _WATCHED[type(moves)](moves)
        copy.expansions, copy.state = self, state
        return copy


def _telling(method: Callable[..., Any]) -> Any:
    """The method of a built-in collection, which first notes the expansion."""

    def telling(moves: _Moves, *arguments: Any) -> Any:
        """Note whose moves these are, and read them."""
        moves.expansions.note(moves.state)
        return method(moves, *arguments)

    return telling


class _Moves:
    """The moves of a state. Those of a collection that the search makes itself are nobody's."""

    expansions = Expansions()
    state: State = None


class _List(_Moves, list[Any]):
    __iter__ = _telling(list.__iter__)
    __reversed__ = _telling(list.__reversed__)
    __getitem__ = _telling(list.__getitem__)


class _Dict(_Moves, dict[Any, Any]):
    __iter__ = _telling(dict.__iter__)
    __reversed__ = _telling(dict.__reversed__)
    items = _telling(dict.items)
    keys = _telling(dict.keys)


class _Set(_Moves, set[Any]):
    __iter__ = _telling(set.__iter__)
    __sub__ = _telling(set.__sub__)


_WATCHED: dict[type, Any] = {list: _List, dict: _Dict, set: _Set}
