"""Objects that the call makes, such as a search node. An object is its class and a dict."""

import inspect
from abc import ABCMeta
from collections.abc import Sequence
from types import FunctionType, SimpleNamespace
from typing import Any

from .changes import set_item
from .comparisons import is_none
from .containers import looked_up
from .logic import negated
from .outside import in_classes, is_any, is_passive
from .paths import Run
from .scopes import Method
from .terms import FALSE, Untranslatable
from .values import Instance, Outside, Value, container, describe

# With any of these, making an object or using its attributes would run code that we do not see.
_HOOKS = "__new__", "__del__", "__getattribute__", "__setattr__", "__dataclass_fields__"
_MISSING = object()


def is_ordinary_class(thing: Any) -> bool:
    """Whether this is a class whose objects are nothing but a dict of attributes."""
    if not is_any(type(thing), (type, ABCMeta)) or inspect.isabstract(thing):
        return False
    has_hooks = any(len(in_classes(thing, hook)) > len(in_classes(object, hook)) for hook in _HOOKS)
    return bool(thing.__dictoffset__) and not has_hooks


def made(run: Run, kind: Outside, arguments: Sequence[Value], named: Any) -> Instance:
    """``kind(*arguments, **named)``."""
    new = Instance(kind, container(dict, ()))
    if _in_class(new, "__init__") is not object.__init__:
        result = run.call(_of_class(run, new, "__init__"), arguments, **named)
        run.fails_if(negated(is_none(result)), "TypeError")
    elif arguments or named:
        run.fail("TypeError")
    return new


def namespace(run: Run, /, **named: Value) -> Instance:
    """``SimpleNamespace(**named)``."""
    new = Instance(Outside(SimpleNamespace, "SimpleNamespace"), container(dict, ()))
    for name, value in named.items():
        set_attribute(run, new, name, value)
    return new


def attribute_of(run: Run, owner: Instance, name: str) -> Value:
    """``owner.name``. The object's own attribute hides one of its class."""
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
        return Method(owner, Outside(found, called))
    if type(found) is property:
        return run.call(Outside(found.fget, called), [owner])
    return run.admissions.attribute(owner.kind, name)


def _in_class(owner: Instance, name: str) -> Any:
    """Look up a name in the object's class, and then in its bases."""
    return next(iter(in_classes(owner.kind.thing, name)), _MISSING)
