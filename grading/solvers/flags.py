"""What the user has said about how to test a solver."""

import ast
import builtins
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ...graph.options import COURSE_ALGORITHMS
from ...puzzles.errors import InputError, flag, require_choice, require_count, require_type
from ...puzzles.terrain import MOST_DIAGONAL
from .choices import ANY_PATH, CLAIMS, MOVES, PROMISES, STYLES
from .loading import names_called

_CHOICES = {"algorithm": PROMISES, "style": STYLES, "claims": CLAIMS, "moves": MOVES}
_TYPES = {"input": str, "call": str, "wall": int, "diagonal": Real}
# A search takes every flag but the last of each of these.
_TAKEN = {"board": ("claims", "on", "input", "negative"), "flip": ("input", "algorithms")}


@dataclass(frozen=True)
class Flags:
    """The command's flags, under their own names. None, False or () is one that was not given."""

    algorithm: str | None
    style: str | None
    claims: str | None
    consistent: bool
    positive: bool
    undirected: bool
    negative: bool
    algorithms: tuple[str, ...] | None
    input: str | None
    call: str | None
    set: tuple[str, ...]
    grid: bool
    wall: int | None
    moves: str | None
    diagonal: float | None
    on: tuple[str, ...]

    def given(self) -> dict[str, Any]:
        """The flags that were given, with their values."""
        values = vars(self).items()
        return {
            name: value for name, value in values if value not in (None, ()) and value is not False
        }

    @property
    def asks_for_grids(self) -> bool:
        """Whether any flag is about grids."""
        return not self.given().keys().isdisjoint(("grid", "wall", "moves", "diagonal", "on"))

    def check(self, kind: str, is_function: bool) -> None:
        """Refuse a flag that is not for this kind of solver, or has a wrong value."""
        if is_function and kind == "flip":
            raise InputError("a flip solver is a program: expected its command, found a function")
        taken = _TAKEN.get(kind) or vars(self).keys() - {"negative", "algorithms"}
        for name, value in self.given().items():
            if name not in taken:
                raise InputError(f"{flag(name)} is not for a {kind} solver")
            if name in (("input",) if is_function else ("style", "call", "set")):
                what = "function" if is_function else "program"
                raise InputError(f"{flag(name)} is not for a {what}")
            if name in _CHOICES:
                require_choice(name, value, _CHOICES[name])
            else:
                require_type(name, value, _TYPES.get(name, bool), tuple)
        if self.algorithms is not None:
            require_count("number of algorithms", len(self.algorithms), 1)
            for algorithm in self.algorithms:
                require_choice("algorithm", algorithm, COURSE_ALGORITHMS)
        self._check_search()

    def _check_search(self) -> None:
        """Refuse a search's flags if they are out of range, or contradict each other."""
        require_count("wall", self.wall or 0, 0, 1)
        if self.diagonal is not None and not (
            0 < self.diagonal <= MOST_DIAGONAL and self.moves != "4"
        ):
            span = f"above 0 and up to {MOST_DIAGONAL:,}"
            raise InputError(f"{flag('diagonal')} needs 8 moves, and a cost {span}")
        if self.algorithm and self.claims:
            promise = PROMISES[self.algorithm]
            if (promise == ANY_PATH) != (self.claims == "complete"):
                raise InputError(f"{self.algorithm} promises {promise}, so drop {flag('claims')}")
        for word in self.set:
            name, _, expression = word.partition("=")
            if not (expression and name.strip().replace(".", "").isidentifier()):
                raise InputError(f"{flag('set')}: expected NAME=EXPR, found {word!r}")
            parse(expression)

    def searches_called(self) -> Sequence[str]:
        """The functions in ``call`` that may be searches, and are no classes or built-ins."""
        called = names_called(parse(self.call or "0")) - {*dir(builtins), *dir(dict), *dir(list)}
        return [name for name in called if not name.istitle() and not name.startswith("add")]

    def as_words(self) -> list[str]:
        """The flags as they are typed."""
        words = []
        for name, given in self.given().items():
            for value in given if isinstance(given, tuple) else [given]:
                words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        return words


def parse(expression: str) -> ast.Module:
    """Parse Python whose last statement, after any others with ``;`` between them, is a value."""
    try:
        tree = ast.parse(expression.strip())
    except (SyntaxError, ValueError) as error:
        reason = getattr(error, "msg", error)
        raise InputError(f"expected Python, found {shlex.quote(expression)}: {reason}") from None
    if not tree.body or not isinstance(tree.body[-1], ast.Expr):
        raise InputError(f"expected Python that ends in a value, found {shlex.quote(expression)}")
    return tree
