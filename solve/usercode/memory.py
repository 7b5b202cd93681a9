"""What a user's function remembers from one call to the next, and how to make it forget.

A cache under a key that two states share gives the second state the first one's value. No order
of calls is sure to show that. Asking about each state with an empty cache is.
"""

import gc
import operator
import random
import sys
import sysconfig
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from io import IOBase
from itertools import count
from logging import Logger
from types import CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ...puzzles.errors import HeuristicError
from .heuristic import Unreadable
from .loading import is_ours

_CACHED = type(lru_cache(print))
_CONTAINERS = (dict, set, list, deque, bytearray, array, np.ndarray, CellType, type)
_STREAMS = (count, random.Random)
_ATOMS = (int, float, str, type(None))
_PYTHON = sysconfig.get_path("stdlib")


class Memory:
    """The containers that some code can reach, with what they hold now.

    They are its globals, closures, defaults and attributes, and all that is inside those.
    """

    def __init__(self, *roots: object) -> None:
        self._roots = roots
        self.caches: list[tuple[Any, Any]] = []  # Each container that calls change, and its blank.
        things = _reachable(roots)
        self._held = {
            id(thing): (thing, _contents(thing))
            for thing in things
            if isinstance(thing, _CONTAINERS)
        }
        self._streams = [own for own in things if own is random or type(own) in _STREAMS]
        self._drawn = [*map(_position, self._streams)]
        self._empty_caches = [
            thing for thing in things if type(thing) is _CACHED and not thing.cache_info().currsize
        ]

    def has_drawn(self) -> bool:
        """Whether a number has been drawn from a counter or a random generator."""
        return self._drawn != [*map(_position, self._streams)]

    def changed(self) -> list[tuple[Any, Any]]:
        """Each container that has changed, with what it held."""
        return [pair for pair in self._held.values() if not _still_holds(*pair)]

    def restore(self) -> None:
        """Put everything back as it was."""
        _refill(self.changed())
        for cached in self._empty_caches:
            cached.cache_clear()

    def find_caches(self, ask: Callable[[Sequence[Any]], None], states: Sequence[Any]) -> None:
        """List in ``caches`` whatever ``ask`` leaves behind from one of the states to the next.

        What the first call builds and no later one changes is a table, which may stay.
        """
        self.restore()
        ask(states[:1])
        early = Memory(*self._roots)
        ask(states[1:])
        self.caches = [(holder, self._blank(holder, held)) for holder, held in early.changed()]
        self.restore()
        early.restore()

    def erase(self) -> None:
        """Empty the ``caches``."""
        _refill(self.caches)

    def keeps_count(self, call: Callable[[], object]) -> bool:
        """Whether making one call twice in a row adds to the memory, as no cache would."""
        self.erase()
        try:
            call()
            counts = [*self._counts()]
            call()
        except HeuristicError:
            return True  # It has read a variable that was made unreadable.
        return counts != [*self._counts()]

    def _counts(self) -> Iterator[int]:
        """The size of each of the ``caches``, and the whole numbers in it."""
        for holder, _ in self.caches:
            items = _items(_contents(holder))
            yield len(items)
            yield from (item for item in items if type(item) is int)

    def _blank(self, holder: Any, early: Any) -> Any:
        """What a container should hold before each call, given what it held after the first.

        A variable that calls keep replacing, such as a count or the last answer, is made
        unreadable: a function that still gives the same values cannot depend on it.
        """
        is_keyed = isinstance(early, dict)
        _, fresh = self._held.get(id(holder), (holder, {} if is_keyed else early))
        if not is_keyed:
            return fresh
        now, blank = _contents(holder), {}
        for key in filter(early.__contains__, fresh):
            is_replaced = fresh[key] is not early[key] is not now.get(key)
            blank[key] = Unreadable() if is_replaced else early[key]
        return blank


def _reachable(roots: Iterable[object]) -> list[Any]:
    """All the objects that the roots lead to, short of the insides of libraries."""
    found: dict[int, Any] = {}
    namespaces, waiting = [], list(roots)
    while waiting:
        thing = waiting.pop()
        if type(thing) not in _ATOMS and id(thing) not in found:
            found[id(thing)] = thing
            waiting += _parts(thing)
            if namespace := _users_namespace(thing):
                namespaces.append(namespace)
    return [*found.values(), *namespaces]


