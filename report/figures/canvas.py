"""A drawing as a list of shapes, which can be saved in any format.

A point is x + yj in pixels, with y pointing down. All text is in one fixed-width font, so its width
is known before it is drawn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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
    """Straight pieces through the points, or the filled shape that they frame."""

    points: tuple[complex, ...]
    colour: str
    width: float = 1
    is_filled: bool = False


class Words(NamedTuple):
    """One line of text, centred on its point, or starting there."""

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
        """Write one line."""
        self.shapes.append(Words((at,), printable(str(text)), colour, size, centred))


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


def cut(text: str, most: int) -> str:
    """The text on one line, with dots for any end that is left out."""
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 3]}..."
