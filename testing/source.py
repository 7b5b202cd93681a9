"""Load a solver's file, in the worker, without its demo.

The file runs one statement at a time. One that calls the solver or asks for input is left out, and
one that fails is passed over. The report says so, and no case fails for want of what they define.
"""

import __future__

import ast
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from ..puzzles.errors import InputError
from ..usercode.loading import (
    attempt,
    empty_module,
    load_module,
    member,
    owns_its_name,
    read_source,
)
from .worker import CannotTest

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_READS_INPUT = ("input", "stdin")
_SEARCH_NAME = re.compile(
    r"(?i)star(?!t)|dijk|ucs|uniform|search|bfs|dfs|(find|shortest).?path|solve"
)


@dataclass
class Source:
    """A loaded file. ``undefined`` says why each name that it should have defined is missing."""

    module: ModuleType
    notes: list[str] = field(default_factory=list)
    undefined: dict[str, str] = field(default_factory=dict)
    mentioned: set[str] = field(default_factory=set)  # Every name in its code.
    compared: list[str] = field(default_factory=list)  # Short texts that it compares with.

    def member(self, name: str) -> Any:
        """What a name, which may be dotted, stands for."""
        first = name.partition(".")[0]
        if first in self.undefined and not hasattr(self.module, first):
            raise InputError(f"{first} is not defined, as {self.undefined[first]}")
        return member(self.module, name)

    @contextmanager
    def taking_the_blame(self) -> Iterator[None]:
        """A name that is missing because of how we loaded the file is not the solver's fault."""
        try:
            yield
        except NameError as error:
            if why := self.undefined.get(error.name or "") or self.undefined.get("*"):
                raise CannotTest(f"it needs {error.name}, but {why}") from None
            raise


def load_source(name: str, solvers: Collection[str]) -> Source:
    """Import ``MODULE``, or run ``FILE.py`` but for the statements that call these solvers."""
    os.environ["MPLBACKEND"] = "Agg"  # A window would wait for ever.
    if not name.endswith(".py"):
        return Source(load_module(name))
    path, code = read_source(name)
    whole = attempt("loading it", compile, code, path, "exec")
    flags = whole.co_flags & __future__.annotations.compiler_flag
    source, tree = Source(_importable_module(path)), ast.parse(code)
    source.mentioned = {_name_of(node) for node in ast.walk(tree)}
    source.compared = [*dict.fromkeys(_texts_compared(tree))]
    demos = _callers_of(tree, {*solvers, *_READS_INPUT})
    left_out = []
    for statement in tree.body:
        line = f"line {statement.lineno} of {path.name}"
        if _is_for_main(statement):
            why = f"{line} sets it only when the file is run as a program"
            source.undefined |= dict.fromkeys(
                set(_names_bound(statement)) - {*vars(source.module)}, why
            )
        if _is_demo(statement, demos):
            left_out.append(str(statement.lineno))
            why = f"{line} runs a demo or asks for input"
        else:
            try:
                step = compile(ast.Module([statement], []), path, "exec", flags)
                exec(step, vars(source.module))
                continue
            except (Exception, SystemExit) as error:
                why = f"{line} raised {type(error).__name__}: {error}"
                if not (left_out and isinstance(error, NameError)):
                    source.notes.append(f"On loading, {why}. The rest was run.")
        source.undefined |= dict.fromkeys(_names_bound(statement), why)
    if left_out:
        lines = f"line{'s' * (len(left_out) > 1)} {', '.join(left_out)}"
        source.notes.insert(0, f"The demo or the input of {path.name} was not run: {lines}.")
    return source


def _importable_module(path: Path) -> ModuleType:
    """Under the file's own name if that is free, so that the solver's own processes find it."""
    module = empty_module(path)
    if owns_its_name(module):
        module.__name__ = path.stem
        sys.modules[path.stem] = module
    return module


def _callers_of(tree: ast.Module, names: set[str]) -> set[str]:
    """These names, and the file's functions that call one of them, however indirectly."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    calls = [(function.name, names_called(function)) for function in functions]
    while more := {name for name, called in calls if called & names} - names:
        names = names | more
    return names


def _is_demo(statement: ast.stmt, demos: set[str]) -> bool:
    """Whether it calls one of these, defines nothing, and is not kept for ``__main__`` anyway."""
    if _is_for_main(statement):
        return False
    defining = (*_DEFINITIONS, ast.Import, ast.ImportFrom)
    defines = any(isinstance(node, defining) for node in ast.walk(statement))
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return not (defines or is_lambda) and bool(names_called(statement) & demos)


def _is_for_main(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _texts_compared(tree: ast.AST) -> Iterator[str]:
    for comparison in (node for node in ast.walk(tree) if isinstance(node, ast.Compare)):
        for node in ast.walk(comparison):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from [node.value] * (len(node.value) <= 2)


def names_called(tree: ast.AST) -> set[str]:
    """The functions and methods that this code calls. Any use of ``stdin`` counts as a call."""
    nodes = list(ast.walk(tree))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    called += [node for node in nodes if isinstance(node, ast.Attribute) and node.attr == "stdin"]
    return set(map(_name_of, called))


def _name_of(node: ast.AST) -> str:
    """The name of a variable or an attribute, and "" for any other node."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _names_bound(statement: ast.stmt) -> Iterator[str]:
    """The names that a statement defines."""
    if isinstance(statement, _DEFINITIONS):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, _DEFINITIONS):
            yield node.name


def likely_search(file: str) -> str | None:
    """The function or method of a file that is most likely its search, by the names alone."""
    try:
        body = ast.parse(Path(file).read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return None
    owners = [("", body), *((f"{n.name}.", n.body) for n in body if isinstance(n, ast.ClassDef))]
    names = [
        (not _SEARCH_NAME.search(node.name), prefix + node.name)
        for prefix, nodes in owners
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    ]
    return min(names, key=lambda ranked: ranked[0], default=(True, None))[1]
