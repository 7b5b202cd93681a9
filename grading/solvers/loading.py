"""Load a solver's file, in the worker, without its demo.

The file runs one statement at a time. One that calls the solver or asks for input is left out, and
one that fails is passed over. A solver that needs what they would have made gets no verdict.
"""

import __future__

import ast
import inspect
import os
import reprlib
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ...formats.safe_write import protect
from ...graph.costs import as_number
from ...puzzles.errors import InputError
from ...solve.usercode.loading import (
    attempt,
    describe,
    empty_module,
    load_module,
    member,
    names_code,
    owns_its_name,
    read_source,
)
from .expressions import is_from_an_expression
from .processes import can_fork
from .worker import CannotTest, Worker

Function = Callable[..., Any]
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_READS_INPUT = ("input", "stdin")


@dataclass
class Loaded:
    """A user's module, and the function in it if one was named.

    ``undefined`` says why each name that the file should have defined is missing.
    """

    module: ModuleType
    name: str = ""
    function: Function = print
    notes: list[str] = field(default_factory=list)
    undefined: dict[str, str] = field(default_factory=dict)
    mentioned: set[str] = field(default_factory=set)  # Every name in its code.

    def names(self) -> dict[str, Any]:
        """The globals, and a function that was handed to us under its name."""
        return vars(self.module) | {self.name: self.function}

    def member(self, name: str) -> Any:
        """What a name, which may be dotted, stands for."""
        first = name.partition(".")[0]
        if first in self.undefined and not hasattr(self.module, first):
            raise InputError(f"{first} is not defined, as {self.undefined[first]}")
        return member(self.module, name)

    @contextmanager
    def excusing(self) -> Iterator[None]:
        """Do not blame the solver for an error in its call, or in how we run its file."""
        try:
            yield
        except (FileNotFoundError, ImportError) as error:
            raise CannotTest(f"it raised {describe(error)}, in a copy of its folder") from None
        except Exception as error:
            missing = isinstance(error, NameError) and error.name
            if missing and (why := self.undefined.get(missing) or self.undefined.get("*")):
                raise CannotTest(f"it needs {missing}, but {why}") from None
            if is_from_an_expression(error):
                raise CannotTest(f"it raised {describe(error)}, outside the solver") from None
            raise


def function_worker(solver: str | Function, seconds: float, called: Collection[str] = ()) -> Worker:
    """A worker that has loaded a function, FILE.py:NAME, MODULE:NAME or FILE.py.

    The file's demo is known by its call of that function, or of one of those that are ``called``.
    """
    if not isinstance(solver, str):
        module = inspect.getmodule(solver)
        file = getattr(module, "__file__", None) or "notebook.py"
        if module and not (can_fork() or "-packages" in file):
            cloudpickle.register_pickle_by_value(module)  # A new interpreter may not find it.
        return Worker(partial(_handed, solver, not can_fork()), seconds, Path(file).absolute())
    source, _, name = solver.rpartition(":") if names_code(solver) else (solver, "", "")
    is_file = source.endswith(".py")
    code = read_source(source)[0] if is_file else Path(f"{source}.py").absolute()
    protect(code)
    load = partial(_load, code, "" if is_file else source, name, called)
    return Worker(load, seconds, code)


def _handed(solver: Function, was_sent: bool) -> Loaded:
    """In the worker: a function that was handed to us. If it was sent, so were its globals."""
    module: Any = inspect.getmodule(solver) or ModuleType("solver")
    names = getattr(inspect.unwrap(solver), "__globals__", vars(module))
    if was_sent and names is not vars(module):
        module = Namespace()
        module.__dict__ = names
    name = getattr(solver, "__name__", "")
    return Loaded(module, name if name.isidentifier() else "solver", solver)


