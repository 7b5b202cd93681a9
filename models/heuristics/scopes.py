"""Where a name is looked up: in its function, in those around it, and then outside the call."""

from .merging import recall
from .paths import Run
from .terms import Untranslatable
from .values import Value


def read_name(run: Run, name: str) -> Value:
    """What the name stands for now."""
    home, variables, _ = run.scope
    if variable := variables.get(name):
        return recall(run, variable)
    for names in home.__globals__, home.__builtins__:
        if type(names) is not dict:
            raise Untranslatable("the function's globals are not a plain dict")
        if name in names:
            return run.admissions.admit(names[name], name)
    return run.fail("NameError")


def write_name(run: Run, name: str, value: Value) -> None:
    """Assign to a local variable."""
    if not (variable := run.scope.variables[name]):
        raise Untranslatable(f"the global {name} is changed")
    run.store(variable, value)
