"""Calls. A user's function is translated in place, with a new scope for each call."""

import functools
import gc
import sysconfig
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from inspect import Parameter, Signature, signature
from types import FunctionType, MethodType
from typing import Any

from .containers import require_hashable
from .library import FUNCTIONS, dict_of
from .merging import contents, recall
from .methods import METHODS
from .objects import is_ordinary_class, made
from .outside import library_name
from .paths import Line
from .scopes import Closure, Method, Scope
from .source import Definition, body_of, definition_of, first_refused, names_in
from .statements import RESULT, Statements
from .terms import Sum, Untranslatable
from .values import (
    Box,
    Outside,
    Value,
    always,
    any_equal,
    describe,
    is_simple,
    kind_of,
    tuple_of,
)

DEEPEST_CALL = 40
_CACHED = type(lru_cache(print))
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # From Python 3.14.
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), "<frozen")
_signature_of = cache(signature)


class Interpreter(Statements):
    """Runs Python on values that depend on the state."""

    def __init__(self, tick: Callable[[int], None], is_possible: Callable[[Sum], bool]) -> None:
        super().__init__(tick, is_possible)
        self._closures: dict[FunctionType, Closure] = {}
        self._calling: list[tuple[Definition, int]] = []  # Each with its path's length.

    def call(self, function: Value, arguments: Sequence[Value], /, **named: Value) -> Value:
        """Translate a call of a user's function, or of a listed library function."""
        if isinstance(function, Closure):
            return self._enter(function, arguments, named)
        if isinstance(function, Method):
            method, given = function.function, [function.owner, *arguments]
            if isinstance(method, Outside):
                return self.call(method, given, **named)
            return self._ours(METHODS[kind_of(function.owner)][method], f".{method}", given, named)
        if not isinstance(function, Outside):
            raise Untranslatable(f"{describe(function)} is called")
        thing, admit = function.thing, partial(self.admissions.admit, name=function.name)
        if (name := library_name(thing)) in FUNCTIONS:
            return self._ours(FUNCTIONS[name], name, arguments, named)
        # A library's function is refused by its name, which says more than a line inside it.
        if type(thing) is FunctionType and not thing.__code__.co_filename.startswith(_LIBRARIES):
            return self._enter(self._closure_of(thing), arguments, named)
        if type(thing) is MethodType:
            return self.call(admit(thing.__func__), [admit(thing.__self__), *arguments], **named)
        if type(thing) is partial and not any(own is _PLACEHOLDER for own in thing.args):
            named = {key: admit(value) for key, value in thing.keywords.items()} | named
            return self.call(admit(thing.func), [*map(admit, thing.args), *arguments], **named)
        if type(thing) is _CACHED:
            return self._cached(function, arguments, named)
        if is_ordinary_class(thing):
            return made(self, function, arguments, named)
        raise Untranslatable(f"{function.name} is not translated")

    def _ours(
        self, meaning: Callable[..., Value], name: str, given: Sequence[Value], named: Any
    ) -> Value:
        """Call the translator's own version of a library function, if it takes these arguments."""
        try:
            _signature_of(meaning).bind(self, *given, **named)
        except TypeError:
            raise Untranslatable(f"{name} is not translated with these arguments") from None
        return meaning(self, *given, **named)

    def _closure_of(self, function: FunctionType) -> Closure:
        """Prepare a user's function for translation: find its source, and read its defaults."""
        if function not in self._closures:
            definition, code = definition_of(function), function.__code__
            if refused := first_refused(definition):
                self.line = Line(code.co_filename, refused[0])
                raise Untranslatable(f"{refused[1]} is not translated")
            last_first = code.co_varnames[: code.co_argcount][::-1]
            defaults = dict(zip(last_first, (function.__defaults__ or ())[::-1], strict=False))
            by_name = function.__kwdefaults__ or {}
            defaults |= {name: own for name, own in by_name.items() if name not in last_first}
            admitted = {name: self.admissions.admit(own, name) for name, own in defaults.items()}
            self._closures[function] = Closure(definition, Scope(function), admitted)
        return self._closures[function]

    def _enter(self, closure: Closure, arguments: Sequence[Value], named: Any) -> Value:
        """Translate one call: run the body in a new scope, and join the paths that return."""
        if len(self._calling) >= DEEPEST_CALL:
            raise Untranslatable(f"calls are nested over {DEEPEST_CALL} deep")
        depth = len(self.path.conditions)
        if any(own is closure.definition and then < depth for own, then in self._calling):
            self.stop_if_impossible()
        self.spend(10)
        given = self._bound(closure, arguments, named)
        assigned, declared = names_in(closure.definition)
        scope = Scope(closure.scope.home, closure.scope, assigned.union(given), declared)
        for name, value in {**given, RESULT: None}.items():
            self.store((scope, name), value)
        caller, line = getattr(self, "scope", scope), self.line
        self.scope = scope
        self._calling.append((closure.definition, depth))
        try:
            self.through(scope, lambda: self.block(body_of(closure.definition)))
        finally:
            self.scope = caller
            self._calling.pop()
        start = Line(scope.home.__code__.co_filename, closure.definition.lineno)
        self.line = line if self._calling else start
        result = recall(self, (scope, RESULT))
        self.forget({(scope, name) for name in (*scope.names, RESULT)})
        return result

    def _bound(self, closure: Closure, arguments: Sequence[Value], named: Any) -> dict[str, Value]:
        """Match the arguments to the parameters as Python does, and give the value of each."""
        parameters = _parameters(closure.definition)
        if any(own.arg in named for own in closure.definition.args.posonlyargs):
            # ``bind_partial`` gets this wrong, each version of Python in its own way.
            raise Untranslatable("a keyword has the name of a positional-only parameter")
        try:
            given = parameters.bind_partial(*arguments, **named).arguments
        except TypeError:
            self.fail("TypeError")
        for name, parameter in parameters.parameters.items():
            if parameter.kind is Parameter.VAR_POSITIONAL:
                given[name] = tuple_of(given.get(name, ()))
            elif parameter.kind is Parameter.VAR_KEYWORD:
                given[name] = dict_of(self, always(given.get(name, {}).items()))
            elif name not in given:
                if name not in closure.defaults:
                    self.fail("TypeError")
                given[name] = closure.defaults[name]
        return given

    def _cached(self, function: Outside, arguments: Sequence[Value], named: Any) -> Value:
        """Translate an ``lru_cache`` as its function, which is sound if the cache starts empty."""
        cached, inner = function.thing, function.thing.__wrapped__
        if not any(inner is held for held in gc.get_referents(cached)):
            raise Untranslatable(f"{function.name} does not wrap the function that it names")
        if _CACHED.cache_info(cached).currsize:
            raise Untranslatable(
                f"{function.name} holds earlier answers; call {function.name}.cache_clear() first"
            )
        for argument in (*arguments, *named.values()):
            require_hashable(self, argument)
        arguments = [any_equal(argument) for argument in arguments]
        named = {name: any_equal(argument) for name, argument in named.items()}
        callee = self.admissions.admit(inner, function.name)
        result, _ = self.watched(lambda: self.call(callee, arguments, **named))
        self._freeze(result)
        return result

    def _freeze(self, value: Value) -> None:
        """Forbid changes to a value that a cache keeps, as it outlives the call."""
        if isinstance(value, Box):
            value.frozen = True
            for _, item in contents(self, value):
                self._freeze(item)
        elif not is_simple(value):
            raise Untranslatable(f"a cache would keep {describe(value)}")


@lru_cache(maxsize=256)
def _parameters(definition: Definition) -> Signature:
    """The signature of a ``def`` or ``lambda``, without its defaults."""
    given = definition.args
    kinds = (
        (given.posonlyargs, Parameter.POSITIONAL_ONLY),
        (given.args, Parameter.POSITIONAL_OR_KEYWORD),
        ([given.vararg] if given.vararg else [], Parameter.VAR_POSITIONAL),
        (given.kwonlyargs, Parameter.KEYWORD_ONLY),
        ([given.kwarg] if given.kwarg else [], Parameter.VAR_KEYWORD),
    )
    return Signature([Parameter(own.arg, kind) for group, kind in kinds for own in group])
