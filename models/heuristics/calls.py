"""Calls. A user's function is translated in place, with a new scope for each call."""

import ast
import functools
import gc
import sysconfig
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from inspect import Parameter, Signature
from types import FunctionType, MethodType
from typing import Any

from .changes import dict_of
from .containers import require_hashable
from .library import FUNCTIONS
from .merging import contents
from .objects import Method, call_ours, is_ordinary_class, made
from .outside import library_name
from .paths import Line, Local
from .scopes import Closure, Scope, read_name, write_name
from .source import Definition, body_of, definition_of, names_in, private_names
from .statements import RESULT, Statements
from .terms import Sum, Untranslatable
from .values import Box, Outside, Value, always, any_equal, describe, is_simple, tuple_of

DEEPEST_CALL = 40
_CACHED = type(lru_cache(print))
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # From Python 3.14.
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), "<frozen")
# Even where it is never run, each of these changes what the function or its names are.
_NEVER = {ast.Yield: "yield", ast.YieldFrom: "yield", ast.Await: "await", ast.NamedExpr: ":="}


class Interpreter(Statements):
    """Runs Python on values that depend on the state."""

    def __init__(self, tick: Callable[[int], None], is_possible: Callable[[Sum], bool]) -> None:
        super().__init__(tick, is_possible)
        self._closure_of = cache(self._prepared)
        self._calling: list[tuple[Definition, int]] = []  # Each with its path's length.

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        """Translate a call of a user's function, or of a listed library function."""
        if isinstance(function, Closure):
            return self._enter(function, arguments, named)
        if isinstance(function, Method):
            return function.call(*arguments, **named)
        if not isinstance(function, Outside):
            raise Untranslatable(f"{describe(function)} is called")
        thing, admit = function.thing, partial(self.admissions.admit, name=function.name)
        if meaning := FUNCTIONS.get(library_name(thing)):
            return call_ours(meaning, function.name, self, *arguments, **named)
        # A library's function is refused by its name, which says more than a line inside it.
        if type(thing) is FunctionType and not thing.__code__.co_filename.startswith(_LIBRARIES):
            return self._enter(self._closure_of(thing), arguments, named)
        if type(thing) is MethodType:
            return self.call(admit(thing.__func__), admit(thing.__self__), *arguments, **named)
        if type(thing) is partial and not any(own is _PLACEHOLDER for own in thing.args):
            named = {key: admit(value) for key, value in thing.keywords.items()} | named
            return self.call(admit(thing.func), *map(admit, thing.args), *arguments, **named)
        if type(thing) is _CACHED:
            return self._cached(function, arguments, named)
        if is_ordinary_class(thing):
            return made(self, function, *arguments, **named)
        raise Untranslatable(f"{function.name} is not translated")

    def _prepared(self, function: FunctionType) -> Closure:
        """A user's function with its source, its defaults and its free variables."""
        definition, code, admit = definition_of(function), function.__code__, self.admissions.admit
        for node in ast.walk(definition):
            if node is not definition and (construct := self._never_translated(node)):
                self.line = Line(function, node.lineno)  # type: ignore[attr-defined]
                raise Untranslatable(f"{construct} is not translated")
        last_first = code.co_varnames[: code.co_argcount][::-1]
        defaults = dict(zip(last_first, (function.__defaults__ or ())[::-1], strict=False))
        by_name = function.__kwdefaults__ or {}
        defaults |= {name: own for name, own in by_name.items() if name not in last_first}
        free: dict[str, Any] = {name: Local() for name in code.co_freevars}
        for name, cell in zip(free, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # The variable is not set.
                free[name].initial = admit(cell.cell_contents, name)
        admitted = {name: admit(own, name) for name, own in defaults.items()}
        return Closure(definition, Scope(function, free), admitted)

    def _never_translated(self, node: ast.AST) -> str | None:
        """The node's name, if it rules out the whole function even where it is never run."""
        if isinstance(node, ast.stmt) and not self.method_for(node):
            return type(node).__name__.lower().removesuffix("def")
        return next((f"the name {name}" for name in private_names(node)), _NEVER.get(type(node)))

    def _enter(self, closure: Closure, arguments: Sequence[Value], named: Any) -> Value:
        """Translate one call: run the body in a new scope, and join the paths that return."""
        definition, depth = closure.definition, len(self.path.conditions)
        if len(self._calling) >= DEEPEST_CALL:
            raise Untranslatable(f"calls are nested over {DEEPEST_CALL} deep")
        if any(own is definition and then < depth for own, then in self._calling):
            self.stop_if_impossible()
        self.spend(10)
        given, body = self._bound(closure, arguments, named) | {RESULT: None}, body_of(definition)
        assigned, declared = names_in(*body)
        line = self.line if self._calling else Line(closure.scope.home, definition.lineno)
        with self.inside(closure.scope, [*given, *assigned], declared):
            for name, value in given.items():
                write_name(self, self.scope, name, value)
            self._calling.append((definition, depth))
            try:
                self.through("return", lambda: self.block(body))
            finally:
                self._calling.pop()
            self.line = line
            return read_name(self, self.scope, RESULT)

    def _bound(self, closure: Closure, arguments: Sequence[Value], named: Any) -> dict[str, Value]:
        """Match the arguments to the parameters as Python does, and give the value of each."""
        declared, signature = closure.definition.args, _signature(closure.definition)
        if any(own.arg in named for own in declared.posonlyargs):
            # ``bind_partial`` gets this wrong, each version of Python in its own way.
            raise Untranslatable("a keyword has the name of a positional-only parameter")
        try:
            given = signature.bind_partial(*arguments, **named).arguments
        except TypeError:
            self.fail("TypeError")
        if rest := declared.vararg:
            given[rest.arg] = tuple_of(given.get(rest.arg, ()))
        if rest := declared.kwarg:
            given[rest.arg] = dict_of(self, always(given.get(rest.arg, {}).items()))
        try:
            return {name: (closure.defaults | given)[name] for name in signature.parameters}
        except KeyError:
            self.fail("TypeError")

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
        result, _ = self.watched(lambda: self.call(callee, *arguments, **named))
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
def _signature(definition: Definition) -> Signature:
    """The signature of a ``def`` or ``lambda``, without its defaults."""
    given = definition.args
    kinds = (
        (given.posonlyargs, Parameter.POSITIONAL_ONLY),
        (given.args, Parameter.POSITIONAL_OR_KEYWORD),
        ([given.vararg], Parameter.VAR_POSITIONAL),
        (given.kwonlyargs, Parameter.KEYWORD_ONLY),
        ([given.kwarg], Parameter.VAR_KEYWORD),
    )
    return Signature([Parameter(own.arg, kind) for group, kind in kinds for own in group if own])
