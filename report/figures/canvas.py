"""A drawing as a list of shapes, which can be saved in any format.

A point is x + yj in pixels, with y pointing down. All text is in one fixed-width font, so its width
is known before it is drawn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from rich.cells import cell_len

from ..text.terminal import printable

INK, SOFT, PAPER, MARK, PALE_MARK = "#1b2430", "#7b8696", "#ffffff", "#d55e00", "#fde3cf"
LETTER = 0.61  # The width of a letter, as a share of its size.
_LINE = 15


class Box(NamedTuple):
    """A rectangle between two corners. With a large ``radius`` it is a circle."""

    points: tuple[complex, complex]
    fill: str = PAPER
    stroke: str = INK
    width: float = 1
    radius: float = 4


class Line(NamedTuple):
    """Straight pieces through the points. With a ``fill``, it is a polygon."""

    points: tuple[complex, ...]
    stroke: str
    width: float
    fill: str = "none"


class Words(NamedTuple):
    """One line of text, whose baseline has its middle or its start at the point."""

    points: tuple[complex]
    text: str
    colour: str
    size: float
    is_centred: bool


class Pixels(NamedTuple):
    """An array of rows of RGB bytes, stretched between two corners."""

    points: tuple[complex, complex]
    rgb: Any


Shape = Box | Line | Words | Pixels


@dataclass
class Canvas:
    """Shapes on white, the later above the earlier. ``key`` says how to read them."""

    size: complex
    key: str = ""
    shapes: list[Shape] = field(default_factory=list)

    def box(self, middle: complex, half: complex, **look: Any) -> None:
        """Draw a box round a point."""
        self.shapes.append(Box((middle - half, middle + half), **look))

    def write(
        self, at: complex, text: object, colour: str = INK, size: float = 12, centred: bool = True
    ) -> None:
        """Write one line, with the middle of its letters at the height of the point."""
        baseline = at + 1j * size / 3
        self.shapes.append(Words((baseline,), printable(str(text)), colour, size, centred))

    def line(self, points: Sequence[complex], colour: str, width: float, arrow: float = 0) -> None:
        """Draw a line through the points, with an arrowhead of this length unless that is 0."""
        *way, tip = points
        back = arrow * np.sign(way[-1] - tip)  # The sign of a point is its direction.
        self.shapes.append(Line((*way, tip + back / 2), colour, width))
        if arrow:
            head = tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)
            self.shapes.append(Line(head, colour, 0, fill=colour))


def arranged(parts: Iterable[Canvas], width: float = 0, key: str = "") -> Canvas:
    """The drawings in rows of at most this width. By default, each is below the one before."""
    whole, corner = Canvas(0, key), 0j
    for part in parts:
        if (corner + part.size).real > width:
            corner = 1j * whole.size.imag
        for shape in part.shapes:
            moved: Any = tuple(point + corner for point in shape.points)
            whole.shapes.append(shape._replace(points=moved))
        far = corner + part.size
        whole.size = complex(max(whole.size.real, far.real), max(whole.size.imag, far.imag))
        corner += part.size.real
    return whole


def of_text(lines: Sequence[str], colour: str = INK, size: float = 12) -> Canvas:
    """Lines of text, with a margin round them."""
    widest = max((text_width(line, size) for line in lines), default=0)
    canvas = Canvas(complex(widest + 24, _LINE * (len(lines) + 1)))
    for row, line in enumerate(lines, 1):
        canvas.write(complex(12, row * _LINE), line, colour, size, centred=False)
    return canvas


def text_width(text: str, size: float = 12) -> float:
    """How wide a line is drawn."""
    return cell_len(printable(text)) * LETTER * size
