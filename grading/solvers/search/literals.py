"""In the worker: what the lists and the letters that a file spells out say of its puzzle."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import isqrt
from pathlib import Path
from typing import Any

from ....puzzles.tiles import SlidingPuzzle, Tiles
from ..flags import Flags
from ..loading import Loaded
from .tiles.forms import tiles_in

_NAMES_A_GOAL = re.compile(rb"(?i)goal|target|final|solved|solution|done|\bend|==")
_FREE_LETTERS = " .0_"
_WALL_LETTERS = "#%X1*|+W\N{FULL BLOCK}"


def boards_in(search: Loaded) -> list[tuple[Tiles, Any, bytes]]:
    """Each sliding puzzle in the file: its tiles, how they are written, and its first line."""
    return [(tiles, one, line) for one, line in _literals(search) if (tiles := tiles_in(one))]


def tile_flags(search: Loaded, flags: Flags) -> dict[str, Any]:
    """The flags that the file's boards call for and that were not given: its side, and its goal."""
    if not (boards := boards_in(search)):
        return {}
    side = flags.tiles or isqrt(len(boards[0][0]))
    goals = [one for one, _, line in boards if len(one) == side**2 and _NAMES_A_GOAL.search(line)]
    needed: dict[str, Any] = {} if flags.tiles else {"tiles": side}
    if goals and SlidingPuzzle.of(side).goal not in goals and not flags.goal:
        needed["goal"] = ",".join(map(str, goals[0]))
    return needed


def mazes_in_its_letters(search: Loaded) -> list[str]:
    """Expressions for a grid whose free cells and walls are letters that the file uses."""
    own = [value for value, _ in _literals(search)]
    frees = [letter for letter in _FREE_LETTERS if letter in own] or [" "]
    walls = [letter for letter in _WALL_LETTERS if letter in own]
    return [
        f'[["{free}{wall}"[cell] for cell in row] for row in grid]'
        for free, wall in product(frees, walls)
    ]


def _literals(search: Loaded) -> Iterator[tuple[Any, bytes]]:
    """Each text, and each list or tuple of constants, in its own files, with its first line."""
    for module in search.own_modules():
        with suppress(OSError, SyntaxError, ValueError):  # A notebook has no file.
            code = Path(getattr(module, "__file__", None) or "").read_bytes()
            lines = code.splitlines()
            for node in ast.walk(ast.parse(code)):
                if isinstance(node, ast.List | ast.Tuple | ast.Constant):
                    with suppress(ValueError, TypeError):
                        yield ast.literal_eval(node), lines[node.lineno - 1]
