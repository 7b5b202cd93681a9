"""Where a name is looked up: in its function, in those around it, and then outside the call."""

import ast
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from .merging import recall
from .paths import Run
from .source import Definition
from .terms import Untranslatable, serial
from .values import Outside, Symbolic, Value


@dataclass(eq=False)
class Scope:
    """One call of a function, or one comprehension. ``home`` is the real function around it."""

    home: FunctionType
    parent: "Scope | None" = None
    names: frozenset[str] = frozenset()
    declared_global: frozenset[str] = frozenset()
    loop: ast.stmt | None = None  # The innermost one that is running.
    born: int = field(default_factory=serial.__next__)


@dataclass(eq=False)
class Closure(Symbolic):
    """A function with the scope that it was defined in."""

    definition: Definition
    scope: Scope
    defaults: dict[str, Value]


@dataclass(eq=False)
class Method(Symbolic):
    """A method that is not yet called: one of ours by its name, or a user's function."""

    owner: Value
    function: str | Outside


def read_name(run: Run, scope: Scope, name: str) -> Value:
    """What the name stands for now."""
    around: Scope | None = scope
    while around and name not in around.declared_global:
        if name in around.names:
            return recall(run, (around, name))
        around = around.parent
    home: Any = scope.home
    if not around and name in home.__code__.co_freevars:
        cell = home.__closure__[home.__code__.co_freevars.index(name)]
        try:
            return run.admissions.admit(cell.cell_contents, name)
        except ValueError:
            run.fail("NameError")
    for names in home.__globals__, home.__builtins__:
        if type(names) is not dict:
            raise Untranslatable("the function's globals are not a plain dict")
        if name in names:
            return run.admissions.admit(names[name], name)
    return run.fail("NameError")


def write_name(run: Run, scope: Scope, name: str, value: Value) -> None:
    """Assign to a local variable."""
    if name not in scope.names:
        raise Untranslatable(f"the global {name} is changed")
    run.store((scope, name), value)
