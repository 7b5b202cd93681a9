"""What the user has said about how to test a search."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real

from ...puzzles.errors import InputError, require_choice, require_type
from ...puzzles.terrain import GRID_MOVES, MOST_DIAGONAL
from .posing import parse

Sets = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class SearchFlags:
    """None is a flag that was not given. ``grid`` is true if any flag implies it."""

    style: str | None = None
    claims: str = "optimal"
    consistent: bool = False
    call: str | None = None
    sets: Sets = ()
    grid: bool = False
    wall: int | None = None
    moves: str | None = None
    diagonal: float | None = None
    on: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.call is not None:
            require_type("call", self.call, str)
            parse(self.call)
        if self.wall not in (None, 0, 1):
            raise InputError(f"--wall: expected 0 or 1, found {self.wall!r}")
        if self.moves is not None:
            require_choice("--moves", self.moves, GRID_MOVES)
        if self.diagonal is not None:
            require_type("--diagonal", self.diagonal, Real)
            if self.moves == "4":
                raise InputError("--diagonal needs --moves 8 or --moves 8-cut")
            if not 0 < self.diagonal <= MOST_DIAGONAL:
                span = f"above 0 and up to {MOST_DIAGONAL:,}"
                raise InputError(f"--diagonal: expected a cost {span}, found {self.diagonal!r}")

    def others(self) -> list[str]:
        """The flags that a suggested command keeps, beside ``--call`` and ``--set``."""
        stated = {"style": self.style, "wall": self.wall, "moves": self.moves}
        words = [f"--{flag}={value}" for flag, value in stated.items() if value is not None]
        words += [f"--diagonal={self.diagonal}"] * (self.diagonal is not None)
        words += [f"--claims={self.claims}"] * (self.claims != "optimal")
        words += ["--grid"] * self.grid + ["--consistent"] * self.consistent
        return words + [f"--on={file}" for file in self.on]


def parse_sets(sets: Sequence[str] | Mapping[str, str]) -> Sets:
    """The names and expressions of ``NAME=EXPR`` words, or of a mapping."""
    require_type("sets", sets, list, tuple, dict)
    words = (
        [f"{name}={value}" for name, value in sets.items()] if isinstance(sets, Mapping) else sets
    )
    found = []
    for word in words:
        name, _, expression = (part.strip() for part in str(word).partition("="))
        if not (expression and all(part.isidentifier() for part in name.split("."))):
            raise InputError(f"--set: expected NAME=EXPR, such as graph=pairs, found {word!r}")
        parse(expression)
        found.append((name, expression))
    return tuple(found)


def joined(words: Sequence[str]) -> str:
    """A command with these words. Python's own quotes read best inside double ones."""

    def quoted(word: str) -> str:
        is_safe = "'" in word and not set(word) & set('"$`\\!')
        return f'"{word}"' if is_safe else shlex.quote(word)

    return " ".join(["boardproof test search", *map(quoted, words)])
