"""Attributes, and objects that the call makes. Such an object is its class and a dict."""

import inspect
from abc import ABCMeta
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

from .changes import dict_of, set_item
from .comparisons import identical
from .containers import looked_up
from .logic import negated
from .methods import METHODS
from .outside import in_classes, is_any, is_passive
from .paths import Run
from .terms import FALSE, Untranslatable
from .values import (
    Function,
    Instance,
    Outside,
    Value,
    always,
    container,
    describe,
    kind_of,
    not_translated,
)

# With any of these, making an object or using its attributes would run code that we do not see.
_HOOKS = "__new__", "__del__", "__getattribute__", "__setattr__", "__dataclass_fields__"
_MISSING = object()
_signature_of = cache(inspect.signature)


def call_ours(
    meaning: Callable[..., Value], name: str, /, *arguments: Value, **named: Value
) -> Value:
    """Call the translator's own version of a library function, if it takes these arguments."""
    try:
        _signature_of(meaning).bind(*arguments, **named)
    except TypeError:
        raise Untranslatable(f"{name} is not translated with these arguments") from None
    return meaning(*arguments, **named)


def is_ordinary_class(thing: Any) -> bool:
    """Whether this is a class whose objects are nothing but a dict of attributes."""
    if not is_any(type(thing), (type, ABCMeta)) or inspect.isabstract(thing):
        return False
    has_hooks = any(len(in_classes(thing, hook)) > len(in_classes(object, hook)) for hook in _HOOKS)
    return bool(thing.__dictoffset__) and not has_hooks


def made(run: Run, kind: Outside, /, *arguments: Value, **named: Value) -> Instance:
    """``kind(*arguments, **named)``."""
    new = Instance(kind, container(dict, ()))
    if _in_class(new, "__init__") is not object.__init__:
        result = run.call(_of_class(run, new, "__init__"), *arguments, **named)
        run.fails_if(negated(identical(run, result, None)), "TypeError")
    elif arguments or named:
        run.fail("TypeError")
    return new


def namespace(run: Run, /, **named: Value) -> Instance:
    """``SimpleNamespace(**named)``."""
    kind = Outside(SimpleNamespace, "SimpleNamespace")
    return Instance(kind, dict_of(run, always(named.items())))


def attribute(run: Run, owner: Value, name: str) -> Value:
    """``owner.name``. An object's own attribute hides one of its class."""
    if isinstance(owner, Outside):
        return run.admissions.attribute(owner, name)
    if not isinstance(owner, Instance):
        if not (meaning := METHODS.get(kind_of(owner), {}).get(name)):
            raise not_translated(f".{name}", owner)
        return Function(partial(call_ours, meaning, f".{name}", run, owner))
    is_own, value = looked_up(run, owner.attributes, name)
    if is_own is FALSE and _in_class(owner, name) is not _MISSING:
        return _of_class(run, owner, name)
    run.fails_if(negated(is_own), "AttributeError")
    return value


def set_attribute(run: Run, owner: Value, name: str, value: Value) -> None:
    """``owner.name = value``. A property or a slot would step in, so those are refused."""
    if not isinstance(owner, Instance):
        raise Untranslatable(f"{describe(owner)} that may outlive the call is changed")
    if not is_passive(_in_class(owner, name)):
        raise Untranslatable(f"setting {owner.kind.name}.{name} is not translated")
    set_item(run, owner.attributes, name, value)


def _of_class(run: Run, owner: Instance, name: str) -> Value:
    """What the class gives the object under this name: a method, a property or a constant."""
    found, called = _in_class(owner, name), f"{owner.kind.name}.{name}"
    if type(found) is FunctionType:
        return Function(partial(run.call, Outside(found, called), owner))
    if type(found) is property:
        return run.call(Outside(found.fget, called), owner)
    return run.admissions.attribute(owner.kind, name)


def _in_class(owner: Instance, name: str) -> Any:
    """Look up a name in the object's class, and then in its bases."""
    return next(iter(in_classes(owner.kind.thing, name)), _MISSING)
