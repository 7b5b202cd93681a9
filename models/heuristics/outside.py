"""What a function may take from outside the call: plain data, functions and attributes.

Types are matched exactly, since a subclass could give any operator another meaning.
"""

import copy
import inspect
import math
from types import BuiltinFunctionType, ClassMethodDescriptorType, FunctionType, ModuleType
from typing import Any

from .terms import Untranslatable
from .values import LONGEST, Box, Outside, Value, always

_SCALARS = (type(None), bool, int, float, str)
_DESCRIPTOR = "__get__", "__set__", "__delete__"
_IMMUTABLE_TYPE = 1 << 8  # A flag that no class statement can set.
_ORDINARY_LOOKUPS = object.__getattribute__, type.__getattribute__, ModuleType.__getattribute__


class Admissions:
    """Decides which objects from outside the call may be used. Each is examined only once."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[Any, bool]] = {}

    def admit(self, thing: Any, name: str) -> Value:
        """Return plain data as it is. Wrap anything else, so that none of its code can run."""
        if self._is_data(thing):
            return thing
        if type(thing) is tuple or type(thing) is list:
            items = (self.admit(item, f"an item of {name}") for item in thing)
            return Box(type(thing), always(items), frozen=True)
        return Outside(thing, name)

    def attribute(self, owner: Outside, name: str) -> Value:
        """``owner.name``, if finding it runs no code of the user's."""
        thing, called = owner.thing, f"{owner.name}.{name}"
        found = inspect.getattr_static(thing, name, self)
        is_harmless = all(map(is_passive, [found, *in_classes(type(thing), name)]))
        lookup = in_classes(type(thing), "__getattribute__")[0]
        if found is self or not is_any(lookup, _ORDINARY_LOOKUPS) or not is_harmless:
            raise Untranslatable(f"{called} is not translated")
        return self.admit(getattr(thing, name), called)

    def _is_data(self, thing: Any) -> bool:
        """Whether it is made of numbers, strings and built-in containers alone."""
        kind = type(thing)
        if kind is range:
            return not thing[LONGEST:]
        if is_any(kind, _SCALARS):
            return not (kind is float and math.isnan(thing))
        if not is_any(kind, (tuple, list, set, frozenset, dict)):
            return False
        if id(thing) not in self._seen:
            parts = [*thing, *thing.values()] if kind is dict else thing
            self._seen[id(thing)] = thing, all(map(self._is_data, parts))
        return self._seen[id(thing)][1]


def library_name(thing: Any) -> str | None:
    """The name that a library gave this thing, such as ``math.ceil``, wherever it is kept now.

    What a module holds under a name proves nothing, as in ``copy.deepcopy = copy.copy``.
    """
    kind = type(thing)
    if kind is ModuleType:
        return str(thing.__name__)
    if kind is BuiltinFunctionType:
        return f"{library_name(thing.__self__)}.{thing.__name__}"
    if kind is type and thing.__flags__ & _IMMUTABLE_TYPE:
        return f"{thing.__module__}.{thing.__name__}"
    if kind is FunctionType and thing.__code__.co_filename == copy.__file__:
        return f"copy.{thing.__code__.co_name}"
    return None


def is_passive(attribute: Any) -> bool:
    """Whether an attribute is a method or a plain value, so that reading it runs no code."""
    is_wrapped = is_any(type(attribute), (staticmethod, classmethod))
    kind = type(attribute.__func__ if is_wrapped else attribute)
    if is_any(kind, (FunctionType, ClassMethodDescriptorType)):
        return True
    return not any(in_classes(type(attribute), hook) for hook in _DESCRIPTOR)


def in_classes(kind: type, name: str) -> list[Any]:
    """What the class and its bases have under this name, in the order in which Python looks."""
    # A metaclass could give ``kind.__mro__`` and ``vars(kind)`` other meanings.
    bases_of, names_of = (vars(type)[slot].__get__ for slot in ("__mro__", "__dict__"))
    return [names[name] for names in map(names_of, bases_of(kind)) if name in names]


def is_any(thing: object, choices: tuple[object, ...]) -> bool:
    """``in`` by identity, since ``==`` may be the user's."""
    return any(thing is choice for choice in choices)