def _load(code: Path, module: str, name: str, called: Collection[str]) -> Loaded:
    """In the scratch folder: import the module, or run the copy of the file, and find the name."""
    os.environ["MPLBACKEND"] = "Agg"  # A window would wait for ever.
    # The originals come after the copies, for modules that were not copied.
    root = next(folder for folder in code.parents if not (folder / "__init__.py").exists())
    sys.path += [".", str(code.parent), str(code.parent.parent), str(root)]
    if module:
        loaded = Loaded(load_module(module))
    else:
        package = ".".join(code.parent.relative_to(root).parts)
        loaded = _run_file(code.name, package, {name.rpartition(".")[2], *called})
    if name:
        loaded.name, loaded.function = name, loaded.member(name)
        if not callable(loaded.function):
            raise InputError(f"{name}: expected a function, found {type(loaded.function).__name__}")
    return loaded


def _run_file(file: str, package: str, solvers: set[str]) -> Loaded:
    """Run a file, but for the statements that call these solvers."""
    path, code = read_source(file)
    whole = attempt(f"loading {file}", compile, code, path, "exec")
    flags = whole.co_flags & __future__.annotations.compiler_flag
    module, tree = empty_module(path), ast.parse(code)
    module.__package__ = package  # For its relative imports.
    if owns_its_name(module):  # So that the solver's own processes can import it.
        module.__name__ = path.stem
        sys.modules[path.stem] = module
    loaded = Loaded(module, mentioned=_names_in(tree))
    demos = _callers_of(tree, solvers.union(_READS_INPUT))
    not_run = []
    for statement in tree.body:
        line, lost = f"line {statement.lineno} of {file}", set(_names_bound(statement))
        if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
            why = f"{line} sets it only when the file is run as a program"
            loaded.undefined |= dict.fromkeys(lost, why)
        elif _is_demo(statement, demos):
            loaded.undefined |= dict.fromkeys(lost, f"{line} runs a demo or asks for input")
            not_run.append(str(statement.lineno))
            continue
        try:
            exec(compile(ast.Module([statement], []), path, "exec", flags), vars(module))
        except (Exception, SystemExit) as error:
            # What the statement should have set or filled must not be used as it was before.
            for name in lost | _names_in(statement):
                if name in lost or isinstance(vars(module).get(name), list | dict | set):
                    vars(module).pop(name, None)
                    loaded.undefined[name] = f"{line} raised {type(error).__name__}: {error}"
            not_run.append(f"{statement.lineno} ({type(error).__name__})")
    if not_run:
        lines = ", ".join(not_run)
        loaded.notes.append(f"Lines of {file} that ask for input, run a demo or fail: {lines}.")
    return loaded


def _callers_of(tree: ast.Module, names: set[str]) -> set[str]:
    """These names, and the file's functions that call one of them, however indirectly."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    calls = [(function.name, names_called(function)) for function in functions]
    while more := {name for name, called in calls if called & names} - names:
        names = names | more
    return names


def _is_demo(statement: ast.stmt, demos: set[str]) -> bool:
    """Whether a statement calls one of these functions, and defines none."""
    defining = (*_DEFINITIONS, ast.Import, ast.ImportFrom)
    defines = any(isinstance(node, defining) for node in ast.walk(statement))
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return not (defines or is_lambda) and bool(names_called(statement) & demos)


def names_called(tree: ast.AST) -> set[str]:
    """The functions and methods that this code calls. Any use of ``stdin`` counts as a call."""
    called = {_name_of(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return (called | (_names_in(tree) & {"stdin"})) - {""}


def _names_in(tree: ast.AST) -> set[str]:
    """The names of all variables and attributes in this code."""
    return set(map(_name_of, ast.walk(tree)))


def _name_of(node: ast.AST) -> str:
    """The name of a variable or an attribute, and "" for any other node."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _names_bound(node: ast.AST) -> Iterator[str]:
    """The globals that a statement defines."""
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    else:
        for child in ast.iter_child_nodes(node):
            yield from _names_bound(child)


def as_total(returned: Any) -> float | None:
    """A returned number, or None. A bool or an array of one cell converts too, but is no total."""
    is_array = getattr(returned, "ndim", 0)
    return None if is_array or isinstance(returned, bool) else as_number(returned)


def shown(returned: object) -> str:
    """What a function returned, briefly, for a message."""
    if type(returned).__repr__ is object.__repr__:  # That would only give its address.
        return f"an object of the class {type(returned).__name__}"
    return reprlib.repr(returned)
