"""The parts that show a result, as the blocks of a notebook's cell."""

from collections.abc import Iterator
from typing import Any

from ..figures.puzzles import of_lights
from ..text.drawing import Drawing
from ..text.table import Table
from ..text.terminal import Parts, first_lines, printable
from .pictures import of_canvas

MOST_LINES = 300


def blocks_of(parts: Parts) -> list[Any]:
    """What page/notebook.html shows: a text, and then a table or a picture, in turn."""
    blocks: list[Any] = [""]
    for part in parts:
        if isinstance(part, Table):
            blocks += part, ""
        elif isinstance(part, Drawing):
            blocks += of_canvas(of_lights(*part)), ""
        elif isinstance(part, Iterator):  # Of millions of lines, the rest are never made.
            for line in first_lines(part, MOST_LINES, "... print() gives the rest."):
                blocks[-1] += f"{line}\n"
        else:
            blocks[-1] += f"{printable(part) if isinstance(part, str) else part}\n"
    return blocks
