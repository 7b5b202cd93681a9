"""Reading the parameter list of a user's function, to see how it can be called."""

from collections.abc import Callable
from contextlib import suppress
from inspect import Parameter, Signature, signature
from typing import Any

Function = Callable[..., Any]
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def signature_of(function: Function) -> Signature:
    """The function's signature. One that does not tell is taken to accept anything.

    A decorator's own parameters count, unless it only passes on ``*args`` and ``**kwargs``.
    """
    for follow_wrapped in (False, True):
        with suppress(TypeError, ValueError):  # Some compiled functions have no signature.
            found = signature(function, follow_wrapped=follow_wrapped)
            kinds = [parameter.kind for parameter in found.parameters.values()]
            if follow_wrapped or not kinds or kinds[0] not in _VARIADIC:
                return found
    return signature(lambda *args, **kwargs: None)


def parameter_names(function: Function) -> list[str]:
    """The names of all its parameters, in order."""
    return list(signature_of(function).parameters)


def required_parameters(function: Function) -> list[Parameter]:
    """The parameters that a call must fill."""
    return [
        parameter
        for parameter in signature_of(function).parameters.values()
        if parameter.default is Parameter.empty and parameter.kind not in _VARIADIC
    ]


def accepts(function: Function, count: int) -> bool:
    """Whether it can be called with this many positional arguments.

    >>> accepts(lambda state, goal=None: 0, 1), accepts(lambda state: 0, 2)
    (True, False)
    """
    try:
        signature_of(function).bind(*range(count))
    except TypeError:
        return False
    return True
