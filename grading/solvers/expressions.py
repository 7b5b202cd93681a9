"""The Python of ``--call`` and ``--set``: any statements with ``;`` between them, and a value."""

import ast
import shlex
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType
from typing import Any

from ...puzzles.errors import InputError


def parse(expression: str) -> ast.Module:
    """The expression's tree. Raises InputError unless its last statement is a value."""
    with suppress(SyntaxError, ValueError):
        tree = ast.parse(expression.strip())
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            return tree
    raise InputError(f"expected Python that ends in a value, found {shlex.quote(expression)}")


def evaluate(expression: str, scope: dict[str, Any], watch: Callable[[Any], Any] = dict) -> Any:
    """Run the expression with these globals. Each dict comprehension goes through ``watch``."""
    statements, value = _compiled(expression)
    scope["_watch_"] = watch
    exec(statements, scope)
    return eval(value, scope)


def raising_frame(error: Exception) -> FrameType:
    """The frame in which an error was raised."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame


def is_from_an_expression(error: Exception) -> bool:
    """Whether an expression itself raised the error. A lambda in it is called by the solver."""
    code = raising_frame(error).f_code
    return code.co_filename == __file__ and code.co_name != "<lambda>"


@cache
def _compiled(expression: str) -> tuple[CodeType, CodeType]:
    """The statements and the value. They count as code of this file, and not as the user's."""
    *statements, last = ast.fix_missing_locations(_WatchDicts().visit(parse(expression))).body
    value = ast.Expression(last.value)
    return compile(ast.Module(statements, []), __file__, "exec"), compile(value, __file__, "eval")


class _WatchDicts(ast.NodeTransformer):
    """An expression may give a graph another shape, whose expansions should still be seen."""

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        """The comprehension, as the argument of ``evaluate``'s ``watch``."""
        return ast.Call(ast.Name("_watch_", ast.Load()), [node], [])
