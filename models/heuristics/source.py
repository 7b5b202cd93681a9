"""A function's syntax tree, with a check that it is the code which really runs."""

import __future__

import ast
import linecache
import warnings
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, TypeGuard

from .terms import Untranslatable

Definition = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def definition_of(function: FunctionType) -> Definition:
    """The function's ``def`` or ``lambda`` in its file, if compiling that gives this very code."""
    code = function.__code__
    flags = code.co_flags & __future__.annotations.compiler_flag
    for _ in range(2):  # First the text that Python has read, and then the file as it is saved now.
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        with suppress(SyntaxError, ValueError):
            tree, compiled = _compiled(text, flags)
            found = [node for node in ast.walk(tree) if _could_be(node, code)]
            if code in compiled and len(found) == 1:
                return found[0]
        linecache.checkcache(code.co_filename)
    raise Untranslatable(f"the source of {code.co_name} is missing, or is not the code that runs")


def private_names(node: ast.AST) -> list[str]:
    """The names in the node's own fields that start with ``__``, which a class would rename."""
    fields = node.names if isinstance(node, ast.Global) else vars(node).values()
    names = [field for field in fields if type(field) is str and field.startswith("__")]
    return [] if isinstance(node, ast.Constant) else names


@lru_cache(maxsize=256)
def body_of(definition: Definition) -> list[ast.stmt]:
    """The function's statements. A lambda counts as one ``return``."""
    if isinstance(definition, ast.Lambda):
        return [ast.copy_location(ast.Return(definition.body), definition.body)]
    return definition.body


@lru_cache(maxsize=256)
def names_in(*parts: ast.AST) -> tuple[list[Any], list[str]]:
    """The names that these parts of one scope assign, and those that they declare global."""
    assigned, declared, waiting = [], [], list(parts)
    for node in waiting:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ExceptHandler(_, name):
                assigned.append(name)
            case ast.alias(name, other_name):
                assigned.append(other_name or name.partition(".")[0])
            case ast.Global(names):
                declared += names
        if not isinstance(node, Definition | Comprehension):
            waiting += ast.iter_child_nodes(node)
    return assigned, declared


@lru_cache(maxsize=8)
def _compiled(text: str, flags: int) -> tuple[ast.Module, list[CodeType]]:
    """All code objects of a file. A notebook compiles each statement alone, so those count too."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python gave them when it first read the file.
        tree = ast.parse(text)
        modules = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        codes = [compile(module, "", "exec", flags, dont_inherit=True) for module in modules]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return tree, codes


def _could_be(node: ast.AST, code: CodeType) -> TypeGuard[Definition]:
    """Whether the node has the code's name and first line, and for a lambda its columns."""
    place = code.co_name, code.co_firstlineno
    if isinstance(node, ast.FunctionDef):
        first = node.decorator_list[0] if node.decorator_list else node
        return place == (node.name, first.lineno)
    if not isinstance(node, ast.Lambda) or place != ("<lambda>", node.lineno):
        return False
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return all(
        start <= (line or 0, column or 0) <= end
        for line, _, column, end_column in code.co_positions()
        if end_column and (line, column) != (node.lineno, node.col_offset)
    )
