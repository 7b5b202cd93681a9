"""Calls. A user's function is translated in place, with a new scope for each call."""

import ast
import functools
import gc
import sysconfig
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from inspect import Parameter, Signature
from types import FunctionType, MethodType
from typing import Any

from .changes import dict_of
from .containers import require_hashable
from .library import FUNCTIONS
from .merging import contents
from .objects import call_ours, is_ordinary_class, made
from .outside import is_any, library_name
from .paths import Line, Local, Scope
from .scopes import read_name, write_name
from .source import Definition, body_of, definition_of, names_in, private_names
from .statements import RESULT, Statements
from .terms import Untranslatable
from .values import Box, Function, Outside, Value, always, any_equal, describe, is_simple, tuple_of

DEEPEST_CALL = 40
_CACHED = type(lru_cache(print))
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # From Python 3.14.
_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), "<frozen")
# Even where it is never run, each of these changes what the function or its names are.
_NEVER = {ast.Yield: "yield", ast.YieldFrom: "yield", ast.Await: "await", ast.NamedExpr: ":="}


class Interpreter(Statements):
    """Runs Python on values that depend on the state."""

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        """Translate a call of a user's function, or of a listed library function."""
        if isinstance(function, Function):
            return function.call(*arguments, **named)
        if not isinstance(function, Outside):
            raise Untranslatable(f"{describe(function)} is called")
        thing, admit = function.thing, partial(self.admissions.admit, name=function.name)
        if meaning := FUNCTIONS.get(library_name(thing)):
            return call_ours(meaning, function.name, self, *arguments, **named)
        # A library's function is refused by its name, which says more than a line inside it.
        if type(thing) is FunctionType and not thing.__code__.co_filename.startswith(_LIBRARIES):
            return self._prepared(thing)(*arguments, **named)
        if type(thing) is MethodType:
            return self.call(admit(thing.__func__), admit(thing.__self__), *arguments, **named)
        if type(thing) is partial and not is_any(_PLACEHOLDER, thing.args):
            named = {key: admit(value) for key, value in thing.keywords.items()} | named
            return self.call(admit(thing.func), *map(admit, thing.args), *arguments, **named)
        if type(thing) is _CACHED:
            return self._cached(function, arguments, named)
        if is_ordinary_class(thing):
            return made(self, function, *arguments, **named)
        raise Untranslatable(f"{function.name} is not translated")

    def on_lambda(self, node: Definition) -> Function:
        """Make the function of an inner ``lambda`` or ``def``, and evaluate its defaults."""
        given = node.args
        positional = given.posonlyargs + given.args
        with_defaults = [
            *zip(positional[-len(given.defaults) :], given.defaults, strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {own.arg: self.visit(default) for own, default in with_defaults if default}
        return Function(partial(self._enter, node, self.scope, defaults))

    def on_functiondef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list or getattr(node, "type_params", None):
            raise Untranslatable("a decorator inside a function is not translated")
        # Python may evaluate annotations before it binds the name, so they must be harmless.
        notes = [part.annotation for part in ast.walk(node.args) if isinstance(part, ast.arg)]
        for note in filter(None, [*notes, node.returns]):
            if not isinstance(note, ast.Name | ast.Constant):
                raise Untranslatable("an inner function's annotations must be plain names")
            self.visit(note)
        write_name(self, node.name, self.on_lambda(node))

    @cached_property
    def _prepared(self) -> Callable[[FunctionType], Callable[..., Value]]:
        """``_prepare``, which each run does once for each function."""
        return cache(self._prepare)

    def _prepare(self, function: FunctionType) -> Callable[..., Value]:
        """What translates a call of a user's function, given its source, defaults and closure."""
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
        return partial(self._enter, definition, Scope(function, free), admitted)

    def _never_translated(self, node: ast.AST) -> str | None:
        """The node's name, if it rules out the whole function even where it is never run."""
        if isinstance(node, ast.stmt) and not self.method_for(node):
            return type(node).__name__.lower().removesuffix("def")
        return next((f"the name {name}" for name in private_names(node)), _NEVER.get(type(node)))

    def _enter(
        self,
        definition: Definition,
        around: Scope,
        defaults: dict[str, Value],
        /,
        *given: Value,
        **named: Value,
    ) -> Value:
        """Translate one call: run the body in a new scope, and join the paths that return."""
        calls, depth = self.scope.calls, len(self.path.conditions)
        if len(calls) >= DEEPEST_CALL:
            raise Untranslatable(f"calls are nested over {DEEPEST_CALL} deep")
        if any(own is definition and then < depth for own, then in calls):
            self.stop_if_impossible()
        self.spend(10)
        values = self._bound(definition, defaults, given, named) | {RESULT: None}
        body = body_of(definition)
        assigned, declared = names_in(*body)
        line = self.line if calls else Line(around.home, definition.lineno)
        around = around._replace(calls=(*calls, (definition, depth)))
        with self.inside(around, [*values, *assigned], declared):
            for name, value in values.items():
                write_name(self, name, value)
            self.through("return", lambda: self.block(body))
            self.line = line
            return read_name(self, RESULT)

    def _bound(
        self,
        definition: Definition,
        defaults: dict[str, Value],
        arguments: Sequence[Value],
        named: dict[str, Value],
    ) -> dict[str, Value]:
        """Match the arguments to the parameters as Python does, and give the value of each."""
        declared, signature = definition.args, _signature(definition)
        if any(own.arg in named for own in declared.posonlyargs):
            # ``bind_partial`` gets this wrong, each version of Python in its own way.
            raise Untranslatable("a keyword has the name of a positional-only parameter")
        try:
            given = signature.bind_partial(*arguments, **named).arguments
            if rest := declared.vararg:
                given[rest.arg] = tuple_of(given.get(rest.arg, ()))
            if rest := declared.kwarg:
                given[rest.arg] = dict_of(self, always(given.get(rest.arg, {}).items()))
            return {name: (defaults | given)[name] for name in signature.parameters}
        except (TypeError, KeyError):  # An argument is unknown, or is missing.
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
