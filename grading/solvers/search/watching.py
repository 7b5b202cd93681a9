"""In the worker: see which states a search expands.

A state is expanded when the search goes through its moves. To look them up, count them, or ask for
the cost of one is no expansion, since right searches do that to states that they only generate.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from .case import State


class Expansions:
    """How often each state was expanded, in the order of the first times, and if h was asked."""

    def __init__(self) -> None:
        self.counts: dict[State, int] = {}
        self.asked_h = False
        self._last: State = None

    def note_h(self) -> None:
        """Note that the search has asked for the heuristic."""
        self.asked_h = True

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
        copy.tell = partial(self.note, state)
        return copy


def _telling(method: Callable[..., Any]) -> Any:
    """The method of a built-in collection, which first tells that it is read."""

    def telling(collection: _Watched, *arguments: Any) -> Any:
        """Tell, and then read."""
        collection.tell()
        return method(collection, *arguments)

    return telling


class _Watched:
    """A collection that calls ``tell`` when it is read. One that the search makes tells nobody."""

    tell: Callable[..., None] = lambda self: None


class Estimates(_Watched, dict[State, float]):
    """The heuristic as a dict."""

    __iter__ = _telling(dict.__iter__)
    __getitem__ = _telling(dict.__getitem__)
    get = _telling(dict.get)


class _List(_Watched, list[Any]):
    __iter__ = _telling(list.__iter__)
    __reversed__ = _telling(list.__reversed__)
    __getitem__ = _telling(list.__getitem__)


class _Dict(_Watched, dict[Any, Any]):
    __iter__ = _telling(dict.__iter__)
    __reversed__ = _telling(dict.__reversed__)
    items = _telling(dict.items)
    keys = _telling(dict.keys)


class _Set(_Watched, set[Any]):
    __iter__ = _telling(set.__iter__)
    __sub__ = _telling(set.__sub__)


_WATCHED: dict[type, Any] = {list: _List, dict: _Dict, set: _Set}
