"""Where a name is looked up: in its function, in those around it, and then outside the call."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .merging import recall
from .paths import Local, Run
from .source import Definition
from .terms import Symbolic, Untranslatable
from .values import Value


class Scope(NamedTuple):
    """What one call or one comprehension sees. ``home`` is the real function around it."""

    home: Any
    variables: dict[str, Local | None]  # None for a name that is declared global.


@dataclass(eq=False)
class Closure(Symbolic):
    """A function with the scope that it was defined in."""

    definition: Definition
    scope: Scope
    defaults: dict[str, Value]


def read_name(run: Run, scope: Scope, name: str) -> Value:
    """What the name stands for now."""
    if variable := scope.variables.get(name):
        return recall(run, variable)
    for names in scope.home.__globals__, scope.home.__builtins__:
        if type(names) is not dict:
            raise Untranslatable("the function's globals are not a plain dict")
        if name in names:
            return run.admissions.admit(names[name], name)
    return run.fail("NameError")


def write_name(run: Run, scope: Scope, name: str, value: Value) -> None:
    """Assign to a local variable."""
    if not (variable := scope.variables[name]):
        raise Untranslatable(f"the global {name} is changed")
    run.store(variable, value)
