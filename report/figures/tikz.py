"""A drawing as a LaTeX document of one TikZ picture."""

import re

from .canvas import Box, Canvas, Line, Shape, Words

_POINTS_TO_A_PIXEL = 0.75
_TOP = r"""% To put this in a document, copy the tikzpicture or use the package standalone.
% Names that are not in the Latin alphabet need XeLaTeX or LuaLaTeX, and a font that has them.
\documentclass[tikz]{standalone}
\begin{document}"""


def as_tikz(canvas: Canvas) -> bytes:
    """The bytes of the file."""
    unit = f"{_POINTS_TO_A_PIXEL}pt"
    lines = [_TOP, rf"\begin{{tikzpicture}}[x={unit}, y=-{unit}, inner sep=0, line join=round]"]
    lines += [
        rf"\useasboundingbox (0,0) rectangle {_at(canvas.size)};",
        *map(_command, canvas.shapes),
    ]
    return "\n".join([*lines, r"\end{tikzpicture}", r"\end{document}", ""]).encode()


def _command(shape: Shape) -> str:
    """The line that draws a shape. There is none for pixels."""
    first, last = shape.points[0], shape.points[-1]
    if isinstance(shape, Words):
        size = _length(shape.size)
        font = rf"font=\ttfamily\fontsize{{{size}}}{{{size}}}\selectfont"
        anchor = "anchor=base" if shape.is_centred else "anchor=base west"
        place = _at(first + 1j * shape.size / 3)
        look = f"{anchor}, text={_colour(shape.colour)}, {font}"
        return rf"\node[{look}] at {place} {{{_text(shape.text)}}};"
    assert isinstance(shape, Box | Line)
    width = f"line width={_length(shape.width)}"
    if isinstance(shape, Box):
        colours = f"fill={_colour(shape.fill)}, draw={_colour(shape.stroke)}"
        look = f"{colours}, {width}, rounded corners={_length(shape.radius)}"
        return rf"\path[{look}] {_at(first)} rectangle {_at(last)};"
    way = " -- ".join(map(_at, shape.points))
    look = f"fill={_colour(shape.colour)}" if shape.is_filled else f"draw={_colour(shape.colour)}"
    return rf"\path[{look}, {width}] {way};"


def _text(text: str) -> str:
    """A user's text, with each of TeX's special characters named by its code."""
    named = re.sub(r"[\\{}$&#^_%~]", lambda special: rf"\symbol{{{ord(special[0])}}}", text)
    return named.replace(" ", "\\ ")


def _at(point: complex) -> str:
    """A coordinate."""
    return f"({point.real:.1f},{point.imag:.1f})"


def _length(pixels: float) -> str:
    """A length."""
    return f"{pixels * _POINTS_TO_A_PIXEL:g}pt"


def _colour(code: str) -> str:
    """A colour such as #ff8800, in xcolor's words."""
    red, green, blue = bytes.fromhex(code[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
