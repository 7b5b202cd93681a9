"""In the worker: what the boards that a file spells out say of its sliding puzzle."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from math import isqrt
from pathlib import Path
from typing import Any

from ....puzzles.tiles import SlidingPuzzle, Tiles
from ..flags import Flags
from ..loading import Loaded
from .tiles.forms import tiles_in

_NAMES_A_GOAL = re.compile(rb"(?i)goal|target|final|solved|solution|done|\bend|==")


def boards_in(search: Loaded) -> Iterator[tuple[Tiles, Any, bytes]]:
    """Each sliding puzzle in the file: its tiles, how they are written, and its first line."""
    with suppress(OSError, SyntaxError, ValueError):  # A notebook has no file.
        code = Path(getattr(search.module, "__file__", None) or "").read_bytes()
        lines = code.splitlines()
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.List | ast.Tuple | ast.Constant):
                with suppress(ValueError, TypeError):
                    board = ast.literal_eval(node)
                    if tiles := tiles_in(board):
                        yield tiles, board, lines[node.lineno - 1]


def tile_flags(search: Loaded, flags: Flags) -> dict[str, Any]:
    """The flags that the file's boards call for and that were not given: its side, and its goal."""
    if not (boards := list(boards_in(search))):
        return {}
    side = flags.tiles or isqrt(len(boards[0][0]))
    goals = [one for one, _, line in boards if len(one) == side**2 and _NAMES_A_GOAL.search(line)]
    needed: dict[str, Any] = {} if flags.tiles else {"tiles": side}
    if goals and SlidingPuzzle.of(side).goal not in goals and not flags.goal:
        needed["goal"] = ",".join(map(str, goals[0]))
    return needed
