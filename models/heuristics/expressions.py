"""Expressions. There is a method for each kind that is translated, named after its node."""

import ast
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .arithmetic import Operator, negative
from .changes import set_item, with_members
from .comparisons import certain, equal, is_none, less, truth
from .containers import contains, for_each, items_of, sliced, subscript, unpacked
from .library import dict_of, operate
from .logic import all_of, negated
from .merging import contents, select
from .methods import METHODS
from .objects import attribute_of, set_attribute
from .paths import Line, Run
from .scopes import Closure, Method, Scope, read_name, write_name
from .source import Comprehension, Definition
from .tables import tabulate
from .terms import FALSE, TRUE, Sum, Untranslatable
from .values import (
    Entries,
    Entry,
    Instance,
    Outside,
    Value,
    always,
    container,
    describe,
    kind_of,
    number,
)

OPERATORS: dict[type, Operator] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.MatMult: operator.matmul,
}
_COMPARISONS: dict[type, Callable[[Run, Value, Value], Sum]] = {
    ast.Eq: equal,
    ast.NotEq: lambda run, left, right: negated(equal(run, left, right)),
    ast.Lt: less,
    ast.LtE: partial(less, or_equal=True),
    ast.Gt: lambda run, left, right: less(run, right, left),
    ast.GtE: lambda run, left, right: less(run, right, left, or_equal=True),
    ast.In: lambda run, left, right: contains(run, right, left),
    ast.NotIn: lambda run, left, right: negated(contains(run, right, left)),
    ast.Is: lambda run, left, right: _is(left, right),
    ast.IsNot: lambda run, left, right: negated(_is(left, right)),
}


