"""How a case is put to a search: the expressions of ``--call`` and ``--set``, and their names."""

import ast
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any, cast

import networkx as nx

from ...puzzles.errors import InputError
from .case import SearchCase, State
from .graphs.case import cheapest
from .grids.case import GridCase
from .styles import POSED, Posed

GRID_NAMES = {"grid", "array", "letters"}
COST_NAMES = {"pairs", "dicts", "digraph", "edges", "matrix", "problem"}
HEURISTIC_NAMES = {"h", "estimate", "problem"}
_NAMES = {"start", "goal", "goals", "vertices", "neighbours"}
_NAMES |= GRID_NAMES | COST_NAMES | HEURISTIC_NAMES
_THEIRS = "_theirs_"  # Before the name of a function of the file that a name of ours would hide.


@dataclass(frozen=True)
class Posing:
    """``sets`` has each global's name and expression."""

    call: str
    sets: tuple[tuple[str, str], ...] = ()
    style: str | None = None
    on_grid: bool = False
    wall: int = 1
    numbered: bool = False
    is_program: bool = False  # Then ``call`` is its command.

    @property
    def columns_first(self) -> bool:
        """Whether the call hands the search its cells as (x, y)."""
        return self.on_grid and "start[::-1]" in self.call

    @property
    def is_costless(self) -> bool:
        return "neighbours" in self.uses and not self.uses & COST_NAMES

    def their_names(self) -> set[str]:
        """The names of the file that the call uses."""
        return {name.removeprefix(_THEIRS) for name in names_in(self.call) - _NAMES}

    @cached_property
    def uses(self) -> set[str]:
        """The names of the case that its expressions use."""
        if self.is_program:
            return set()
        expressions = [self.call, *(expression for _, expression in self.sets)]
        return set().union(*map(names_in, expressions)) & _NAMES


def parse(expression: str) -> ast.Module:
    """Python whose last statement, after any others with ``;`` between them, is a value."""
    try:
        tree = ast.parse(expression.strip())
    except (SyntaxError, ValueError) as error:
        reason = getattr(error, "msg", error)
        raise InputError(f"expected Python, found {shlex.quote(expression)}: {reason}") from None
    if not tree.body or not isinstance(tree.body[-1], ast.Expr):
        raise InputError(f"expected Python that ends in a value, found {shlex.quote(expression)}")
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if isinstance(call.func, ast.Name) and call.func.id in _NAMES - {"estimate"}:
            call.func.id = _THEIRS + call.func.id
    return tree


@cache
def names_in(expression: str) -> frozenset[str]:
    """The names that an expression reads."""
    return frozenset(node.id for node in ast.walk(parse(expression)) if isinstance(node, ast.Name))


@cache
def compiled(expression: str) -> tuple[CodeType, CodeType]:
    """Its statements and its value. They count as our own code in a message about an error."""
    *statements, last = parse(expression).body
    value = ast.Expression(cast(ast.Expr, last).value)
    return compile(ast.Module(statements, []), __file__, "exec"), compile(value, __file__, "eval")


class CaseNames:
    """The names that one case gives to an expression. Each is made when it is first used."""

    def __init__(self, case: SearchCase, posing: Posing) -> None:
        self._case, self._posing = case, posing
        self.start, self.goal, self.goals = case.start, case.goals[0], [*case.goals]
        self.estimate = _Estimate(case, self._note_h)
        self.asked_h = False

    def evaluate(self, expression: str, theirs: dict[str, Any]) -> Any:
        """The value of an expression, which sees the file's names too."""
        names = names_in(expression)
        scope = theirs | {name: getattr(self, name) for name in names & _NAMES}
        scope |= {_THEIRS + name: theirs[name] for name in _NAMES & theirs.keys()}
        statements, value = compiled(expression)
        exec(statements, scope)
        return eval(value, scope)

    def _note_h(self) -> None:
        self.asked_h = True

    @cached_property
    def problem(self) -> Posed:
        return POSED[self._posing.style](self._case, self.estimate)

    @cached_property
    def vertices(self) -> list[State]:
        return [*self._case.states]

    @cached_property
    def pairs(self) -> dict[State, list[tuple[State, float]]]:
        return {v: [edge[1:] for edge in self._case.leaving(v)] for v in self._case.states}

    @cached_property
    def dicts(self) -> dict[State, dict[State, float]]:
        leaving = {v: cheapest(self._case.leaving(v)) for v in self._case.states}
        return {v: {w: cost for _, w, cost in edges} for v, edges in leaving.items()}

    @cached_property
    def neighbours(self) -> dict[State, list[State]]:
        return {vertex: [*costs] for vertex, costs in self.dicts.items()}

    @cached_property
    def edges(self) -> list[tuple[State, State, float]]:
        return [(v, w, cost) for v, costs in self.dicts.items() for w, cost in costs.items()]

    @cached_property
    def matrix(self) -> list[list[float]]:
        return [[costs.get(w, 0) for w in self.dicts] for costs in self.dicts.values()]

    @cached_property
    def digraph(self) -> "nx.DiGraph[State]":
        graph: nx.DiGraph[State] = nx.DiGraph()
        graph.add_nodes_from(self._case.states)
        graph.add_weighted_edges_from(self.edges)
        return graph

    @cached_property
    def h(self) -> dict[State, float]:
        table = _WatchedTable({v: self._case.estimate(v) for v in self._case.states})
        table.on_use = self._note_h
        return table

    @cached_property
    def grid(self) -> list[list[int]]:
        return cast(GridCase, self._case).table(self._posing.wall)

    @cached_property
    def array(self) -> Any:
        import numpy as np

        return np.array(self.grid)

    @cached_property
    def letters(self) -> list[list[str]]:
        return [list(row) for row in cast(GridCase, self._case).rows]


@dataclass
class _Estimate:
    """h of a state or a node. It is no plain function, which a class would make a method of."""

    case: SearchCase
    on_use: Callable[[], None]

    def __call__(self, first: Any, second: Any = None, *others: Any, **named: Any) -> float:
        self.on_use()
        return self.case.estimate(*(getattr(one, "state", one) for one in (first, second)))


class _WatchedTable(dict[State, float]):
    """A dict that tells when it is read."""

    on_use: Callable[[], None]

    def __getitem__(self, state: State) -> float:
        self.on_use()
        return super().__getitem__(state)

    def __iter__(self) -> Iterator[State]:
        self.on_use()
        return super().__iter__()

    def __getattribute__(self, name: str) -> Any:
        if name in ("get", "items", "values", "copy"):
            self.on_use()
        return super().__getattribute__(name)
