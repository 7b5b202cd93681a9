"""Statements. There is a method for each kind that is translated, named after its node."""

import ast
import sys
from collections.abc import Callable, Sequence

from .changes import extend, set_item
from .containers import for_each, subscript
from .expressions import OPERATORS, Expressions
from .library import operate
from .logic import negated
from .objects import set_attribute
from .scopes import write_name
from .terms import Untranslatable
from .values import MUTABLE, Outside, Value, cases_of, describe, kind_of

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
        target = node.target
        if isinstance(target, ast.Subscript):
            owner, index = self.visit(target.value), self.visit(target.slice)
            set_item(self, owner, index, self._updated(subscript(self, owner, index), node))
        elif isinstance(target, ast.Attribute):
            owner, name = self.visit(target.value), target.attr
            set_attribute(self, owner, name, self._updated(self.attribute(owner, name), node))
        else:
            self.assign(target, self._updated(self.visit(target), node))

    def on_if(self, node: ast.If) -> None:
        condition = self.holds(node.test)
        self.fork(condition, lambda: self.block(node.body), lambda: self.block(node.orelse))

    def on_for(self, node: ast.For) -> None:
        def turn(item: Value) -> None:
            """Run the body for one item."""
            self.assign(node.target, item)
            self._turn(node)

        items = self.visit(node.iter)
        self._loop(node, lambda: for_each(self, items, turn))

    def on_while(self, node: ast.While) -> None:
        def turns() -> None:
            """Go round until no state is left in the loop."""
            depth, ask_at = len(self.path.conditions), 1
            for _ in range(MOST_TURNS):
                self.only_if(negated(self.holds(node.test)), lambda: self.leave((node, "end")))
                open_turns = len(self.path.conditions) - depth
                if open_turns > MOST_OPEN_TURNS:
                    break
                if open_turns > ask_at:
                    self.stop_if_impossible()
                    ask_at = open_turns + open_turns // 4
                self._turn(node)
            self.line = line
            raise Untranslatable("this loop cannot be unrolled, as it shows no sign of ending")

        line = self.line
        self._loop(node, lambda: self.through((node, "end"), turns))

    def on_break(self, node: ast.Break) -> None:
        self.leave((self.scope.loop, "break"))

    def on_continue(self, node: ast.Continue) -> None:
        self.leave((self.scope.loop, "continue"))

    def on_return(self, node: ast.Return) -> None:
        self.store((self.scope, RESULT), node.value and self.visit(node.value))
        self.leave(self.scope)

    def on_assert(self, node: ast.Assert) -> None:
        if __debug__:  # ``python -O`` skips the test, and whatever it would change.
            self.fails_if(negated(self.holds(node.test)), "AssertionError")

    def on_raise(self, node: ast.Raise) -> None:
        self.fail("an error")

    def on_try(self, node: ast.Try) -> None:
        """Run the body alone. A proof shows that it raises nothing, so no handler ever runs."""
        if node.finalbody:
            raise Untranslatable("finally is not translated")
        self.block(node.body + node.orelse)

    def on_functiondef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list or getattr(node, "type_params", None):
            raise Untranslatable("a decorator inside a function is not translated")
        # Python may evaluate annotations before it binds the name, so they must be harmless.
        notes = [part.annotation for part in ast.walk(node.args) if isinstance(part, ast.arg)]
        for note in filter(None, [*notes, node.returns]):
            if not isinstance(note, ast.Name | ast.Constant):
                raise Untranslatable("an inner function's annotations must be plain names")
            self.visit(note)
        write_name(self, self.scope, node.name, self.closure(node))

    def on_import(self, node: ast.Import) -> None:
        for alias in node.names:
            write_name(self, self.scope, alias.asname or alias.name, _module(alias.name))

    def on_importfrom(self, node: ast.ImportFrom) -> None:
        module = _module("." * node.level + (node.module or ""))
        for alias in node.names:
            member = self.admissions.attribute(module, alias.name)
            write_name(self, self.scope, alias.asname or alias.name, member)

    def _updated(self, old: Value, node: ast.AugAssign) -> Value:
        """The result of ``old += value`` and the like, which changes a list in place."""
        value = self.visit(node.value)
        if kind_of(old) is list and isinstance(node.op, ast.Add):
            extend(self, old, value)
            return old
        if any(kind_of(case) in MUTABLE for case in cases_of(old)):
            raise Untranslatable(f"changing {describe(old)} with this operator is not translated")
        return operate(OPERATORS[type(node.op)], self, old, value)

    def _loop(self, node: ast.For | ast.While, turns: Callable[[], None]) -> None:
        """Run a loop's turns and then its ``else``, which a ``break`` skips."""

        def whole() -> None:
            """Run the loop to its end, and then its ``else``."""
            turns()
            self.block(node.orelse)

        self.through((node, "break"), whole)

    def _turn(self, node: ast.For | ast.While) -> None:
        """Run a loop's body once, up to its end or a ``continue``."""
        scope = self.scope
        outer, scope.loop = scope.loop, node
        try:
            self.through((node, "continue"), lambda: self.block(node.body))
        finally:
            scope.loop = outer


def _module(name: str) -> Outside:
    """A module that is loaded already, so that importing it does nothing."""
    if name not in _IMPORTS:
        raise Untranslatable(f"{name} is not translated")
    return Outside(sys.modules[name], name)
