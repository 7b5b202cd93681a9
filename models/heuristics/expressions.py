"""Expressions. There is a method for each kind that is translated, named after its node."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any

from .arithmetic import Operator, negative
from .changes import dict_of, set_item, with_members
from .comparisons import certain, equal, identical, less, truth
from .containers import for_each, is_in, items_of, sliced, subscript, unpacked
from .library import operate
from .logic import all_of, negated
from .merging import contents, select
from .objects import attribute, set_attribute
from .paths import Line, Local, Run, Scope
from .scopes import read_name, write_name
from .source import Comprehension, names_in
from .tables import tabulate
from .terms import FALSE, TRUE, Sum, Untranslatable
from .values import Entries, Entry, Value, always, container, kind_of, not_translated, number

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
    ast.Lt: less,
    ast.LtE: partial(less, or_equal=True),
    ast.In: is_in,
    ast.Is: identical,
}
_MIRRORED: dict[type, type] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_OPPOSITE: dict[type, type] = {ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.IsNot: ast.Is}


class Expressions(Run):
    """Gives each expression a value that holds for all states on the present path."""

    def method_for(self, node: ast.AST) -> Callable[[Any], Value] | None:
        """The method that translates this kind of node, if there is one."""
        return getattr(self, f"on_{type(node).__name__.lower()}", None)

    def visit(self, node: ast.expr | ast.stmt) -> Value:
        """Translate one node. After a refusal, ``line`` still says where it was."""
        self.spend(1)
        outer, self.line = self.line, Line(self.scope.home, node.lineno)
        if not (method := self.method_for(node)):
            raise Untranslatable(f"{ast.unparse(node)} is not translated")
        value = method(node)
        self.line = outer
        return value

    @contextmanager
    def inside(
        self, around: Scope, names: Iterable[str], declared_global: Iterable[str] = ()
    ) -> Iterator[None]:
        """Enter a new scope that has these variables, and drop them when it ends."""
        own = {name: Local() for name in names}
        variables = around.variables | own | dict.fromkeys(declared_global)
        outer, self.scope = self.scope, around._replace(variables=variables)
        try:
            yield
            self.forget(set(own.values()))
        finally:
            self.scope = outer

    def holds(self, node: ast.expr) -> Sum:
        """The condition on which an expression is true."""
        match node:
            case ast.BoolOp(ast.And(), parts):
                return self._in_turn(map(self.holds, parts), len(parts))
            case ast.BoolOp(ast.Or(), parts):
                return negated(self._in_turn(map(self.is_false, parts), len(parts)))
        return truth(self, self.visit(node))

    def is_false(self, node: ast.expr) -> Sum:
        """The condition on which an expression is false."""
        return negated(self.holds(node))

    def assign(self, target: ast.expr, value: Value) -> None:
        """``target = value``."""
        if isinstance(target, ast.Tuple | ast.List) and ast.Starred not in map(type, target.elts):
            parts = unpacked(self, value, len(target.elts))
            for part, item in zip(target.elts, parts, strict=True):
                self.assign(part, item)
        else:
            _, write, *where = self.place(target)
            write(self, *where, value)

    def place(self, target: ast.expr) -> tuple[Any, ...]:
        """The functions that read and write a target, and then the arguments that say where."""
        match target:
            case ast.Name(name):
                return read_name, write_name, name
            case ast.Subscript(owner, index):
                return subscript, set_item, self.visit(owner), self.visit(index)
            case ast.Attribute(owner, name):
                return attribute, set_attribute, self.visit(owner), name
        raise Untranslatable(f"assigning to {ast.unparse(target)} is not translated")

    def on_constant(self, node: ast.Constant) -> Value:
        return self.admissions.admit(node.value, "a constant")

    def on_name(self, node: ast.Name) -> Value:
        return read_name(self, node.id)

    def on_attribute(self, node: ast.Attribute) -> Value:
        return attribute(self, self.visit(node.value), node.attr)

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
        return self.call(function, *arguments, **named)

    def on_binop(self, node: ast.BinOp) -> Value:
        return operate(
            OPERATORS[type(node.op)], self, self.visit(node.left), self.visit(node.right)
        )

    def on_unaryop(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return number(self.is_false(node.operand))
        value = self.visit(node.operand)
        if isinstance(node.op, ast.USub):
            return negative(self, value)
        return tabulate(self, operator.pos if isinstance(node.op, ast.UAdd) else inversion, value)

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
        operands = pairwise(map(self.visit, [node.left, *node.comparators]))
        links = map(self._compared, map(type, node.ops), operands)
        return number(self._in_turn(links, len(node.ops)))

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
        clauses = node.generators
        if any(clause.is_async for clause in clauses):
            raise Untranslatable("async is not translated")
        outermost, depth = self.visit(clauses[0].iter), len(self.path.conditions)
        entries: list[Entry] = []

        def loop(level: int) -> None:
            """Unroll the ``for`` clause at this level, or after the last one add an item."""
            if level == len(clauses):
                entries.append(Entry(all_of(self.path.conditions[depth:]), item()))
                return
            clause = clauses[level]

            def turn(value: Value) -> None:
                """Bind one item, and go on where the ``if`` holds."""
                self.assign(clause.target, value)
                passes = self._in_turn(map(self.holds, clause.ifs), len(clause.ifs))
                self.only_if(passes, lambda: loop(level + 1))

            for_each(self, self.visit(clause.iter) if level else outermost, turn)

        def work() -> Entries:
            """Run the comprehension in a scope of its own."""
            with self.inside(self.scope, *names_in(*(clause.target for clause in clauses))):
                loop(0)
            return tuple(entries)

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
                raise not_translated("**", value)
        named = {name: value for name, value in pairs if type(name) is str}
        if len(named) < len(pairs):
            raise Untranslatable("these keyword arguments are not translated")
        return named

    def _either(self, condition: Sum, then: Callable[[], Any], other: Callable[[], Any]) -> Value:
        """``then() if condition else other()``."""
        results = self.fork(condition, then, other)
        return results[0] if len(results) == 1 else select(self, condition, *results)

    def _in_turn(self, conditions: Iterator[Sum], count: int) -> Sum:
        """The "and" of ``count`` conditions. Each is worked out only where those before it hold."""
        first = next(conditions, TRUE)
        if count < 2:
            return first
        rest = self.only_if(first, lambda: self._in_turn(conditions, count - 1))
        return all_of([first, *rest]) if rest else FALSE

    def _compared(self, kind: type, pair: tuple[Value, Value]) -> Sum:
        """One link of a comparison such as ``a < b <= c``."""
        if kind in _MIRRORED:
            return self._compared(_MIRRORED[kind], pair[::-1])
        if kind in _OPPOSITE:
            return negated(self._compared(_OPPOSITE[kind], pair))
        return _COMPARISONS[kind](self, *pair)


def inversion(value: Any) -> int:
    """``~value``, without the warning that Python gives for a bool."""
    return ~int(operator.index(value))
