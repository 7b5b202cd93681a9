"""Statements. There is a method for each kind that is translated, named after its node."""

import ast
import sys
from collections.abc import Sequence

from .changes import extend
from .containers import for_each
from .expressions import OPERATORS, Expressions
from .library import operate
from .scopes import write_name
from .terms import Untranslatable
from .values import MUTABLE, Outside, Value, cases_of, kind_of, not_translated

RESULT = "return"  # The variable that holds a function's result. No user's can have this name.
MOST_TURNS = 20_000
MOST_OPEN_TURNS = 300  # Of a ``while`` whose end depends on the state.
_IMPORTS = ("math", "itertools", "operator", "copy", "types")


class Statements(Expressions):
    """Runs each statement for all states on the present path."""

    def block(self, statements: Sequence[ast.stmt]) -> None:
        """Run the statements in order."""
        for statement in statements:
            self.visit(statement)

    def on_pass(self, node: ast.Pass | ast.Global) -> None:
        """Nothing to do."""

    on_global = on_pass

    def on_expr(self, node: ast.Expr) -> None:
        self.visit(node.value)

    def on_assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.visit(node.value))
        elif not node.simple:
            raise Untranslatable("only a plain name may have an annotation and no value")

    def on_augassign(self, node: ast.AugAssign) -> None:
        read, write, *where = self.place(node.target)
        result, value = read(self, *where), self.visit(node.value)
        if kind_of(result) is list and isinstance(node.op, ast.Add):
            extend(self, result, value)  # A list changes in place.
        elif any(kind_of(case) in MUTABLE for case in cases_of(result)):
            raise not_translated("this change", result)
        else:
            result = operate(OPERATORS[type(node.op)], self, result, value)
        write(self, *where, result)

    def on_if(self, node: ast.If) -> None:
        condition = self.holds(node.test)
        self.fork(condition, lambda: self.block(node.body), lambda: self.block(node.orelse))

    def on_for(self, node: ast.For) -> None:
        def turn(item: Value) -> None:
            """Run the body for one item."""
            self.assign(node.target, item)
            self.through("continue", lambda: self.block(node.body))

        items = self.visit(node.iter)
        self.through("break", lambda: for_each(self, items, turn), lambda: self.block(node.orelse))

    def on_while(self, node: ast.While) -> None:
        def turns() -> None:
            """Go round until no state is left in the loop."""
            depth, ask_at = len(self.path.conditions), 1
            for _ in range(MOST_TURNS):
                self.only_if(self.is_false(node.test), lambda: self.leave("end"))
                open_turns = len(self.path.conditions) - depth
                if open_turns > MOST_OPEN_TURNS:
                    break
                if open_turns > ask_at:
                    self.stop_if_impossible()
                    ask_at = open_turns + open_turns // 4
                self.through("continue", lambda: self.block(node.body))
            self.line = line
            raise Untranslatable("this loop cannot be unrolled, as it shows no sign of ending")

        line = self.line
        self.through("break", lambda: self.through("end", turns), lambda: self.block(node.orelse))

    def on_break(self, node: ast.Break) -> None:
        self.leave("break")

    def on_continue(self, node: ast.Continue) -> None:
        self.leave("continue")

    def on_return(self, node: ast.Return) -> None:
        write_name(self, RESULT, node.value and self.visit(node.value))
        self.leave("return")

    def on_assert(self, node: ast.Assert) -> None:
        if __debug__:  # ``python -O`` skips the test, and whatever it would change.
            self.fails_if(self.is_false(node.test), "AssertionError")

    def on_raise(self, node: ast.Raise) -> None:
        self.fail("an error")

    def on_try(self, node: ast.Try) -> None:
        """Run the body alone. A proof shows that it raises nothing, so no handler ever runs."""
        if node.finalbody:
            raise Untranslatable("finally is not translated")
        self.block(node.body + node.orelse)

    def on_import(self, node: ast.Import) -> None:
        for alias in node.names:
            write_name(self, alias.asname or alias.name, _module(alias.name))

    def on_importfrom(self, node: ast.ImportFrom) -> None:
        module = _module("." * node.level + (node.module or ""))
        for alias in node.names:
            member = self.admissions.attribute(module, alias.name)
            write_name(self, alias.asname or alias.name, member)


def _module(name: str) -> Outside:
    """A module that is loaded already, so that importing it does nothing."""
    if name not in _IMPORTS:
        raise Untranslatable(f"{name} is not translated")
    return Outside(sys.modules[name], name)
