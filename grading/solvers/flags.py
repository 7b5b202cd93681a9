"""What the user has said about how to test a solver."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...puzzles.errors import InputError, flag, require_choice, require_count
from ...puzzles.terrain import MOST_DIAGONAL
from ...puzzles.tiles import SlidingPuzzle
from .choices import ANY_PATH, CLAIMS, MOVES, PROMISES, STYLES
from .expressions import parse
from .loading import names_called

_CHOICES = {"algorithm": PROMISES, "style": STYLES, "claims": CLAIMS, "moves": MOVES}
_TAKEN = {
    "board": ("claims", "on", "input", "call", "negative", "strides"),
    "flip": ("input", "algorithms"),
}
_NOT_FOR_SEARCHES = {"negative", "strides", "algorithms"}
_NOT_FOR = {"function": ("input",), "program": ("style", "call", "set", "tiles")}


@dataclass(frozen=True)
class Flags:
    """The command's flags, under their own names. None, False or () is one that was not given."""

    algorithm: str | None = None
    style: str | None = None
    claims: str | None = None
    consistent: bool = False
    positive: bool = False
    undirected: bool = False
    negative: bool = False
    strides: Sequence[int] | None = None
    algorithms: Sequence[str] | None = None
    input: str | None = None
    call: str | None = None
    set: tuple[str, ...] = ()
    grid: bool = False
    wall: int | None = None
    moves: str | None = None
    diagonal: float | None = None
    on: tuple[str, ...] = ()
    tiles: int | None = None
    goal: str | None = None
    start: str | None = None
    directed: bool = False
    heuristic: str | None = None

    def given(self) -> dict[str, Any]:
        """The flags that were given, with their values."""
        values = vars(self).items()
        return {
            name: value for name, value in values if value not in (None, ()) and value is not False
        }

    @property
    def asks_for_grids(self) -> bool:
        """Whether any flag is about grids."""
        return not self.given().keys().isdisjoint(("grid", "wall", "moves", "diagonal"))

    def check(self, kind: str, is_function: bool) -> None:
        """Refuse a flag that is not for this solver, is out of range, or contradicts another."""
        if is_function and kind == "flip":
            raise InputError("a flip solver is a program: expected its command, found a function")
        taken = _TAKEN.get(kind) or vars(self).keys() - _NOT_FOR_SEARCHES
        form = "function" if is_function else "program"
        for name, value in self.given().items():
            if name not in taken or name in _NOT_FOR[form]:
                raise InputError(f"{flag(name)} is not for a {kind} {form}")
            if name in _CHOICES:
                require_choice(name, value, _CHOICES[name])
        require_count("wall", self.wall or 0, 0, 1)
        if self.diagonal is not None and not (
            0 < self.diagonal <= MOST_DIAGONAL and self.moves != "4"
        ):
            raise InputError(
                f"{flag('diagonal')} needs 8 moves, and a cost above 0 and up to {MOST_DIAGONAL}"
            )
        if self.tiles is not None:
            SlidingPuzzle.of(self.tiles, self.goal)  # This refuses a wrong side or goal.
            if self.asks_for_grids:
                raise InputError(f"{flag('tiles')} does not go with the flags of grids")
        for name in ("goal", "start", "directed", "heuristic"):
            if getattr(self, name) and not (self.on or (name == "goal" and self.tiles)):
                either = f"{flag('tiles')} or " if name == "goal" else ""
                raise InputError(f"{flag(name)} needs {either}{flag('on')}")
        if self.claims == "reachable":
            if kind != "search" or not is_function:
                raise InputError(f"{flag('claims', self.claims)} is not for a {kind} {form}")
        elif self.algorithm and self.claims:
            promise = PROMISES[self.algorithm]
            if (promise == ANY_PATH) != (self.claims == "complete"):
                raise InputError(f"{self.algorithm} promises {promise}, so drop {flag('claims')}")
        for word in self.set:
            if not re.match(r"\s*[\w.]+\s*=", word):
                raise InputError(f"{flag('set')}: expected NAME=EXPR, found {word!r}")

    def searches_called(self) -> Sequence[str]:
        """The functions in ``call`` that may be searches, and are no classes or built-ins."""
        called = names_called(parse(self.call or "0")) - {*dir(builtins), *dir(dict), *dir(list)}
        return [name for name in called if not name.istitle() and not name.startswith("add")]

    def as_words(self) -> list[str]:
        """The flags as they are typed."""
        words = []
        for name, given in self.given().items():
            if name == "strides":
                given = ",".join(map(str, given))
            for value in given if isinstance(given, tuple) else [given]:
                words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
        return words