def _parts(thing: Any) -> Iterable[Any]:
    """The objects that one leads to directly. Of its globals, a function reaches those it names."""
    namespace = _users_namespace(thing)
    if isinstance(thing, FunctionType):
        names = [*_names(thing.__code__)] if namespace else []
        own = thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing)
        return *own, *map(namespace.get, names), *map(sys.modules.get, names)
    if isinstance(thing, ModuleType):
        return [part for name, part in namespace.items() if not name.startswith("__")]
    # Putting back half of what a package has changed could break it. A mapping may be a cache.
    kind = thing if isinstance(thing, type) else type(thing)
    file = str(getattr(sys.modules.get(kind.__module__), "__file__", ""))
    if _is_installed(file) and not issubclass(kind, Mapping):
        return ()
    if isinstance(thing, type):
        return *thing.__bases__, *vars(thing).values()
    if type(thing) is _CACHED:
        return [thing.__wrapped__]  # Its own key is all the arguments, which no two states share.
    if isinstance(thing, FrameType | Logger | IOBase):  # These lead to the whole program.
        return ()
    attributes = None
    with suppress(AttributeError):  # Python makes an object's dict only when someone asks for it.
        attributes = object.__getattribute__(thing, "__dict__")
    return attributes, *gc.get_referents(thing)


def _names(code: CodeType) -> Iterator[str]:
    """The global names and attributes in some code, and in the functions inside it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _users_namespace(thing: object) -> dict[str, Any]:
    """The globals of a function or a module, unless it is Python's, a package's or ours."""
    if isinstance(thing, FunctionType):
        namespace = thing.__globals__
        file = str(namespace.get("__file__") or thing.__code__.co_filename)
    elif isinstance(thing, ModuleType):
        namespace = vars(thing)
        file = str(namespace.get("__file__") or _PYTHON)
    else:
        return {}
    return {} if file.startswith(_PYTHON) or _is_installed(file) or is_ours(file) else namespace


def _is_installed(file: str) -> bool:
    """Whether a file of code belongs to an installed package other than this one."""
    return ("site-packages" in file or "dist-packages" in file) and not is_ours(file)


def _position(stream: Any) -> object:
    """How far a counter or a random generator has come."""
    return repr(stream) if type(stream) is count else stream.getstate()


def _contents(holder: Any) -> Any:
    """A shallow copy. That of a class or of a closure's cell is a dict."""
    if isinstance(holder, CellType):
        return dict(enumerate(gc.get_referents(holder)))
    if isinstance(holder, type):
        return dict(vars(holder))
    return dict(holder) if isinstance(holder, dict) else copy(holder)


def _items(contents: Any) -> Any:
    """All that a container's contents are made of: of a dict, the keys and the values."""
    if isinstance(contents, np.ndarray):
        return contents.ravel().tolist()
    return [*contents, *contents.values()] if isinstance(contents, dict) else contents


def _still_holds(holder: Any, held: Any) -> bool:
    """Whether a container has the very items that it had. ``==`` might run a user's code."""
    now = _contents(holder)
    if isinstance(held, np.ndarray):
        return bool(now.tobytes() == held.tobytes())
    if isinstance(held, set | bytearray | array):
        return bool(now == held)
    return len(now) == len(held) and all(map(operator.is_, _items(now), _items(held)))


def _refill(pairs: list[tuple[Any, Any]]) -> None:
    """Give each container these contents."""
    for holder, held in pairs:
        if isinstance(holder, dict | set):
            holder.clear()
            holder.update(held)
        elif isinstance(holder, CellType):
            holder.cell_contents = held.get(0)
        elif isinstance(holder, type):
            for name in vars(holder).keys() - held.keys():
                delattr(holder, name)
            for name, value in held.items():
                if vars(holder).get(name) is not value:
                    setattr(holder, name, value)
        elif isinstance(holder, deque):
            holder.clear()
            holder.extend(held)
        else:
            holder[:] = held
