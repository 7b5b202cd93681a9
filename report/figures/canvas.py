"""A drawing as a list of shapes, which can be saved in any format.

A point is x + yj in pixels, with y pointing down. All text is in one fixed-width font, so its width
is known before it is drawn.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from rich.cells import cell_len

from ..text.terminal import printable

INK, SOFT, PAPER, MARK, PALE_MARK = "#1b2430", "#7b8696", "#ffffff", "#d55e00", "#fde3cf"
LETTER = 7.3  # The width of a letter of size 12.
LINE = 15


@dataclass(frozen=True)
class Box:
    """A rectangle between two corners. With a large ``radius`` it is a circle."""

    points: tuple[complex, complex]
    fill: str = PAPER
    stroke: str = INK
    width: float = 1
    radius: float = 4
    dashed: bool = False


@dataclass(frozen=True)
class Line:
    """Straight pieces through the points, a filled shape, or a curve that the middle one pulls."""

    points: tuple[complex, ...]
    colour: str
    width: float = 1
    is_curve: bool = False
    is_filled: bool = False


@dataclass(frozen=True)
class Words:
    """One line of text, centred on its point, or starting there."""

    points: tuple[complex]
    text: str
    colour: str
    size: float
    is_centred: bool


@dataclass(frozen=True)
class Pixels:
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

    def paste(self, other: "Canvas", corner: complex) -> None:
        """Draw another drawing, with its top left corner here."""
        for shape in other.shapes:
            moved: Any = tuple(point + corner for point in shape.points)
            self.shapes.append(replace(shape, points=moved))


def text_width(text: str, size: float = 12) -> float:
    """How wide a line is drawn."""
    return cell_len(printable(text)) * LETTER * size / 12


def cut(text: str, most: int) -> str:
    """The text on one line, with dots for any end that is left out."""
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 3]}..."