class Expressions(Run):
    """Gives each expression a value that holds for all states on the present path."""

    scope: Scope

    def visit(self, node: ast.expr | ast.stmt) -> Value:
        """Translate one node. After a refusal, ``line`` still says where it was."""
        self.spend(1)
        outer, self.line = self.line, Line(self.scope.home.__code__.co_filename, node.lineno)
        method = getattr(self, f"on_{type(node).__name__.lower()}", None)
        if method is None:
            raise Untranslatable(f"{ast.unparse(node)} is not translated")
        value = method(node)
        self.line = outer
        return value

    def holds(self, node: ast.expr) -> Sum:
        """The condition on which an expression is true."""
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node.values, isinstance(node.op, ast.And))
        return truth(self, self.visit(node))

    def assign(self, target: ast.expr, value: Value) -> None:
        """``target = value``."""
        if isinstance(target, ast.Name):
            write_name(self, self.scope, target.id, value)
        elif isinstance(target, ast.Tuple | ast.List) and ast.Starred not in map(type, target.elts):
            parts = unpacked(self, value, len(target.elts))
            for part, item in zip(target.elts, parts, strict=True):
                self.assign(part, item)
        elif isinstance(target, ast.Subscript):
            set_item(self, self.visit(target.value), self.visit(target.slice), value)
        elif isinstance(target, ast.Attribute):
            set_attribute(self, self.visit(target.value), target.attr, value)
        else:
            raise Untranslatable(f"assigning to {ast.unparse(target)} is not translated")

    def attribute(self, owner: Value, name: str) -> Value:
        """``owner.name``."""
        if isinstance(owner, Outside):
            return self.admissions.attribute(owner, name)
        if isinstance(owner, Instance):
            return attribute_of(self, owner, name)
        if name not in METHODS.get(kind_of(owner), ()):
            raise Untranslatable(f".{name} of {describe(owner)} is not translated")
        return Method(owner, name)

    def closure(self, node: Definition) -> Closure:
        """Make the function of an inner ``def`` or ``lambda``, and evaluate its defaults."""
        given = node.args
        positional = [*given.posonlyargs, *given.args]
        with_defaults = [
            *zip(positional[len(positional) - len(given.defaults) :], given.defaults, strict=True),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        return Closure(node, self.scope, {p.arg: self.visit(d) for p, d in with_defaults if d})

    on_lambda = closure

    def on_constant(self, node: ast.Constant) -> Value:
        return self.admissions.admit(node.value, "a constant")

    def on_name(self, node: ast.Name) -> Value:
        return read_name(self, self.scope, node.id)

    def on_attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self.visit(node.value), node.attr)

    def on_subscript(self, node: ast.Subscript) -> Value:
        owner, index = self.visit(node.value), node.slice
        if isinstance(index, ast.Slice):
            bounds = index.lower, index.upper, index.step
            return sliced(self, owner, *[bound and self.visit(bound) for bound in bounds])
        return subscript(self, owner, self.visit(index))

    def on_call(self, node: ast.Call) -> Value:
        function = self.visit(node.func)
        arguments = certain(self._listed(node.args))
        if node.keywords and len(node.args) == 1 and isinstance(node.args[0], ast.Starred):
            # Python unpacks a lone * only after the keywords, which must not change it meanwhile.
            named, _ = self.watched(lambda: self._named(node.keywords))
        else:
            named = self._named(node.keywords)
        return self.call(function, arguments, **named)

    def on_binop(self, node: ast.BinOp) -> Value:
        return operate(
            OPERATORS[type(node.op)], self, self.visit(node.left), self.visit(node.right)
        )

    def on_unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return number(negated(self.holds(node.operand)))
        value = self.visit(node.operand)
        if isinstance(node.op, ast.USub):
            return negative(self, value)
        return tabulate(self, operator.pos if isinstance(node.op, ast.UAdd) else _inverted, value)

    def on_ifexp(self, node: ast.IfExp) -> Value:
        condition = self.holds(node.test)
        return self._either(
            condition, lambda: self.visit(node.body), lambda: self.visit(node.orelse)
        )

    def on_boolop(self, node: ast.BoolOp, at: int = 0) -> Value:
        first = self.visit(node.values[at])
        if at == len(node.values) - 1:
            return first
        is_true = truth(self, first)
        goes_on = is_true if isinstance(node.op, ast.And) else negated(is_true)
        return self._either(goes_on, lambda: self.on_boolop(node, at + 1), lambda: first)

    def on_compare(self, node: ast.Compare) -> Value:
        def from_link(left: Value, at: int) -> Sum:
            """``a < b < c`` looks at c only if ``a < b``."""
            right = self.visit(node.comparators[at])
            link = _COMPARISONS[type(node.ops[at])](self, left, right)
            is_last = at == len(node.ops) - 1
            return link if is_last else self._and_then(link, lambda: from_link(right, at + 1))

        return number(from_link(self.visit(node.left), 0))

    def on_tuple(self, node: ast.Tuple) -> Value:
        return container(tuple, self._listed(node.elts))

    def on_list(self, node: ast.List) -> Value:
        return container(list, self._listed(node.elts))

    def on_set(self, node: ast.Set) -> Value:
        return container(set, with_members(self, (), self._listed(node.elts)))

    def on_dict(self, node: ast.Dict) -> Value:
        if None in node.keys:
            raise Untranslatable("** in a dict is not translated")
        both = zip(filter(None, node.keys), node.values, strict=True)
        return dict_of(self, always([(self.visit(key), self.visit(value)) for key, value in both]))

    def on_listcomp(self, node: ast.ListComp) -> Value:
        return container(list, self._comprehension(node, lambda: self.visit(node.elt))())

    def on_setcomp(self, node: ast.SetComp) -> Value:
        members = self._comprehension(node, lambda: self.visit(node.elt))()
        return container(set, with_members(self, (), members))

    def on_dictcomp(self, node: ast.DictComp) -> Value:
        pairs = self._comprehension(node, lambda: (self.visit(node.key), self.visit(node.value)))
        return dict_of(self, pairs())

    def on_generatorexp(self, node: ast.GeneratorExp) -> Value:
        return self.lazily(self._comprehension(node, lambda: self.hand_over(self.visit(node.elt))))

    def _comprehension(self, node: Comprehension, item: Callable[[], Any]) -> Callable[[], Entries]:
        """A function that runs the comprehension. Only its first iterable is read at once."""
        outermost, outer = self.visit(node.generators[0].iter), self.scope
        start = self.path
        entries: list[Entry] = []

        def loop(level: int) -> None:
            """Unroll the ``for`` clause at this level, or after the last one add an item."""
            if level == len(node.generators):
                entries.append(Entry(self.since(start), item()))
                return
            clause = node.generators[level]

            def turn(value: Value) -> None:
                """Bind one item, and go on where the ``if`` holds."""
                self.assign(clause.target, value)
                self.only_if(self._short_circuit(clause.ifs, True), lambda: loop(level + 1))

            for_each(self, self.visit(clause.iter) if level else outermost, turn)

        def work() -> Entries:
            """Run the comprehension in a scope of its own."""
            targets = [part for clause in node.generators for part in ast.walk(clause.target)]
            names = [p.id for p in targets if isinstance(p, ast.Name) and type(p.ctx) is ast.Store]
            self.scope = Scope(outer.home, outer, frozenset(names))
            try:
                loop(0)
                self.forget({(self.scope, name) for name in names})
            finally:
                self.scope = outer
            return tuple(entries)

        if any(clause.is_async for clause in node.generators):
            raise Untranslatable("async is not translated")
        return work

    def _listed(self, nodes: Sequence[ast.expr]) -> Entries:
        """The items of a literal such as ``[a, *b]``, or of a call, with each ``*`` spread out."""
        entries: list[Entry] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                entries += items_of(self, self.visit(node.value))
            else:
                entries.append(Entry(TRUE, self.visit(node)))
        return tuple(entries)

    def _named(self, keywords: Sequence[ast.keyword]) -> dict[str, Value]:
        """A call's keyword arguments, with ``**`` spread out."""
        pairs = []
        for keyword in keywords:
            value = self.visit(keyword.value)
            if keyword.arg:
                pairs.append([keyword.arg, value])
            elif kind_of(value) is dict:
                pairs += (unpacked(self, pair, 2) for pair in certain(contents(self, value)))
            else:
                raise Untranslatable(f"** of {describe(value)} is not translated")
        named = {name: value for name, value in pairs if type(name) is str}
        if len(named) < len(pairs):
            raise Untranslatable("these keyword arguments are not translated")
        return named

    def _either(self, condition: Sum, then: Callable[[], Any], other: Callable[[], Any]) -> Value:
        """``then() if condition else other()``."""
        results = self.fork(condition, then, other)
        return results[0] if len(results) == 1 else select(self, condition, *results)

    def _short_circuit(self, nodes: Sequence[ast.expr], is_and: bool) -> Sum:
        """The truth of ``a and b and c``, or of ``a or b or c``."""
        if len(nodes) < 2:
            return self.holds(nodes[0]) if nodes else TRUE
        first = self.holds(nodes[0])
        if is_and:
            return self._and_then(first, lambda: self._short_circuit(nodes[1:], is_and))
        neither = self._and_then(
            negated(first), lambda: negated(self._short_circuit(nodes[1:], is_and))
        )
        return negated(neither)

    def _and_then(self, first: Sum, second: Callable[[], Sum]) -> Sum:
        """``first and second()``."""
        found = self.only_if(first, second)
        return all_of([first, *found]) if found else FALSE


def _is(left: Value, right: Value) -> Sum:
    """``left is right``."""
    if left is not None and right is not None:
        raise Untranslatable("'is' is translated only with None")
    return is_none(right if left is None else left)


def _inverted(value: Any) -> int:
    """``~value``, without the warning that Python gives for a bool."""
    return ~int(operator.index(value))
