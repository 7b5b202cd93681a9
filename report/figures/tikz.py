"""A drawing as a LaTeX document of one TikZ picture."""

import re

from .canvas import Box, Canvas, Pixels, Shape, Words

_POINTS_TO_A_PIXEL = 0.75


def as_tikz(canvas: Canvas) -> bytes:
    """The bytes of the file."""
    unit, commands = _length(1), "\n".join(map(_command, canvas.shapes))
    return rf"""% To put this in a document, copy the tikzpicture or use the package standalone.
% Names that are not in the Latin alphabet need XeLaTeX or LuaLaTeX, and a font that has them.
\documentclass[tikz]{{standalone}}
\begin{{document}}
\begin{{tikzpicture}}[x={unit}, y=-{unit}, inner sep=0, line join=round]
\useasboundingbox (0,0) rectangle {_at(canvas.size)};
{commands}
\end{{tikzpicture}}
\end{{document}}
""".encode()


def _command(shape: Shape) -> str:
    """The line that draws a shape. There is none for pixels."""
    assert not isinstance(shape, Pixels)
    way = (" rectangle " if isinstance(shape, Box) else " -- ").join(map(_at, shape.points))
    if isinstance(shape, Words):
        size, anchor = _length(shape.size), "base" if shape.is_centred else "base west"
        return (
            rf"\node[anchor={anchor}, text={_colour(shape.colour)}, font=\ttfamily"
            rf"\fontsize{{{size}}}{{{size}}}\selectfont] at {way} {{{_text(shape.text)}}};"
        )
    corners = f", rounded corners={_length(shape.radius)}" if isinstance(shape, Box) else ""
    return (
        rf"\path[fill={_colour(shape.fill)}, draw={_colour(shape.stroke)}, "
        f"line width={_length(shape.width)}{corners}] {way};"
    )


def _text(text: str) -> str:
    """A user's text, with each of TeX's special characters named by its code."""
    named = re.sub(r"[\\{}$&#^_%~]", lambda special: rf"\symbol{{{ord(special[0])}}}", text)
    return named.replace(" ", "\\ ")


def _at(point: complex) -> str:
    """A point as a coordinate."""
    return f"({point.real:.1f},{point.imag:.1f})"


def _length(pixels: float) -> str:
    """A length in pixels as one in points."""
    return f"{pixels * _POINTS_TO_A_PIXEL:g}pt"


def _colour(code: str) -> str:
    """A colour such as #ff8800, in xcolor's words."""
    if code == "none":
        return code
    red, green, blue = bytes.fromhex(code[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
