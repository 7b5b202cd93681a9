"""A function's syntax tree, with a check that it is the code which really runs."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

from .terms import Untranslatable

Definition = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_STATEMENTS = (
    *(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Pass, ast.Assert, ast.Raise),
    *(ast.If, ast.For, ast.While, ast.Break, ast.Continue, ast.Return),
    *(ast.FunctionDef, ast.Global, ast.Import, ast.ImportFrom, ast.Try),
)
# Even where it is never run, each of these changes what the function or its names are.
_NEVER = {ast.Yield: "yield", ast.YieldFrom: "yield", ast.Await: "await", ast.NamedExpr: ":="}


def definition_of(function: FunctionType) -> Definition:
    """The ``def`` or ``lambda`` whose compiled code is the function's."""
    code = function.__code__
    found = _find(function)
    if found is None:  # The file may have been saved since Python last showed it.
        linecache.checkcache(code.co_filename)
        found = _find(function)
    if found is None:
        raise Untranslatable(
            f"the source of {code.co_name} is missing, or is not the code that runs"
        )
    return found


def first_refused(definition: Definition) -> tuple[int, str] | None:
    """The line and the name of the first construct that rules out the whole function."""
    refused = []
    for node in (inner for part in body_of(definition) for inner in ast.walk(part)):
        if isinstance(node, ast.stmt) and not isinstance(node, _STATEMENTS):
            refused.append((node.lineno, type(node).__name__.lower().replace("def", "")))
        elif isinstance(node, ast.expr) and type(node) in _NEVER:
            refused.append((node.lineno, _NEVER[type(node)]))
    for node in ast.walk(definition):
        if node is not definition and not isinstance(node, ast.Constant):
            line = getattr(node, "lineno", definition.lineno)
            # A class would rename these.
            refused += [(line, f"the name {name}") for name in _names(node) if name[:2] == "__"]
    return min(refused, default=None)


def _names(node: ast.AST) -> list[str]:
    """The names in the node's own fields, whatever it does with them."""
    fields = vars(node).values()
    items = [item for value in fields for item in (value if type(value) is list else [value])]
    return [item for item in items if type(item) is str]


def body_of(definition: Definition) -> list[ast.stmt]:
    """The function's statements. A lambda counts as one ``return``."""
    if isinstance(definition, ast.Lambda):
        return [ast.copy_location(ast.Return(definition.body), definition.body)]
    return definition.body


@lru_cache(maxsize=256)
def names_in(definition: Definition) -> tuple[frozenset[str], frozenset[str]]:
    """The names that the body assigns, and those that it declares global."""
    assigned: set[str] = set()
    declared: set[str] = set()
    waiting: list[ast.AST] = list(body_of(definition))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.add(node.id)
        elif isinstance(node, ast.alias):
            assigned.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.ExceptHandler) and node.name:
            assigned.add(node.name)
            waiting += node.body
        elif isinstance(node, ast.Global):
            declared.update(node.names)
        elif isinstance(node, ast.FunctionDef):
            assigned.add(node.name)
        elif not isinstance(node, ast.Lambda | Comprehension):
            waiting += ast.iter_child_nodes(node)
    return frozenset(assigned - declared), frozenset(declared)


def _find(function: FunctionType) -> Definition | None:
    """The function's definition in its file, if compiling the file gives this very code."""
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        tree, compiled = _compiled(text, flags)
    except (SyntaxError, ValueError):
        return None
    if code not in compiled:
        return None
    definitions = (node for node in ast.walk(tree) if isinstance(node, Definition))
    found = [node for node in definitions if _could_be(node, code)]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=8)
def _compiled(text: str, flags: int) -> tuple[ast.Module, list[CodeType]]:
    """All code objects of a file. A notebook compiles each statement alone, so those count too."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python gave them when it first read the file.
        tree = ast.parse(text)
        modules = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        tops = [compile(module, "", "exec", flags, dont_inherit=True) for module in modules]
    return tree, [code for top in tops for code in _nested(top)]


def _nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of all functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _could_be(node: Definition, code: CodeType) -> bool:
    """Whether the node has the code's name and first line, and for a lambda its columns."""
    if isinstance(node, ast.FunctionDef):
        first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if (code.co_name, code.co_firstlineno) != ("<lambda>", node.lineno):
        return False
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return all(
        start <= (line or 0, column or 0) <= end
        for line, _, column, end_column in code.co_positions()
        if end_column and (line, column) != (node.lineno, node.col_offset)
    )
